// The code of one index of a region, on its way to being an entry.
#pragma once

#include "format/offload.hpp"
#include "frontend/directives/shape.hpp"
#include "offload/runtime_calls.hpp"

namespace oclcc::offload {

using format::offload::Passing;
using format::offload::Source;

struct Parameter {
  std::string name;
  Source source = Source::captured;
  Passing passing = Passing::none;
  std::int64_t position = 0, offset = 0, size = 0;
  bool is_written = false;
  bool is_always_present = true; ///< false for a pointer that the region may carry without its being mapped
  const directives::Shape::Reduced *reduced = nullptr;
};

/// Its function takes the team's number, the number of teams and that of the device, and then one value for each of
/// `parameters`. It owns that function.
class Body {
public:
  static constexpr unsigned first_parameter = 3;

  /// Inlines the region's outlined parts, and all else that depends on the team.
  Body(Function &region, const DenseSet<const Function *> &team_users);
  Body(const Body &) = delete;
  Body &operator=(const Body &) = delete;
  ~Body() { function->eraseFromParent(); }

  Argument *value_of(size_t parameter) const { return function->getArg(first_parameter + parameter); }
  Argument *add_parameter(const Parameter &parameter);
  /// The position of the parameter that stands for a variable's address. The function does not use it.
  std::int64_t parameter_for(ArrayRef<GlobalVariable *> variables, GlobalVariable *variable);
  void simplify() const;

  /// Makes each index a team, which takes its share of each loop.
  void run_as_teams() const;
  /// Makes each index an iteration of the outermost loop. Returns false if the loop is gone.
  bool run_as_iterations();
  /// The calls that stand for its indices, the slowest first. Each has its position as its argument, and `signext` if
  /// it is signed.
  static constexpr const char *index_call = "__oclkit_region_index.";
  /// Where the loop starts. It takes the counts of format::offload::Count.
  static constexpr const char *range_call = "__oclkit_region_range";

  Function *function;
  std::vector<Parameter> parameters;
  unsigned indices = 1;

private:
  void inline_calls(function_ref<bool(const Function &)> is_wanted) const;
  void hide_collapsing_divisions() const;
  bool split_index(CallInst &range);
};

/// Makes parameters of the pointers that lie at fixed places in mapped memory, and of the variables that it reads.
void pass_fixed_pointers(Body &body, ArrayRef<GlobalVariable *> variables);
/// Says how each parameter is passed, and whether it is written through.
void choose_passing(Body &body, bool by_address);
bool writes_elsewhere(const Body &body);

/// A format::offload::Count for the host. Null if the count takes more than arithmetic on numbers in mapped memory.
Function *make_count(Body &body, ArrayRef<GlobalVariable *> variables);

} // namespace oclcc::offload
