// The transformations that a user can switch off and ask about, whichever target makes them.
#pragma once

#include "support/options.hpp"

namespace oclcc::tune {

/// choices.cc has their names, as in -fno-NAME and -Rpass=NAME.
enum class Transformation {
  compact,
  vectorize,
  jam,
  tile,
  interchange,
  row_blocks,
  wide_accesses,
  inner_loops,
  reuse,
  tables
};

/// Returns false if the word is not an option about a transformation.
bool parse_choice(Options &options, StringRef word);

/// What may be done to one kernel for one kind of machine, and the remarks on what was.
class Choices {
public:
  /// `machine` continues "for ", as "AVX2" or "a GPU" does. It may be empty.
  Choices(const Options &options, const format::Kernel &kernel, StringRef machine)
      : options_(options), kernel_(kernel), machine_(machine) {}

  /// If it is switched off, this also makes the remark that says so.
  bool allows(Transformation what) const;
  /// "'NAME' is jammed for MACHINE: HOW"
  void did(Transformation what, const Twine &how) const;
  /// "'NAME' is not jammed for MACHINE: WHY"
  void missed(Transformation what, const Twine &why) const;

private:
  void remark(StringRef verb, const Twine &text) const;

  const Options &options_;
  const format::Kernel &kernel_;
  StringRef machine_;
};

} // namespace oclcc::tune
