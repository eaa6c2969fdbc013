// Errors and warnings, in gcc's form.
#pragma once

#include "format/signature.hpp"
#include "support/llvm.hpp"

#include <stdexcept>

namespace oclcc {

/// Ends the command with status 1. The text is printed as it is; it is empty if clang has already spoken.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void fail(const Twine &message);
[[noreturn]] void fail(const format::Location &where, const Twine &message);

enum class Warnings { shown, hidden, errors };
void set_warnings(Warnings mode);
void warn(const format::Location &where, const Twine &message);

/// Collects errors, so that a link reports all of a kind at once.
class Errors {
public:
  void add(const format::Location &where, const Twine &message);
  bool empty() const { return text_.empty(); }
  void fail_if_any() const;

private:
  std::string text_;
};

/// A symbol of C++ as its source spells it. Any other text stays as it is.
std::string as_written(StringRef symbol);

/// 'text', as it was written.
inline std::string in_quotes(const Twine &text) { return "'" + as_written(text.str()) + "'"; }

template <class T> T value_or_fail(Expected<T> result, const Twine &subject) {
  if (!result) fail(subject + ": " + toString(result.takeError()));
  return std::move(*result);
}

} // namespace oclcc
