#include "frontend/outline/layout.hpp"

#include "format/descriptor.hpp"
#include "format/fortran_offload.hpp"

namespace oclcc::outline {
namespace {

using format::offload::MemberLayout;

class Layouts {
public:
  struct Type {
    std::int64_t host_size = 0, device_size = 0, align = 1;
    std::vector<MemberLayout> members;
    bool is_plain = true;
  };

  Layouts(const File &file, const Symbol &variable) : file_(file) {
    is_known = !variable.has(Symbol::is_polymorphic);
    if (is_known) number_of(variable.type);
    // A type may hold a pointer to itself, so these wait until all sizes are known.
    for (size_t next = 0; next < waiting_.size() && is_known; ++next) {
      const auto [owner, position, symbol] = waiting_[next];
      const size_t number = number_of(symbol);
      MemberLayout &member = types[owner].members[position];
      member.size = types[number].host_size;
      member.type = types[number].is_plain ? -1 : static_cast<std::int64_t>(number);
    }
  }

  std::vector<Type> types;
  bool is_known;

private:
  size_t number_of(std::int32_t symbol) {
    const auto [known, is_new] = numbers_.try_emplace(symbol, types.size());
    const size_t number = known->second;
    if (!is_new) return number;
    types.emplace_back();
    Type type;
    is_known &= file_.symbol(symbol).kind == Symbol::type_name;
    for (const std::int32_t component : file_.symbol(symbol).members) add(file_.symbol(component), type, number);
    type.host_size = static_cast<std::int64_t>(alignTo(type.host_size, type.align));
    type.device_size = static_cast<std::int64_t>(alignTo(type.device_size, type.align));
    types[number] = type;
    return number;
  }

  void add(const Symbol &component, Type &type, size_t owner) {
    const bool is_procedure = component.kind == Symbol::procedure;
    is_known &= (component.kind == Symbol::variable || is_procedure) && !component.has(Symbol::is_polymorphic) &&
                component.size != Symbol::varies && !StringRef(component.name).starts_with(unknown_component);
    if (!is_known) return;
    MemberLayout member{MemberLayout::bytes, 0, 0, component.size, component.rank(), type_code(component), -1};
    std::int64_t host_size = 8, device_size = 8, align = 8;
    if (is_procedure) {
      member.size = 8;
    } else if (component.has(Symbol::is_allocatable | Symbol::is_pointer)) {
      member.kind = component.has(Symbol::is_pointer) ? MemberLayout::pointer : MemberLayout::allocatable;
      host_size = member.rank == 0 ? 8 : 40 + 24 * member.rank;
      device_size = 24 + 24 * member.rank + (component.type >= 0 ? 16 : 0);
      if (component.type >= 0) waiting_.emplace_back(owner, type.members.size(), component.type);
    } else {
      std::int64_t count = 1;
      for (const auto &[lower, upper] : zip(component.lower, component.upper)) {
        is_known &= lower != Symbol::varies && upper != Symbol::varies;
        count *= is_known ? std::max<std::int64_t>(upper - lower + 1, 0) : 1;
      }
      const size_t number = component.type >= 0 ? number_of(component.type) : 0;
      const Type element =
          component.type >= 0
              ? types[number]
              : Type{component.size, component.size, component.kind_number == 10 ? 16 : component.kind_number, {}};
      host_size = count * element.host_size, device_size = count * element.device_size,
      align = std::max<std::int64_t>(element.align, 1);
      member.size = element.is_plain ? host_size : count;
      if (!element.is_plain) member.kind = MemberLayout::objects, member.type = static_cast<std::int64_t>(number);
    }
    member.host_offset = static_cast<std::int64_t>(alignTo(type.host_size, align));
    member.device_offset = static_cast<std::int64_t>(alignTo(type.device_size, align));
    type.host_size = member.host_offset + host_size, type.device_size = member.device_offset + device_size;
    type.align = std::max(type.align, align);
    type.is_plain &= member.kind == MemberLayout::bytes;
    type.members.push_back(member);
  }

  const File &file_;
  std::map<std::int32_t, size_t> numbers_;
  std::vector<std::tuple<size_t, size_t, std::int32_t>> waiting_;
};

} // namespace

bool is_plain(const File &file, const Symbol &variable) {
  if (variable.category != "type") return true;
  const Layouts layouts(file, variable);
  return layouts.is_known && layouts.types[0].is_plain;
}

bool has_allocatables(const File &file, const Symbol &variable) {
  return variable.category == "type" && any_of(file.symbol(variable.type).members, [&](std::int32_t member) {
           const Symbol &component = file.symbol(member);
           return component.has(Symbol::is_allocatable) ||
                  (!component.has(Symbol::is_pointer) && has_allocatables(file, component));
         });
}

std::optional<std::int64_t> element_size(const File &file, const Symbol &variable) {
  if (variable.category != "type") return variable.size;
  const Layouts layouts(file, variable);
  return layouts.is_known ? std::optional(layouts.types[0].device_size) : std::nullopt;
}

std::vector<std::int64_t> describe_layout(const File &file, const Symbol &variable) {
  if (variable.category != "type") return {};
  const Layouts layouts(file, variable);
  if (!layouts.is_known || layouts.types[0].is_plain) return {};
  std::vector<std::int64_t> numbers{static_cast<std::int64_t>(layouts.types.size())};
  for (const Layouts::Type &type : layouts.types) {
    numbers.insert(numbers.end(), {type.host_size, type.device_size, static_cast<std::int64_t>(type.members.size())});
    for (const MemberLayout &one : type.members)
      numbers.insert(numbers.end(),
                     {one.kind, one.host_offset, one.device_offset, one.size, one.rank, one.type_code, one.type});
  }
  return numbers;
}

int type_code(const Symbol &variable) { return format::type_code(variable.category, variable.kind_number); }

} // namespace oclcc::outline
