#include "stubs/c_types.hpp"

#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/host_names.hpp"

namespace oclcc::stubs {
namespace {

using namespace oclkit::format;
using oclkit::Element;

// A stub expands where it is called, so it cannot use #ifdef. If the name is a macro there, its expansion opens with a
// parenthesis, or fails to paste into the marker that the header defines for it.
const char *const member_guard = R"(
/* Keeps the checks of a member unless its name is a macro, in which case the host's struct cannot use it. */
#define OCLKIT_IF_MEMBER_(name, ...) OCLKIT_SECOND_(OCLKIT_OPENS_ name, OCLKIT_PASTE_, ~)(name)(__VA_ARGS__)
#define OCLKIT_OPENS_(...) ~, OCLKIT_NEVER_,
#define OCLKIT_NEVER_(...) OCLKIT_DROP_
#define OCLKIT_PASTE_(name) OCLKIT_SECOND_(name##_OCLKIT_MEMBER_, OCLKIT_DROP_, ~)
#define OCLKIT_SECOND_(...) OCLKIT_SECOND_OF_(__VA_ARGS__)
#define OCLKIT_SECOND_OF_(first, second, ...) second
#define OCLKIT_KEEP_(...) __VA_ARGS__
#define OCLKIT_DROP_(...)
)";

/// The body of one struct's macro. C has no templates, so an inner struct is checked where it occurs.
class StructChecks {
public:
  explicit StructChecks(std::set<std::string> &guarded) : guarded_(guarded) {}

  /// `host` is an expression of the type `outer`, and `path` leads from it to the record at byte `start`.
  struct Place {
    const Type &outer;
    std::string host, path;
    std::uint64_t start;
    bool is_guarded;
  };

  void add_members(const Type &record, const Place &place) {
    for (const Member &member : record.members) {
      Place inner = place;
      inner.start += member.offset / 8;
      if (member.name.empty()) add_members(member.type, inner);
      if (member.name.empty() || member.type.size == 0) continue;
      inner.path += member.name;
      const bool needs_guard = may_be_macro(member.name);
      if (needs_guard) {
        guarded_.insert(member.name);
        text += fill("  OCLKIT_IF_MEMBER_($1, \\\n", {member.name});
        inner.is_guarded = true;
      }
      add_member(member, inner);
      if (needs_guard) text += "  ) \\\n";
    }
  }

  std::string text;

private:
  void add_member(const Member &member, Place place) {
    const std::string subject = fill("on the device, member '$1' of '$2'", {place.path, place.outer.name});
    ++members_;
    if (member.bit_width != 0) {
      text += c_assertion(fill("sizeof(+($1).$2)", {place.host, place.path}), subject + " is a bit-field");
      return;
    }
    const std::string size = std::to_string(member.type.size), offset = std::to_string(place.start);
    text += c_assertion(fill("__builtin_offsetof(__typeof__($1), $2) == $3 && sizeof(($1).$2) == $4",
                             {place.host, place.path, offset, size}),
                        fill("$1 has $2 bytes, from byte $3", {subject, size, offset}));
    for (const Type *array = &member.type; array->kind == TypeKind::array; array = &array->element.front())
      place.path += "[0]";
    const Type &item = innermost(member.type);
    if (item.kind == TypeKind::vector) return; // the host may have an array in its place
    text += c_assertion(is_element(item, fill("($1).$2", {place.host, place.path})),
                        fill("$1 is '$2'", {subject, member.type.name}));
    if (!item.members.empty()) add_record(item, place, subject);
  }

  void add_record(const Type &record, Place place, const std::string &subject) {
    constexpr std::size_t most_members = 256, longest_path = 48;
    const std::string host = fill("($1).$2", {place.host, place.path});
    const auto [first, is_new] = first_places_.try_emplace(record_key(record));
    // There may be exponentially many places, so in a large struct a type that comes again need only be the same.
    if (!is_new && members_ > most_members) {
      // Two structs with no tag are different types.
      if (!first->second.empty() && record.name.find('(') == std::string::npos)
        text += c_assertion(fill("OCLKIT_HAS_TYPE_($1, __typeof__($2))", {host, first->second}),
                            fill("$1 has the same type as the other members of '$2'", {subject, record.name}));
      return;
    }
    if (first->second.empty() && !place.is_guarded) first->second = host;
    if (place.path.size() <= longest_path) {
      place.path += '.';
      return add_members(record, place);
    }
    const std::string name = fill("oclkit_part_$1_", {std::to_string(members_)});
    text += fill("  __extension__ typedef __typeof__($1) $2 __attribute__((unused)); \\\n", {host, name});
    add_members(record, {record, "*(" + name + " *)0", "", 0, place.is_guarded});
  }

  std::set<std::string> &guarded_;
  std::size_t members_ = 0;
  /// By record_key: an expression of each inner struct that has been checked. It is empty if a guard may drop it.
  std::map<std::string, std::string> first_places_;
};

} // namespace

std::string c_assertion(const std::string &condition, const std::string &message) {
  return fill("  OCLKIT_ASSERT_($1, \\\n    $2); \\\n", {condition, literal(message)});
}

std::string is_element(const Type &type, const std::string &host) {
  static const char *const kinds[] = {"ANY", "BOOL", "SIGNED", "UNSIGNED", "INTEGER", "FLOATING", "COMPLEX", "RECORD"};
  const Element element = as_element(type);
  if (element.kind == Element::any) return "1";
  std::vector<std::string> choices;
  // C gives an enum the kind of its integer.
  for (const Element::Kind kind : {Element::boolean, Element::signed_integer, Element::unsigned_integer,
                                   Element::floating, Element::complex, Element::record})
    if (oclkit::detail::same_type({kind, element.size}, element))
      choices.push_back(fill("OCLKIT_IS_($1, OCLKIT_$2, $3)", {host, kinds[kind], std::to_string(element.size)}));
  return "(" + llvm::join(choices, " || ") + ")";
}

std::string is_stored(const Type &type, const std::string &host) {
  if (type.kind != TypeKind::vector || !as_element(type).part().is_number()) return is_element(type, host);
  return fill("($1 || $2)", {is_element(type, host), is_element(type.element.front(), host)});
}

std::string CLayouts::check(const Type &type, const std::string &host) {
  if (type.members.empty()) return "";
  const auto [macro, is_new] =
      macros_.try_emplace(record_key(type), fill("OCLKIT_LAYOUT_$1_$2_", {id_, std::to_string(macros_.size())}));
  if (is_new) {
    StructChecks checks(guarded_);
    checks.add_members(type, {type, "*(oclkit_host_ *)0", "", 0, false});
    definitions_ += fill("\n#define $1(oclkit_object_) { \\\n"
                         "  typedef __typeof__(oclkit_object_) oclkit_host_ __attribute__((unused)); \\\n$2  }\n",
                         {macro->second, checks.text});
  }
  return fill("  $1($2) \\\n", {macro->second, host});
}

std::string CLayouts::definitions() const {
  std::string text = guarded_.empty() ? "" : member_guard;
  for (const std::string &name : guarded_) text += fill("#define $1_OCLKIT_MEMBER_ ~, OCLKIT_KEEP_,\n", {name});
  return text + definitions_;
}

} // namespace oclcc::stubs
