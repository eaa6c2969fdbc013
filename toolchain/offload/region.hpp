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
  bool writes_elsewhere = true;
};

class Region {
public:
  /// This reads what it must from the calls of libomp, so it comes before lower_for_one_thread.
  explicit Region(Function &function);

  /// `team_users` are the functions that reach a call which depends on the team.
  void make_entries(const DenseSet<const Function *> &team_users, ArrayRef<GlobalVariable *> variables);

  Function &function;
  std::string id; ///< the symbol by which the host's code names it
  format::Location location;
  std::int64_t flags = 0;
  Entry usual;
  std::optional<Entry> careful;

private:
  void read_shape();
  void find_reductions(Body &body) const;
  Entry make_entry(Body &body, Function *count, StringRef suffix) const;

  directives::Shape shape_;
};

} // namespace oclcc::offload
