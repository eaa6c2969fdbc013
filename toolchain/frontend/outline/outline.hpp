// Fortran with OpenACC, OpenMP's `target` or `do concurrent`. gfortran stays the host's compiler, since users' modules
// exist only in its format. So each region is cut out, for flang to compile, and calls take its place.
#pragma once

#include "support/object.hpp"
#include "support/options.hpp"

namespace oclcc::outline {

class HostFile;

struct Switches {
  bool openacc = false, openmp = false, stdpar = false;
};

class Source {
public:
  /// `path` has been through the preprocessor, if it needs that.
  Source(const std::string &path, const Options &options, const Switches &switches);
  ~Source();

  /// What gfortran is to compile; nothing if that is the source itself.
  std::optional<std::string> host_text() const;
  bool is_fixed_form() const;

  /// Writes the device's .mod files, and fills in an object whose unit names the source. Returns false if a link needs
  /// nothing of it.
  bool compile_for_device(oclcc::Object &object);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Finishes flang's IR of the file for the device.
void make_regions(Module &module, const HostFile &host);

} // namespace oclcc::outline
