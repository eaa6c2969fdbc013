#include "frontend/outline/constructs.hpp"

#include "format/fortran_offload.hpp"
#include "support/diagnostics.hpp"

#include <llvm/ADT/StringSwitch.h>

namespace oclcc::outline {

using namespace format::offload;

void open_block(Code &code, const Code &declarations) {
  for (const char *statement :
       {"block", "use oclkit_directives", "logical(4) :: oclkit_holds, oclkit_runs", "integer(8) :: oclkit_numbers(3)"})
    code.add(statement);
  code.append(declarations);
}

void start_construct(const Directive *directive, Code &code) {
  const Clause *condition = directive ? directive->find("if") : nullptr;
  const bool is_for_target =
      condition && (condition->modifier.empty() || StringRef(condition->modifier).starts_with("target"));
  code.add("oclkit_holds = " + (is_for_target ? condition->items[0] : ".true."));
  if (directive && directive->has("on_host"))
    code.add("if (oclkit_holds) oclkit_holds = .not. (" + directive->value("on_host", ".true.") + ")");
  code.add("oclkit_numbers(1) = " + (directive ? directive->value("device_num", "-1") : "-1"));
  code.add("call oclkit_start(" + quoted(";" + code.here.file + ";;" + std::to_string(code.here.line) + ";1;;") +
           " // oclkit_end, oclkit_holds, oclkit_numbers(1), oclkit_runs)");
}

std::optional<std::int32_t> use_of(const Directive &directive, const Clause &clause, const format::Location &where) {
  const auto by_name = [](StringRef name) {
    return StringSwitch<std::optional<std::int32_t>>(name)
        .Case("copy", copy_to | copy_from)
        .Case("tofrom", copy_to | copy_from)
        .Case("copyin", copy_to)
        .Case("to", copy_to)
        .Case("device", copy_to)
        .Case("copyout", copy_from)
        .Case("from", copy_from)
        .Case("self", copy_from)
        .Case("host", copy_from)
        .Case("create", 0)
        .Case("alloc", 0)
        .Case("release", 0)
        .Case("delete", 0)
        .Case("device_resident", 0)
        .Case("present", use_requires)
        .Default(std::nullopt);
  };
  std::optional<std::int32_t> use = by_name(clause.name);
  if (clause.name == "map")
    use = directive.has_word("enter") ? copy_to : directive.has_word("exit") ? copy_from : copy_to | copy_from;
  if (!use) return use;
  for (StringRef rest = clause.modifier; !(rest = rest.ltrim(',')).empty();) {
    if (rest.consume_front("always"))
      *use |= copy_always;
    else if (rest.consume_front("present"))
      *use |= use_requires;
    else if (clause.name == "map" && by_name(rest))
      *use = (*use & ~(copy_to | copy_from)) | *by_name(rest) | (rest == "delete" ? use_deletes : 0), rest = "";
    else if (!rest.consume_front("close") && !rest.consume_front("readonly"))
      fail(where, in_quotes(rest) + " is not supported in " + in_quotes(clause.name));
  }
  if (directive.has("finalize")) *use |= use_deletes;
  if (directive.is_acc && directive.name == "update" && !directive.has("if_present")) *use |= use_requires;
  return *use | (directive.is_acc ? 0 : use_deep);
}

Object object_of(const File &file, const Node &item) {
  const SmallVector<Part> parts = parts_of(item);
  if (parts.empty() || any_of(drop_end(parts), [&](const Part &part) {
        return part.subscripts.empty()
                   ? file.symbol(*part.name).rank() != 0
                   : any_of(part.subscripts, [](const Node &one) { return one.kind == Node::triplet; });
      }))
    fail(file.location_of(item),
         in_quotes(file.text_of(item)) + " cannot be in a data clause; name a variable, a component or a section");
  Object object = Object::of(file, parts);
  object.text = file.text_of(item);
  if (!parts.back().subscripts.empty())
    object.rank = count_if(parts.back().subscripts, [](const Node &one) { return one.kind == Node::triplet; });
  return object;
}

bool use_device_addresses(const File &file, const Directive &directive, Code &code) {
  Code outer, asking, inner, pointing;
  outer.here = asking.here = inner.here = pointing.here = code.here;
  for (const Clause &clause : directive.clauses)
    for (const Node *item :
         StringRef(clause.name).starts_with("use_device") ? clause.nodes : std::vector<const Node *>()) {
      const Object object = object_of(file, *item);
      const bool is_address = file.symbol(object.symbol->type).name == "__builtin_c_ptr";
      if (object.text != object.root->name && (object.root != object.symbol || StringRef(object.text).contains('(')))
        fail(code.here,
             in_quotes(clause.name) + " takes whole variables, and " + in_quotes(object.text) + " is not one");
      if (!is_address && (object.symbol->category == "type" || object.symbol->category == "character"))
        fail(code.here, in_quotes(clause.name) + " takes numbers, their arrays and 'c_ptr', and " +
                            in_quotes(object.text) + " is none");
      const std::string own = "oclkit_place" + std::to_string(outer.size()), type = type_of(*object.symbol);
      outer.add("type(oclkit_place) :: " + own);
      const std::int32_t must = directive.is_acc && !directive.has("if_present") && !is_address ? use_requires : 0;
      object.pass(file, Twine(object.own_use() | must | use_implicit | (is_address ? by_value : 0)), asking);
      asking.add("call oclkit_find(" + own + ")");
      std::vector<std::string> bounds;
      for (unsigned d = 1; d <= object.rank; ++d)
        bounds.push_back(own + "%lower(" + std::to_string(d) + "):" + own + "%upper(" + std::to_string(d) + ")");
      if (is_address) {
        inner.add("type(oclkit_c_ptr) :: " + object.text);
        pointing.add(object.text + " = " + own + "%address");
      } else if (bounds.empty()) {
        inner.add(type + ", pointer :: " + object.text);
        pointing.add("call oclkit_c_f_pointer(" + own + "%address, " + object.text + ")");
      } else {
        inner.add(type + ", pointer, contiguous :: " + own + "_all(:), " + object.text + "(" +
                  join(std::vector<StringRef>(object.rank, ":"), ", ") + ")");
        pointing.add("call oclkit_c_f_pointer(" + own + "%address, " + own + "_all, [" + own + "%count])");
        pointing.add(object.text + "(" + join(bounds, ", ") + ") => " + own + "_all");
      }
    }
  if (outer.empty()) return false;
  open_block(code, outer);
  start_construct(&directive, code);
  code.append(asking);
  code.add("call oclkit_leave(.false._4)");
  code.add("block");
  code.append(inner);
  code.append(pointing);
  return true;
}

} // namespace oclcc::outline
