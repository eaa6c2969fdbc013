// Where the pointers in a type are.
#pragma once

#include "format/signature.hpp"

namespace oclkit::core {

/// A pointer, or a struct or array that holds some. Those in unions are left out.
struct PointerLayout {
  struct Part {
    std::string name; ///< of a member; empty for an anonymous one, and for the elements of an array
    std::size_t offset, count;
    const PointerLayout *layout;
  };

  std::string name;
  std::size_t size = 0;
  bool is_pointer = false, is_array = false;
  std::vector<Part> parts;
  const PointerLayout *target = nullptr; ///< what a pointer points to, if that holds pointers in turn
  bool is_function = false;              ///< a pointer to one
};

/// Null if the type holds none. The result keeps alive all the layouts that it leads to.
std::shared_ptr<const PointerLayout> pointer_layout(const format::Type &type,
                                                    const std::vector<format::Type> &pointees);

} // namespace oclkit::core
