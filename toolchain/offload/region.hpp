// Makes the entries of one `target` region.
#pragma once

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

private:
  void read_shape();
  void check_reductions(const Body &teams, bool shares_memory);
  void find_reductions(Body &body) const;
  bool make_iterations_entry(const Surroundings &program, bool with_inner_loop);
  Entry make_entry(Body &body, Function *count, StringRef suffix) const;

  directives::Shape shape_;
};

} // namespace oclcc::offload
