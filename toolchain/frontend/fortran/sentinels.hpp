// The comments that mean something to a Fortran compiler with OpenMP or OpenACC: `!$omp`, `!$acc` and `!$`.
//
// flang compiles a copy of the text in which they have become statements, and never with its own OpenMP, which lacks
// many forms and would refuse a file for a directive that no kernel reaches.
#pragma once

#include "frontend/directives/directives.hpp"
#include "frontend/fortran/flang.hpp"

namespace oclcc::fortran {

class Sentinels {
public:
  /// From now on, flang sees the lines that the options switch on.
  Sentinels(Flang &flang, const Options &options);

  /// From now on, flang sees a marker for each directive that matters.
  void add_markers(const Source &source);

  /// Takes out the markers that flang refuses, which stand where no directive may. Returns whether there were any.
  bool drop_misplaced();

  /// Applies the directives to what flang made of the text.
  void apply(Module &module, directives::IsReduction is_reduction) const;

private:
  struct File {
    std::vector<std::string> lines;
    SmallVector<size_t> pragmas;
  };
  enum class Marker { none, bare, with_variables };

  bool read(const Source &source);
  bool switch_on(std::string &line) const;
  std::string marker_text(size_t pragma) const;
  void publish();
  void keep_accepted(size_t first, size_t end);

  Flang &flang_;
  bool openmp_ = false, debug_lines_ = false, changed_ = false;
  std::map<std::string, File> files_;
  std::vector<directives::Pragma> pragmas_;
  std::vector<Marker> markers_; ///< one for each pragma
};

} // namespace oclcc::fortran
