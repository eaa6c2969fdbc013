// The code of one index of a region, on its way to being an entry.
#pragma once

#include "format/offload.hpp"
#include "frontend/directives/capture.hpp"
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
  bool is_always_present = true; ///< false if some launches may need the careful entry for its sake
  const directives::Shape::Reduced *reduced = nullptr;
  std::string thunks{}; ///< of a reduction that the program has declared
};

/// What holds for all the regions of a program.
struct Surroundings {
  DenseSet<const Function *> team_users; ///< the functions that reach a call which depends on the team
  DenseSet<const Function *> recursive, called_once;
  ArrayRef<GlobalVariable *> variables;
  bool shares_memory;
};

/// Its function takes the team's number, the number of teams and that of the device, and then one value for each of
/// `parameters`. It owns that function.
class Body {
public:
  static constexpr unsigned first_parameter = 3;

  /// Inlines the region's outlined parts, and all else that depends on the team.
  Body(Function &region, const Surroundings &program, bool has_threads);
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

  Function *function;
  std::vector<Parameter> parameters;
  unsigned indices = 1;
};

/// Makes each index an iteration of so many levels of loops. Returns false if it cannot.
bool run_as_iterations(Body &body, unsigned levels, bool has_signed_counters);
/// The calls that then stand for the indices. Each takes its position, the slowest first, and has `signext` if it is
/// signed.
constexpr const char *index_call = "__oclkit_region_index.";
/// Where an index's loop starts. It takes the position, and the number of iterations.
constexpr const char *range_call = "__oclkit_region_range";
/// Drops the tests of whether the loops run at all, which the host's count has made.
void assume_iterations(Body &body);
/// Whether the code before the inner loop reads memory; nothing if that may be memory which the region writes.
std::optional<bool> reads_before_inner_loop(const Body &body);

/// Lets all indices read a `firstprivate` array that none of them changes.
void drop_unchanged_copies(const Body &body);
/// Makes parameters of the pointers that lie at fixed places in mapped memory, and of the variables that it reads.
void pass_fixed_pointers(Body &body, ArrayRef<GlobalVariable *> variables);
/// Makes parameters of the tables from which it loads other pointers, which then need no check at each access.
void list_pointer_tables(Body &body, ArrayRef<GlobalVariable *> variables);
/// Makes the calls of directives::usually_call give what most launches have, or else what each has.
void expect_usual_values(Body &body, bool expects);
/// Says how each parameter is passed, and whether it is written through.
enum class Addresses : std::uint8_t { none, that_may_stray, all };
void choose_passing(Body &body, Addresses addresses);
bool writes_elsewhere(const Body &body);
/// Whether it has no effect but on the device's memory, unless it fails.
bool is_quiet(const Body &body);

/// A format::offload::Count for the host. Null if the count takes more than arithmetic on numbers in mapped memory.
Function *make_count(Body &body, ArrayRef<GlobalVariable *> variables);

} // namespace oclcc::offload
