// Assertions, for the body of a C macro, that the host's types are the device's.
#pragma once

#include "format/signature.hpp"

#include <map>
#include <set>

namespace oclcc::stubs {

std::string c_assertion(const std::string &condition, const std::string &message);

/// The condition that the expression `host` is an element of `type`.
std::string is_element(const oclkit::format::Type &type, const std::string &host);

/// The same for memory, which may also hold the scalars of a vector.
std::string is_stored(const oclkit::format::Type &type, const std::string &host);

/// A macro for each struct that stubs take, which checks its members.
class CLayouts {
public:
  /// `id` is the module's.
  explicit CLayouts(std::string id) : id_(std::move(id)) {}

  /// The statement that checks the members of the expression `host`, if `type` has any.
  std::string check(const oclkit::format::Type &type, const std::string &host);

  /// The macros that those statements use.
  std::string definitions() const;

private:
  std::string id_;
  std::map<std::string, std::string> macros_; ///< their names, by record_key
  std::set<std::string> guarded_;             ///< the members whose names may be macros
  std::string definitions_;
};

} // namespace oclcc::stubs
