#include "frontend/fortran/directives.hpp"

namespace oclcc::fortran {
namespace {

bool is_name_character(char c) { return isAlnum(c) || c == '_'; }

bool is_comment(StringRef line, bool fixed_form) {
  return line.trim().empty() || line.ltrim().starts_with("!") || (fixed_form && StringRef("cC*").contains(line[0]));
}

/// What follows `!$ocl`, without continuation marks or a comment.
std::optional<std::string> directive_text(StringRef line, bool fixed_form) {
  if (!is_comment(line, fixed_form) || line.trim().empty()) return std::nullopt;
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
  static const StringMap<format::Role> roles{
      {"+", format::Role::sum}, {"min", format::Role::min}, {"max", format::Role::max}};
  const auto [operation, names] = list.split(':');
  if (!roles.count(operation.trim()))
    fail(directive.location, "reduce() starts with '+:', 'min:' or 'max:', not " + in_quotes(operation.trim()));
  for (const std::string &variable : names_in(names))
    directive.reductions.emplace_back(variable, roles.lookup(operation.trim()));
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
  if (directive.indices.size() > 3) fail(directive.location, "a range has at most 3 dimensions");
}

/// Puts a statement in each directive's place, to see which of them the preprocessor keeps.
void blank_unused_directives(const Flang &flang, MutableArrayRef<StringRef> lines) {
  const auto mark = [](size_t line) { return "oclkit_line_" + std::to_string(line) + "_"; };
  const auto is_directive = [&](StringRef line) { return directive_text(line, flang.is_fixed_form()).has_value(); };
  if (none_of(lines, [](StringRef line) { return line.ltrim().starts_with("#"); }) || none_of(lines, is_directive))
    return;
  std::string marked;
  for (const auto &[number, line] : enumerate(lines))
    marked += (is_directive(line) ? "      call " + mark(number) : line.str()) + "\n";
  const std::string kept = flang.preprocess(marked);
  for (auto [number, line] : enumerate(lines))
    if (is_directive(line) && !StringRef(kept).contains(mark(number))) line = "";
}

void find_subroutine_lines(Directive &directive, ArrayRef<StringRef> lines, size_t next, bool fixed_form) {
  bool conditional = false;
  for (; next < lines.size() && (is_comment(lines[next], fixed_form) || lines[next].ltrim().starts_with("#")); ++next)
    conditional |= lines[next].ltrim().starts_with("#");
  directive.first_line = next + 1;
  directive.last_line = conditional ? lines.size() : next + 1;
}

void scan(const Flang &flang, const std::string &file, bool is_source, std::vector<Directive> &directives) {
  const std::string bytes = read_file(file);
  const bool fixed_form = flang.is_fixed_form();
  StringRef text = bytes;
  text.consume_front("\xef\xbb\xbf");
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  if (is_source) blank_unused_directives(flang, lines);
  std::string module;
  for (size_t next = 0; next < lines.size();) {
    const StringRef line = lines[next++];
    if (const auto [word, name] = getToken(line.split('!').first); word.equals_insensitive("module"))
      if (all_of(name.trim(), is_name_character)) module = name.trim().lower();
    std::optional<std::string> clauses = directive_text(line, fixed_form);
    if (!clauses) continue;
    Directive &directive = directives.emplace_back();
    directive.location = {file, static_cast<std::uint32_t>(next)};
    directive.module = module;
    for (; next < lines.size(); ++next) {
      const std::optional<std::string> more = directive_text(lines[next], fixed_form);
      if (!more || is_contained({"kernel", "export"}, StringRef(*more).take_while(is_name_character))) break;
      *clauses += " " + *more;
    }
    read_clauses(directive, *clauses);
    find_subroutine_lines(directive, lines, next, fixed_form);
  }
}

} // namespace

std::vector<Directive> read_directives(const Flang &flang, ArrayRef<std::string> files) {
  std::vector<Directive> directives;
  for (const std::string &file : files) scan(flang, file, &file == files.data(), directives);
  return directives;
}

} // namespace oclcc::fortran
