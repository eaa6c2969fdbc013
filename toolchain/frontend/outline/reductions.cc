#include "frontend/outline/reductions.hpp"

#include "frontend/outline/layout.hpp"

namespace oclcc::outline {
namespace {

using format::Role;

format::Type number_type(const Symbol &symbol) {
  const bool is_whole = symbol.category == "integer" || symbol.category == "logical";
  format::Type type;
  type.kind = is_whole ? format::TypeKind::signed_ : format::TypeKind::floating;
  type.size = type.align = symbol.category == "complex" ? symbol.size / 2 : symbol.size;
  type.name = !is_whole        ? (type.size == 4 ? "float" : "double")
              : type.size == 8 ? "long"
              : type.size == 4 ? "int"
              : type.size == 2 ? "short"
                               : "signed char";
  if (symbol.category != "complex") return type;
  return {format::TypeKind::complex, type.name + " _Complex", 2 * type.size, type.align, 2, {type}, {}};
}

/// It is an assignment, or else a procedure with its arguments.
std::string as_statement(StringRef text) { return (split_list(text, '=').size() > 1 ? text : "call " + text).str(); }

/// From the one `declare reduction` that the file has for the variable's operator and type.
bool find_statements(const File &file, const Variable &variable, Reduction &reduction) {
  const Symbol &symbol = *variable.symbol;
  const std::string wanted = symbol.category == "type" ? file.symbol(symbol.type).name : symbol.category;
  std::set<std::pair<std::string, std::string>> found;
  for (const Line &line : file.lines) {
    const Clause *declared =
        line.directive && line.directive->name == "declare" ? line.directive->find("reduction") : nullptr;
    if (!declared || declared->modifier != variable.reduction) continue;
    const std::string rest = join(declared->items, ",");
    const SmallVector<StringRef> halves = split_list(rest, ':');
    const auto is_wanted = [&](StringRef type) {
      if (type.consume_front("type(")) return type.drop_back() == wanted;
      return type == "doubleprecision" ? wanted == "real"
                                       : type.take_until([](char one) { return one == '(' || one == '*'; }) == wanted;
    };
    if (halves.size() != 2 || none_of(split_list(halves[0]), is_wanted)) continue;
    const std::string zero = symbol.category == "logical" ? "omp_priv=.false."
                             : symbol.category == "type"  ? ""
                                                          : "omp_priv=0";
    const std::string start =
        line.directive->has("initializer") ? join(line.directive->find("initializer")->items, ",") : zero;
    found.emplace(as_statement(halves[1]), start.empty() ? "continue" : as_statement(start));
  }
  if (found.size() == 1) std::tie(reduction.combiner, reduction.initializer) = *found.begin();
  return found.size() == 1;
}

} // namespace

std::optional<Reduction> Reduction::of(const File &file, const Variable &variable) {
  static const StringMap<Role> roles{{"+", Role::sum},    {"-", Role::sum},       {"*", Role::product},
                                     {"min", Role::min},  {"max", Role::max},     {"iand", Role::and_},
                                     {"ior", Role::or_},  {"ieor", Role::xor_},   {".and.", Role::and_},
                                     {".or.", Role::or_}, {".neqv.", Role::xor_}, {".eqv.", Role::eqv}};
  const Symbol &symbol = *variable.symbol;
  if (symbol.category == "character" || symbol.kind_number > 8 || !is_plain(file, symbol)) return std::nullopt;
  Reduction reduction{{variable.text, Role::custom, {}, 1, 0, false, false, false}};
  directives::Shape::Reduced &described = reduction.described;
  for (const auto &[lower, upper] : zip(symbol.lower, symbol.upper))
    described.count *= lower == Symbol::varies || upper == Symbol::varies ? 0 : upper - lower + 1;
  if (const auto known = roles.find(variable.reduction); known != roles.end() && symbol.category != "type") {
    described.role = known->second, described.type = number_type(symbol);
    return reduction;
  }
  const auto size = static_cast<std::uint64_t>(*element_size(file, symbol));
  described.type = {format::TypeKind::struct_, "struct reduced", size, MinAlign(size, 8), 0, {}, {}};
  described.has_initializer = true;
  return described.count != 0 && find_statements(file, variable, reduction) ? std::optional(reduction) : std::nullopt;
}

} // namespace oclcc::outline
