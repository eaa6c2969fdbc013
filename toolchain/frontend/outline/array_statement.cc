#include "frontend/outline/region.hpp"

#include <llvm/ADT/StringSwitch.h>

namespace oclcc::outline {
namespace {

bool is_ranked(const File &file, const Part &part) {
  return part.subscripts.empty() ? file.symbol(*part.name).rank() != 0
                                 : any_of(part.subscripts, [](const Node &one) { return one.kind == Node::triplet; });
}

/// Whether it has a function of the values of a whole array.
bool takes_arrays(const File &file, const Node &expression) {
  bool found = false;
  walk(expression, [&](const Node &part) {
    found |= part.kind == Node::call && !file.symbol(part.children[0]).has(Symbol::is_inquiry) &&
             any_of(drop_begin(part.children),
                    [](const Node &one) { return !one.children.empty() && one.children.back().rank != 0; });
  });
  return found;
}

/// Returns false if the expression cannot be taken element by element.
bool find_arrays(const File &file, const Node &node, std::vector<Use> &arrays) {
  const bool is_value = node.kind == Node::expression || node.kind == Node::variable;
  if (is_value && node.rank == 0) return !takes_arrays(file, node);
  if (const SmallVector<Part> parts = is_value ? parts_of(node) : SmallVector<Part>(); !parts.empty()) {
    arrays.push_back({parts});
    return all_of(parts, [](const Part &part) {
      return all_of(part.subscripts, [](const Node &subscript) { return subscript.rank == 0; });
    });
  }
  if (node.kind == Node::array_constructor ||
      (node.kind == Node::call && !file.symbol(node.children[0]).has(Symbol::is_elemental)))
    return false;
  return all_of(node.children, [&](const Node &part) { return find_arrays(file, part, arrays); });
}

/// The lower bound, the upper bound and the stride, as far as they are written.
SmallVector<StringRef> fields_of(StringRef subscript) {
  SmallVector<StringRef> fields = split_list(subscript, ':');
  fields.resize(3);
  return fields;
}

} // namespace

std::optional<ArrayStatement> ArrayStatement::of(const File &file, const Node &construct, std::string &why_not) {
  const Node &content = content_of(construct);
  const Node *assignment = content.kind == Node::where_statement ? child(content, Node::assignment) : &content;
  if (content.kind == Node::where_construct) why_not = "it is a 'where' construct, and not a single statement";
  if (assignment->kind != Node::assignment) return std::nullopt;
  ArrayStatement found{
      assignment->children.data(), child(content, Node::expression), {&assignment->children[1]}, "", {}};
  if (assignment == &content) found.mask = nullptr;
  const SmallVector<Part> target = parts_of(*found.target);
  const auto refuse = [&](const char *why) { return why_not = why, std::nullopt; };
  if (target.empty()) return std::nullopt;
  if (found.target->rank == 0) {
    if (!takes_arrays(file, *found.operands[0])) return std::nullopt;
    const Node *call = child(*found.operands[0], Node::call);
    if (call && file.symbol(call->children[0]).has(Symbol::is_intrinsic))
      found.intrinsic = file.symbol(call->children[0]).name;
    const Symbol &variable = file.symbol(*target[0].name);
    if (found.operation().empty() || call->children.size() != (found.intrinsic == "dot_product" ? 3 : 2) ||
        !is_number(variable) ||
        (found.intrinsic == "dot_product" && variable.category != "real" && variable.category != "integer") ||
        mentions(*call, {target[0].name->symbol}))
      return refuse("it is more than one 'sum', 'maxval' or the like of whole arrays");
    if (found.operands[0]->type != found.target->type) return refuse("its two sides have different types");
    found.operands = map_to_vector(drop_begin(call->children), [](const Node &one) { return &one.children.back(); });
  }
  for (const Node *node :
       {found.target, found.mask, found.operands.front(), found.operands.size() > 1 ? found.operands.back() : nullptr})
    if (node && !find_arrays(file, *node, found.arrays))
      return refuse("it has a constructor, a vector subscript or a function of whole arrays");
  if (!found.intrinsic.empty()) return found;
  const Use &written = found.arrays[0];
  const auto same_elements = [&](const Use &other) {
    return equal(written.parts, other.parts, [&](const Part &a, const Part &b) {
      return equal(a.subscripts, b.subscripts, [&](const Node &x, const Node &y) {
        return x.kind == y.kind && x.children.size() == y.children.size() && file.text_of(x) == file.text_of(y);
      });
    });
  };
  for (const Use &use : uses_in(file, &content))
    if (!use.inquiry && !use.writes &&
        (names_of(file, use) == names_of(file, written) ? !same_elements(use) : may_alias(file, use, written)))
      return refuse("its two sides may overlap");
  return found;
}

std::vector<std::string> ArrayStatement::take_elements(const File &file, function_ref<std::string(unsigned)> counters,
                                                       Replacements &replacements) const {
  const Replacements names = replacements;
  const auto offset_of = [&](StringRef part) {
    return static_cast<std::uint32_t>(part.data() - file.tree.text.data());
  };
  const auto rendered = [&](StringRef part) {
    return file.render(offset_of(part), offset_of(part) + part.size(), names);
  };
  std::vector<std::string> counts;
  for (const Use &array : arrays) {
    const Part &part = *find_if(array.parts, [&](const Part &one) { return is_ranked(file, one); });
    const std::uint32_t begin = array.parts[0].name->begin;
    const std::string whole = file.render(begin, part.name->end, names);
    StringRef rest = StringRef(file.tree.text).drop_front(part.name->end);
    SmallVector<StringRef> subscripts(file.symbol(*part.name).rank(), ":");
    if (!part.subscripts.empty()) subscripts = split_list(rest.ltrim().drop_front(), ',', &rest);
    std::vector<std::string> element;
    unsigned dimension = 0;
    for (const auto &[position, subscript] : enumerate(subscripts)) {
      if (!part.subscripts.empty() && part.subscripts[position].kind != Node::triplet) {
        element.push_back(rendered(subscript));
        continue;
      }
      const auto field = [&, position = position, fields = fields_of(subscript)](unsigned nth, const char *bound) {
        return !fields[nth].trim().empty() ? "(" + rendered(fields[nth]) + ")"
               : bound                     ? bound + ("(" + whole + ", " + std::to_string(position + 1) + ", 8)")
                                           : "1";
      };
      element.push_back(field(0, "lbound") + " + " + counters(dimension++) + " * " + field(2, nullptr));
      if (&array == arrays.data())
        counts.push_back("(" + field(1, "ubound") + " - " + field(0, "lbound") + " + " + field(2, nullptr) +
                         " + 0_8) / " + field(2, nullptr));
    }
    replacements[begin] = {offset_of(rest), whole + "(" + join(element, ", ") + ")"};
  }
  return counts;
}

std::string ArrayStatement::operation() const {
  return StringSwitch<std::string>(intrinsic)
      .Case("sum", "+")
      .Case("count", "+")
      .Case("dot_product", "+")
      .Case("product", "*")
      .Case("maxval", "max")
      .Case("minval", "min")
      .Case("any", ".or.")
      .Case("all", ".and.")
      .Default("");
}

std::string ArrayStatement::start(StringRef variable) const {
  return StringSwitch<std::string>(operation())
      .Case("+", "0")
      .Case("*", "1")
      .Case(".or.", ".false.")
      .Case(".and.", ".true.")
      .Case("max", ("-huge(" + variable + ")").str())
      .Default(("huge(" + variable + ")").str());
}

std::string ArrayStatement::update(const File &file, const Replacements &replacements) const {
  const std::string variable = file.render(*parts_of(*target)[0].name, replacements), how = operation();
  std::string value = "(" + file.render(*operands[0], replacements) + ")";
  if (intrinsic == "dot_product") value += " * (" + file.render(*operands[1], replacements) + ")";
  if (intrinsic == "count") value = "merge(1, 0, " + value + ")";
  return variable + " = " +
         (isAlpha(how[0]) ? how + "(" + variable + ", " + value + ")" : variable + " " + how + " " + value);
}

} // namespace oclcc::outline
