#include "frontend/directives/pragma.hpp"

namespace oclcc::directives {
namespace {

using Kind = Pragma::Kind;
using Extent = Pragma::Extent;

/// Takes the first of `words` that the text starts with.
StringRef take_word(StringRef &text, StringRef words) {
  for (const StringRef word : split(words, ' '))
    if (text.consume_front(word)) return word;
  return "";
}

/// Takes the text up to the next comma or closing parenthesis that is not nested, and drops that character.
StringRef take_item(StringRef &text, bool to_comma) {
  size_t end = 0;
  for (int depth = 0; end < text.size() && (depth > 0 || !(text[end] == ')' || (to_comma && text[end] == ','))); ++end)
    depth += (text[end] == '(') - (text[end] == ')');
  const StringRef item = text.take_front(end);
  text = text.substr(end + 1);
  return item;
}

void add_privates(Pragma &pragma, StringRef list, bool first, bool reduced = false) {
  while (!list.empty())
    pragma.privates.push_back(
        {take_item(list, true).take_until([](char c) { return c == '(' || c == '['; }).str(), first, reduced});
}

void read_privates(Pragma &pragma, StringRef clauses, bool with_reductions) {
  std::set<std::string> kept;
  while (clauses.contains('(')) {
    const StringRef name = clauses.split('(').first;
    clauses = clauses.split('(').second;
    const StringRef list = take_item(clauses, false);
    if (name.ends_with("lastprivate"))
      for (const StringRef variable : split(list, ',')) kept.insert(variable.str());
    else if (name.ends_with("private"))
      add_privates(pragma, list, name.ends_with("firstprivate"));
    else if (name.ends_with("reduction") && with_reductions && !list.starts_with("inscan,"))
      add_privates(pragma, list.split(':').second, false, true);
  }
  erase_if(pragma.privates, [&](const Pragma::Private &variable) { return kept.count(variable.name) != 0; });
}

AtomicOrdering order_in(StringRef clauses) {
  return clauses.contains("seq_cst")   ? AtomicOrdering::SequentiallyConsistent
         : clauses.contains("acq_rel") ? AtomicOrdering::AcquireRelease
         : clauses.contains("acquire") ? AtomicOrdering::Acquire
         : clauses.contains("release") ? AtomicOrdering::Release
         : clauses.contains("relaxed") ? AtomicOrdering::Monotonic
                                       : AtomicOrdering::NotAtomic;
}

void read_atomic(Pragma &pragma, StringRef clauses, bool fortran) {
  std::string words;
  for (; !clauses.empty(); take_item(clauses, false)) {
    words += clauses.split('(').first;
    clauses = clauses.split('(').second;
  }
  const StringRef outside = words;
  pragma.kind = Kind::atomic;
  pragma.order = order_in(outside);
  pragma.form = outside.contains("capture") ? Pragma::Form::capture
                : outside.contains("read")  ? Pragma::Form::read
                : outside.contains("write") ? Pragma::Form::write
                                            : Pragma::Form::update;
  pragma.extent = fortran && pragma.form != Pragma::Form::capture ? Extent::statement : Extent::to_end;
}

/// Those that are directly followed by a statement or a block, and that may be combined.
constexpr StringLiteral constructs = "parallel teams target distribute do for simd loop taskloop sections workshare "
                                     "kernels serial masked master";
constexpr StringLiteral hints =
    "declare begin assume allocat cancel depobj dispatch error interop nothing scan section taskgroup taskwait "
    "taskyield tile unroll reverse interchange targetdata targetenter targetexit targetupdate routine data enterdata "
    "exitdata host_data cache update wait init shutdown set";

} // namespace

bool is_openmp_on(const Options &options) {
  return is_contained(options.fortran_flags, "-fopenmp") || is_contained(options.fortran_flags, "-fopenmp-simd");
}

Pragma read_pragma(StringRef family, StringRef text, bool fortran, bool openmp) {
  std::string packed;
  copy_if(text, std::back_inserter(packed), [](char c) { return !isSpace(c); });
  StringRef rest = packed;
  Pragma pragma;
  pragma.name = family.str();
  const auto named = [&](StringRef words) {
    const StringRef word = take_word(rest, words);
    if (!word.empty()) pragma.name += (" " + word).str();
    return !word.empty();
  };
  const bool is_end = rest.consume_front("end");
  if (!rest.starts_with("sections") && named(hints)) {
    pragma.kind = Kind::harmless;
  } else if (named("atomic")) {
    read_atomic(pragma, rest, fortran);
  } else if (named("critical")) {
    pragma.kind = Kind::critical;
    pragma.extent = Extent::to_end;
  } else if (named("barrier flush single masked master ordered")) {
    pragma.kind = Kind::team;
  } else if (named("threadprivate") && rest.consume_front("(")) {
    pragma.kind = Kind::threadprivate;
    add_privates(pragma, take_item(rest, false), false);
  } else if (named("requires")) {
    pragma.order = order_in(rest);
    pragma.kind = pragma.order == AtomicOrdering::NotAtomic ? Kind::harmless : Kind::requirement;
  } else if (named("metadirective")) {
    const auto has = [&](const char *word) { return rest.contains(word); };
    if (none_of(std::array{"atomic", "critical", "barrier", "flush"}, has)) pragma.kind = Kind::harmless;
  } else if (named(constructs) || named("task scope")) {
    while (named(constructs)) {
    }
    const StringRef last = StringRef(pragma.name).rsplit(' ').second;
    pragma.kind = Kind::region;
    pragma.extent =
        fortran && is_contained({"do", "simd", "loop", "taskloop", "distribute"}, last) ? Extent::loop : Extent::to_end;
    read_privates(pragma, rest, openmp && family == "omp");
  } else {
    pragma.name += (" " + text.trim().take_while([](char c) { return isAlnum(c) || c == '_'; })).str();
  }
  if (is_end) {
    pragma.kind = pragma.kind == Kind::atomic || pragma.extent == Extent::to_end ? Kind::end : Kind::harmless;
    pragma.extent = Extent::nothing;
    pragma.privates.clear();
  }
  return pragma;
}

} // namespace oclcc::directives
