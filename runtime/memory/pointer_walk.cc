#include "memory/pointer_walk.hpp"

#include "memory/storage.hpp"

#include <cstring>
#include <sstream>

namespace oclkit::core {

void schedule_check(Storage &storage) {
  if (storage.pointers.layout && storage.fixed_address() && !storage.pointers.unchecked.empty())
    storage.owner()->addresses().unchecked.insert(&storage);
}

std::string PointerWalk::in_elements(const void *data, std::size_t count, std::size_t first) {
  for (std::size_t i = 0; i < count; ++i)
    if (const auto path = find(*root_, static_cast<const char *>(data) + i * root_->size))
      return problem((path->empty() ? "" : "member '" + *path + "' of ") + "element " + std::to_string(first + i));
  return {};
}

std::string PointerWalk::in_value(const void *data) {
  const auto path = find(*root_, static_cast<const char *>(data));
  if (!path) return {};
  return problem(path->empty() ? "it" : (root_->is_array ? "its element '" : "its member '") + *path + "'");
}

std::optional<std::string> PointerWalk::find(const PointerLayout &layout, const char *data) {
  if (layout.is_pointer) {
    std::memcpy(&pointer_, data, sizeof pointer_);
    is_function_ = layout.is_function;
    return pointer_ == 0 || accepts(layout.target) ? std::nullopt : std::optional("");
  }
  for (const PointerLayout::Part &part : layout.parts)
    for (std::size_t i = 0; i < part.count; ++i)
      if (const auto inner = find(*part.layout, data + part.offset + i * part.layout->size)) {
        const std::string step = layout.is_array ? "[" + std::to_string(i) + "]" : part.name;
        return step + (step.empty() || inner->empty() || inner->front() == '[' ? "" : ".") + *inner;
      }
  return std::nullopt;
}

bool PointerWalk::accepts(const PointerLayout *pointee) {
  // Neighbouring pointers mostly lead into one buffer.
  if (!last_ || offset_in(*last_) >= last_->size()) {
    last_ = queue_.addresses().find(pointer_);
    if (!last_) return accepts_stray();
    if (holder_) note_target(*holder_, *last_);
  }
  if (targets) targets->push_back(last_);
  StoredPointers &reached = last_->pointers;
  if (pointee && !reached.layout && reached.are_possible() && reached.element.part_size == pointee->size &&
      offset_in(*last_) % pointee->size == 0 && offset_in(*last_) < last_->size()) {
    reached.layout = SharedLayout(root_, pointee);
    schedule_check(*last_);
  }
  return true;
}

bool PointerWalk::accepts_stray() {
  if (!holder_) return false;
  StoredPointers &held = holder_->pointers;
  if (held.gone.has(pointer_)) return strays_ == Strays::learned;
  if (strays_ == Strays::learned) held.from_kernels.insert(pointer_);
  return strays_ != Strays::refused || held.from_kernels.count(pointer_) != 0;
}

std::size_t PointerWalk::offset_in(const Storage &storage) const {
  return pointer_ - reinterpret_cast<std::uintptr_t>(storage.fixed_address());
}

std::string PointerWalk::problem(const std::string &subject) const {
  std::ostringstream text;
  text << subject << " is the pointer 0x" << std::hex << pointer_;
  if (is_function_)
    text << ", and a function's address cannot cross to a device; pass a number that chooses the function";
  else if (holder_ && holder_->pointers.gone.has(pointer_))
    text << ", whose buffer has been destroyed; keep that buffer, or write another pointer or null there";
  else
    text << ", which is not in a live buffer of this Device (" << queue_.device().name
         << "); a host pointer means nothing there, so use the address() of a buffer that this Device has made and "
            "that still lives";
  return text.str();
}

} // namespace oclkit::core
