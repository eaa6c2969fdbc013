#include "frontend/fortran/directives.hpp"

namespace oclcc::fortran {
namespace {

bool is_name_character(char c) { return isAlnum(c) || c == '_'; }

/// What follows `!$ocl`, without continuation marks or a comment.
std::optional<std::string> directive_text(StringRef line, bool fixed_form) {
  if (!line.ltrim().starts_with("!") && !(fixed_form && line.find_first_of("cC*") == 0)) return std::nullopt;
  StringRef rest = line.ltrim().drop_front();
  if (!rest.consume_front_insensitive("$ocl") || (!rest.empty() && isAlpha(rest[0]))) return std::nullopt;
  if (fixed_form) rest = rest.substr(1);
  return rest.split('!').first.trim(" \t\r&").lower();
}

void read_clause(Directive &directive, StringRef name, StringRef list) {
  const auto names_in = [&](StringRef text) {
    std::vector<std::string> names;
    for (const StringRef item : split(text, ',')) {
      const StringRef bare = item.trim(name == "export" ? " \t/" : " \t");
      if (bare.empty() || !all_of(bare, is_name_character))
        fail(directive.location, name + "() takes names and commas, not " + in_quotes(text.trim()));
      names.push_back(bare.str());
    }
    if (names.empty()) fail(directive.location, name + "() needs at least one name");
    return names;
  };
  if (name == (directive.kernel ? "index" : "export"))
    return append_range(directive.kernel ? directive.indices : directive.exports, names_in(list));
  if (!directive.kernel || name != "reduce")
    fail(directive.location, "unknown clause " + in_quotes(name) +
                                 "; write '!$ocl kernel index(i, ...) reduce(+:total)' or '!$ocl export(name, ...)'");
  using format::Role;
  static const StringMap<Role> roles{{"+", Role::sum},    {"-", Role::sum},       {"*", Role::product},
                                     {"min", Role::min},  {"max", Role::max},     {"iand", Role::and_},
                                     {"ior", Role::or_},  {"ieor", Role::xor_},   {".and.", Role::and_},
                                     {".or.", Role::or_}, {".neqv.", Role::xor_}, {".eqv.", Role::eqv}};
  const auto [start, names] = list.split(':');
  const StringRef operation = start.trim();
  Directive::Reduction reduction{Role::custom, operation.starts_with(".")};
  if (roles.count(operation)) {
    reduction.role = roles.lookup(operation);
  } else if (operation.count(',') == 1 && list.contains(':')) {
    reduction.procedure = names_in(operation).front();
    reduction.identity = names_in(operation).back();
  } else {
    fail(directive.location, "reduce() starts with +, *, min, max, iand, ior, ieor, .and., .or., .eqv., .neqv. or "
                             "'procedure, identity', and then a colon; not " +
                                 in_quotes(operation));
  }
  for (const std::string &variable : names_in(names)) directive.reductions.emplace_back(variable, reduction);
}

void read_clauses(Directive &directive, StringRef text) {
  directive.kernel = text.take_while(is_name_character) == "kernel" && text.consume_front("kernel");
  if (text.empty() && !directive.kernel) read_clause(directive, "", "");
  while (!(text = text.ltrim(" \t,")).empty()) {
    const StringRef name = text.take_while(is_name_character);
    text = text.drop_front(name.size()).ltrim();
    const bool known = name == "index" || name == "reduce" || name == "export";
    if (known && (!text.consume_front("(") || !text.contains(')')))
      fail(directive.location, in_quotes(name) + " needs a list in parentheses");
    const auto [list, rest] = text.split(')');
    read_clause(directive, name.empty() ? text : name, list);
    text = rest;
  }
  if (directive.indices.size() > format::max_indices) fail(directive.location, "a range has at most 7 dimensions");
}

/// Puts a directive that flang knows in the place of each of ours, to see which of them the preprocessor keeps.
void blank_unused_directives(const Flang &flang, std::vector<std::string> &lines) {
  const auto is_directive = [&](StringRef line) { return directive_text(line, flang.is_fixed_form()).has_value(); };
  if (none_of(lines, [](StringRef line) { return line.ltrim().starts_with("#"); }) || none_of(lines, is_directive))
    return;
  std::string marked;
  for (const std::string &line : lines) marked += (is_directive(line) ? "!$acc wait" : line) + "\n";
  const Source parsed = flang.parse(marked);
  std::set<size_t> kept;
  for (const SentinelLine &sentinel : parsed.files.front().sentinels) kept.insert(sentinel.line - 1);
  for (auto [number, line] : enumerate(lines))
    if (is_directive(line) && !kept.count(number)) line.clear();
}

void scan(const Flang &flang, const Source &source, const SourceFile &file, std::vector<Directive> &directives) {
  const bool fixed_form = flang.is_fixed_form();
  std::vector<std::string> lines = read_lines(file.path);
  if (&file == source.files.data()) blank_unused_directives(flang, lines);
  for (size_t next = 0; next < lines.size();) {
    std::optional<std::string> clauses = directive_text(lines[next++], fixed_form);
    if (!clauses) continue;
    Directive &directive = directives.emplace_back();
    directive.location = {file.path, static_cast<std::uint32_t>(next)};
    for (const DefinedModule &module : source.modules)
      if (module.location.file == file.path && module.location.line < next) directive.module = module.name;
    for (; next < lines.size(); ++next) {
      const std::optional<std::string> more = directive_text(lines[next], fixed_form);
      if (!more || is_contained({"kernel", "export"}, StringRef(*more).take_while(is_name_character))) break;
      *clauses += " " + *more;
    }
    read_clauses(directive, *clauses);
    const auto statement = find_if(file.statement_lines, [&](std::uint32_t line) { return line > next; });
    if (statement != file.statement_lines.end()) directive.next_statement = *statement;
  }
}

} // namespace

std::vector<Directive> read_directives(const Flang &flang, const Source &source) {
  std::vector<Directive> directives;
  StringSet<> seen;
  for (const SourceFile &file : source.files)
    if (seen.insert(file.path).second) scan(flang, source, file, directives);
  return directives;
}

} // namespace oclcc::fortran
