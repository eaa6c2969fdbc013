// Makes the entries of one `target` region.
#pragma once

#include "format/fortran_offload.hpp"
#include "format/unit.hpp"
#include "offload/body.hpp"

namespace oclcc::offload {

struct Entry {
  format::Function description;
  std::vector<Parameter> parameters;
  Function *count = nullptr;
  unsigned indices = 1;
  std::int64_t flags = 0;
};

struct Getter {
  std::string function;
  std::int32_t use;
};

/// For a region of Fortran's, which it replaces. Returns what the host must call to pass the new parameters.
std::vector<Getter> capture_host_variables(Function *&region, ArrayRef<directives::HostVariable> known,
                                           const DenseSet<const Function *> &recursive);

class Region {
public:
  /// This reads what it must from the calls of libomp, so it comes before lower_for_one_thread.
  explicit Region(Function &function);

  void make_entries(const Surroundings &program);

  Function &function;
  std::string id; ///< the symbol by which the host's code names it
  format::Location location;
  std::int64_t flags = 0;
  bool has_threads; ///< a team may have more than one
  Entry usual;
  std::optional<Entry> careful;
  std::vector<Getter> getters;

private:
  void read_shape();
  void check_reductions(const Body &teams, bool shares_memory);
  void find_reductions(Body &body) const;
  bool make_iterations_entry(const Surroundings &program, unsigned levels);
  Entry make_entry(Body &body, Function *count, StringRef suffix) const;

  directives::Shape shape_;
};

} // namespace oclcc::offload
