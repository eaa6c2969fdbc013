#include "support/diagnostics.hpp"

#include <llvm/Demangle/Demangle.h>

namespace oclcc {
namespace {

Warnings warning_mode = Warnings::shown;

std::string diagnostic(const format::Location &where, const char *severity, const Twine &message) {
  return ((where.file.empty() ? "oclcc" : where.text(true)) + ": " + severity + ": " + message + "\n").str();
}

} // namespace

void fail(const Twine &message) { fail({}, message); }

void fail(const format::Location &where, const Twine &message) { throw Failure(diagnostic(where, "error", message)); }

std::string as_written(StringRef symbol) {
  // The link numbers the statics of one name.
  return symbol.starts_with("_Z") ? demangle(symbol.split('.').first) : symbol.str();
}

void set_warnings(Warnings mode) { warning_mode = mode; }

void warn(const format::Location &where, const Twine &message) {
  if (warning_mode == Warnings::errors) fail(where, message + " [-Werror]");
  // The host's IR and the neutral IR may each show the same mistake.
  static StringSet<> shown;
  const std::string text = diagnostic(where, "warning", message);
  if (warning_mode == Warnings::shown && shown.insert(text).second) errs() << text;
}

void Errors::add(const format::Location &where, const Twine &message) { text_ += diagnostic(where, "error", message); }

void Errors::fail_if_any() const {
  if (!text_.empty()) throw Failure(text_);
}

} // namespace oclcc
