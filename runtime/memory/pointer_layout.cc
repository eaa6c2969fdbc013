#include "memory/pointer_layout.hpp"

#include "format/element.hpp"

#include <deque>
#include <map>

namespace oclkit::core {
namespace {

class LayoutBuilder {
public:
  using Layouts = std::deque<PointerLayout>;

  LayoutBuilder(Layouts &layouts, const std::vector<format::Type> &pointees) : layouts_(layouts) {
    for (const format::Type &pointer : pointees)
      if (!pointer.element.empty()) pointees_[pointer.name] = &format::innermost(pointer.element.front());
  }

  const PointerLayout *build(const format::Type &type) {
    const PointerLayout *root = of(type);
    // Types may point to each other, in a chain of any length.
    for (std::size_t next = 0; next < layouts_.size(); ++next)
      if (const auto pointee = pointees_.find(layouts_[next].name);
          layouts_[next].is_pointer && pointee != pointees_.end()) {
        layouts_[next].target = of(*pointee->second);
        layouts_[next].is_function = pointee->second->kind == format::TypeKind::opaque && pointee->second->size == 0;
      }
    return root;
  }

private:
  const PointerLayout *of(const format::Type &type) {
    using format::TypeKind;
    if (!type.holds_pointers() || type.kind == TypeKind::union_) return nullptr;
    const std::string key = type.name + '\0' + type.members.id() + std::to_string(type.size);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    PointerLayout layout{type.name,
                         type.size,
                         type.kind == TypeKind::pointer &&
                             (type.size == sizeof(void *) || (type.is_descriptor() && type.size > sizeof(void *))),
                         type.kind == TypeKind::array,
                         {}};
    const auto add = [&](const std::string &name, std::size_t offset, std::size_t count, const format::Type &part) {
      const PointerLayout *inner = of(part);
      if (inner && count != 0 && offset <= type.size && count <= (type.size - offset) / inner->size)
        layout.parts.push_back({name, offset, count, inner});
    };
    if (layout.is_array && !type.element.empty()) add("", 0, type.count, type.element.front());
    for (const format::Member &member : type.members) add(member.name, member.offset / 8, 1, member.type);
    const bool has_any = layout.is_pointer || !layout.parts.empty();
    return known_[key] = has_any ? &layouts_.emplace_back(std::move(layout)) : nullptr;
  }

  Layouts &layouts_;
  std::map<std::string, const format::Type *> pointees_;
  std::map<std::string, const PointerLayout *> known_;
};

} // namespace

std::shared_ptr<const PointerLayout> pointer_layout(const format::Type &type,
                                                    const std::vector<format::Type> &pointees) {
  if (!type.holds_pointers()) return nullptr;
  const auto layouts = std::make_shared<LayoutBuilder::Layouts>();
  const PointerLayout *root = LayoutBuilder(*layouts, pointees).build(type);
  return root ? std::shared_ptr<const PointerLayout>(layouts, root) : nullptr;
}

} // namespace oclkit::core
