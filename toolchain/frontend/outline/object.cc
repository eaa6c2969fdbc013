// The host's statements that describe a variable to the runtime. runtime/offload/oclkit_directives.f90 has the other
// side.
#include "format/fortran_offload.hpp"
#include "frontend/outline/layout.hpp"
#include "frontend/outline/variables.hpp"
#include "support/diagnostics.hpp"

namespace oclcc::outline {
namespace {

void add_conditions(const Symbol &symbol, const std::string &text, std::vector<std::string> &conditions) {
  if (symbol.has(Symbol::is_optional)) conditions.push_back("present(" + text + ")");
  if (symbol.has(Symbol::is_allocatable)) conditions.push_back("allocated(" + text + ")");
  if (symbol.has(Symbol::is_pointer)) conditions.push_back("associated(" + text + ")");
}

} // namespace

Object Object::of(const File &file, ArrayRef<Part> parts) {
  Object object{"", &file.symbol(*parts[0].name), nullptr, 0, {}};
  for (const Part &part : parts) {
    object.text = file.render(parts[0].name->begin, part.name->end, {});
    object.symbol = &file.symbol(*part.name);
    add_conditions(*object.symbol, object.text, object.conditions);
  }
  object.rank = object.symbol->rank();
  return object;
}

Object Object::of(const Symbol &variable, const std::string &text) {
  Object object{text, &variable, &variable, variable.rank(), {}};
  add_conditions(variable, text, object.conditions);
  return object;
}

std::int32_t Object::own_use() const {
  using namespace format::offload;
  const bool lasts = root->has(Symbol::in_module | Symbol::is_allocatable | Symbol::is_saved);
  const bool is_whole = !StringRef(text).contains('(');
  return (root == symbol && root->has(Symbol::is_declared) && lasts ? use_declared : 0) |
         (symbol->has(Symbol::is_assumed_size) && is_whole ? use_assumed_size : 0);
}

void Object::pass(const File &file, const Twine &use, Code &code) const {
  // A section of a declared variable would otherwise be taken for all of it.
  if ((own_use() & format::offload::use_declared) != 0 && StringRef(text).contains('('))
    Object::of(*root, StringRef(text).split('(').first.str())
        .pass(file, Twine(format::offload::use_declared | format::offload::of_nothing), code);
  const std::string start =
      "(" + use.str() + (isDigit(use.str()[0]) ? "_4, " : ", ") + quoted(";" + text + ";") + " // oclkit_end, ";
  for (const auto &[position, condition] : enumerate(conditions))
    code.add((position == 0 ? "" : "if (oclkit_holds) ") + Twine("oclkit_holds = ") + condition);
  if (!conditions.empty()) code.add("if (oclkit_holds) then");
  if (symbol->category != "type") {
    code.add("call oclkit_pass" + start + text + (rank == 0 ? ")" : ", lbound(" + text + ", kind=8))"));
  } else {
    const std::vector<std::int64_t> layout = describe_layout(file, *symbol);
    const auto spelled = map_range(layout, [](std::int64_t number) { return std::to_string(number) + "_8"; });
    const bool may_have_gaps = rank != 0 && (!symbol->has(Symbol::is_contiguous) || StringRef(text).ends_with(")"));
    code.add("oclkit_holds = " + (may_have_gaps ? "is_contiguous(" + text + ")" : ".true."));
    code.add("call oclkit_pass_objects" + start + "loc(" + text + "), storage_size(" + text + ", 8), [" +
             (layout.empty() ? "0_8" : join(spelled, ", ")) + "], oclkit_holds, " + Twine(rank) + "_4" +
             (rank == 0 ? ")" : ", shape(" + text + ", 8), lbound(" + text + ", kind=8))"));
  }
  if (conditions.empty()) return;
  code.add("else");
  code.add("call oclkit_pass_absent" + start + Twine(rank) + "_4, " +
           Twine(std::max<std::int64_t>(element_size(file, *symbol).value_or(0), 0)) + "_8)");
  code.add("end if");
}

void check_allocation(const Twine &is_missing, StringRef name, StringRef value, StringRef spelling, Code &code) {
  const std::string stop =
      ") error stop " + quoted(code.here.text() + ": a region cannot allocate " + in_quotes(spelling) +
                               " by assigning to it; give it the right shape first");
  code.add("if (" + is_missing + stop);
  if (!value.empty()) code.add("if (any(shape(" + name + ") /= shape(" + value + "))" + stop);
}

std::string type_of(const Symbol &variable, StringRef derived) {
  const std::string kind = std::to_string(variable.kind_number);
  if (variable.category == "type") return ("type(" + derived + ")").str();
  if (variable.category != "character") return variable.category + "(" + kind + ")";
  return "character(kind=" + kind +
         ", len=" + (variable.size == Symbol::varies ? "*" : std::to_string(variable.size / variable.kind_number)) +
         ")";
}

} // namespace oclcc::outline
