// Goes through the words of a command line, for the driver and for the targets.
#pragma once

#include "support/diagnostics.hpp"

namespace oclcc {

class OptionReader {
public:
  explicit OptionReader(ArrayRef<const char *> arguments) : rest_(arguments) {}

  StringRef word() const { return word_; }
  /// The value of the option that `takes` has just matched.
  StringRef value() const { return value_; }

  /// Matches "-Ivalue" and "-I value", or "--name=value" and "--name value".
  bool takes(StringRef name) {
    value_ = word_;
    if (!value_.consume_front(name)) return false;
    if (value_.empty() && !rest_.empty())
      value_ = next();
    else if (name.starts_with("--") && !value_.empty() && !value_.consume_front("="))
      return false;
    if (value_.empty()) fail(name + " needs a value");
    return true;
  }
  bool takes(StringRef name, std::string &text) { return takes(name) && (text = value_.str(), true); }
  bool takes(StringRef name, std::vector<std::string> &list) {
    return takes(name) && (list.emplace_back(value_), true);
  }

protected:
  StringRef next() { return std::exchange(rest_, rest_.drop_front()).front(); }

  ArrayRef<const char *> rest_;
  StringRef word_, value_;
};

} // namespace oclcc
