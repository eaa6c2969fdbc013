#include "frontend/fortran/sentinels.hpp"

#include "frontend/fortran/symbols.hpp"

namespace oclcc::fortran {
namespace {

using directives::Pragma;

bool is_word_character(char c) { return isAlnum(c) || c == '_'; }

struct DirectiveLine {
  std::string family, text;
  bool continues = false, is_continued = false;
};

std::optional<DirectiveLine> read_directive_line(StringRef line, bool fixed_form) {
  const bool in_column_one = fixed_form && !line.empty() && StringRef("cC*!").contains(line[0]);
  line = line.ltrim();
  if (!(in_column_one || line.starts_with("!")) ||
      !(line.substr(1).starts_with_insensitive("$omp") || line.substr(1).starts_with_insensitive("$acc")))
    return std::nullopt;
  DirectiveLine directive{line.substr(2, 3).lower(), ""};
  StringRef rest = line.substr(5);
  const bool is_joined = !rest.empty() && !isSpace(rest[0]);
  if (in_column_one) {
    directive.continues = is_joined && rest[0] != '0';
    rest = rest.substr(1);
  } else if (is_joined && rest[0] != '&') {
    return std::nullopt;
  }
  rest = rest.split('!').first.trim();
  directive.continues |= rest.consume_front("&");
  directive.is_continued = rest.consume_back("&");
  directive.text = rest.lower();
  return directive;
}

} // namespace

Sentinels::Sentinels(Flang &flang, const Options &options) : flang_(flang) {
  for (const StringRef flag : options.fortran_flags) {
    openmp_ |= flag == "-fopenmp" || flag == "-fopenmp-simd";
    if (flag.starts_with("-fd-lines-as-")) debug_lines_ = flag.ends_with("code") && flang.is_fixed_form();
  }
  if (!openmp_ && !debug_lines_) return;
  try {
    // A line that is switched on may include another file.
    for (bool more = read({flang.source()}); more; more = read(flang.files())) publish();
  } catch (const Failure &) {
    // The analysis meets the same error, and explains it better.
  }
}

/// Returns whether any of the files is new.
bool Sentinels::read(ArrayRef<std::string> files) {
  const size_t known = files_.size();
  for (const std::string &path : files) {
    if (files_.count(path)) continue;
    const std::string bytes = read_file(path);
    StringRef text = bytes;
    text.consume_front("\xef\xbb\xbf");
    std::vector<std::string> &lines = files_[path].lines;
    for (const StringRef line : split(text, '\n')) {
      changed_ |= switch_on(lines.emplace_back(line));
      note_macro(line);
    }
  }
  return files_.size() != known;
}

bool Sentinels::switch_on(std::string &line) const {
  const StringRef text = line;
  if (debug_lines_ && text.starts_with_insensitive("d")) return line[0] = ' ', true;
  const size_t start = flang_.is_fixed_form() ? 0 : text.find_first_not_of(" \t");
  if (!openmp_ || start == StringRef::npos || !text.substr(start + 1).starts_with("$")) return false;
  const StringRef rest = text.substr(start + 2);
  if (flang_.is_fixed_form()
          ? !StringRef("cC*!").contains(text[0]) ||
                rest.take_front(3).split('\t').first.find_first_not_of(" 0123456789") != StringRef::npos
          : text[start] != '!' || rest.empty() || !StringRef(" \t&").contains(rest[0]))
    return false;
  line.replace(start, 2, "  ");
  return true;
}

/// A macro that stands for a directive is expanded here, since flang's preprocessor takes the result for a comment.
void Sentinels::note_macro(StringRef line) {
  line = line.ltrim();
  if (!line.consume_front("#") || !(line = line.ltrim()).consume_front("define")) return;
  const StringRef name = line.ltrim().take_while(is_word_character);
  line = line.ltrim().drop_front(name.size());
  Macro macro;
  if (line.consume_front("(")) {
    for (const StringRef parameter : split(line.split(')').first, ',')) macro.parameters.emplace_back(parameter.trim());
    line = line.split(')').second;
  }
  macro.body = line.trim();
  if (read_directive_line(macro.body, false)) macros_[name] = macro;
}

std::string Sentinels::expand(StringRef line) const {
  const StringRef name = line.ltrim().take_while(is_word_character);
  const auto found = macros_.find(name);
  if (found == macros_.end()) return line.str();
  const auto &[parameters, body] = found->second;
  const SmallVector<StringRef> arguments = split_outside(line.split('(').second.rsplit(')').first, ',');
  std::string text = " ";
  for (StringRef rest = body; !rest.empty();) {
    const StringRef word = is_word_character(rest[0]) ? rest.take_while(is_word_character) : rest.take_front();
    const size_t position = find(parameters, word) - parameters.begin();
    text += position < std::min(parameters.size(), arguments.size()) ? arguments[position] : word;
    rest = rest.drop_front(word.size());
  }
  return text;
}

void Sentinels::find_pragmas(const std::string &path, File &file) {
  const auto directive_at = [&](size_t number) {
    return read_directive_line(expand(file.lines[number]), flang_.is_fixed_form());
  };
  for (size_t number = 0; number < file.lines.size(); ++number) {
    std::optional<DirectiveLine> directive = directive_at(number);
    if (!directive || directive->continues) continue;
    const size_t first = number;
    for (size_t next = number + 1; next < file.lines.size(); ++next) {
      const std::optional<DirectiveLine> more = directive_at(next);
      const StringRef line = StringRef(file.lines[next]).trim();
      if (!more && (line.empty() || line.starts_with("!") || line.starts_with("#"))) continue;
      if (!more || !(directive->is_continued || more->continues)) break;
      directive->text += " " + more->text;
      directive->is_continued = more->is_continued;
      number = next;
    }
    Pragma pragma = directives::read_pragma(directive->family, directive->text, true);
    if (pragma.kind == Pragma::Kind::harmless) continue;
    pragma.location = {path, static_cast<std::uint32_t>(first + 1)};
    file.pragmas.push_back(pragmas_.size());
    pragmas_.push_back(pragma);
  }
}

void Sentinels::add_markers(ArrayRef<std::string> files) {
  read(files);
  for (auto &[path, file] : files_) find_pragmas(path, file);
  markers_.assign(pragmas_.size(), Marker::with_variables);
  changed_ |= any_of(pragmas_, [](const Pragma &pragma) {
    return !pragma.privates.empty() || !is_contained({Pragma::Kind::region, Pragma::Kind::end}, pragma.kind);
  });
  publish();
}

/// A block with its own interface is legal wherever a statement is, even in a pure procedure.
std::string Sentinels::marker_text(size_t number) const {
  const Pragma &pragma = pragmas_[number];
  // flang's name for this constant tells the scope.
  if (pragma.kind == Pragma::Kind::threadprivate)
    return "integer, parameter :: oclkit_scope_" + std::to_string(number) + " = 0";
  const std::string call = "call oclkit_marker(" + std::to_string(number) + "_4, ";
  std::string text =
      (Twine("block; intrinsic loc; interface; pure subroutine oclkit_marker(p, v, a) bind(c, name='") +
       directives::marker + "'); integer(4), value :: p, v; integer(8), value :: a; end subroutine; end interface; " +
       call + "-1_4, 0_8); ")
          .str();
  for (const auto &[position, variable] : enumerate(pragma.privates))
    if (markers_[number] == Marker::with_variables && !StringRef(variable.name).starts_with("/"))
      text += call + std::to_string(position) + "_4, loc(" + variable.name + ")); ";
  return text + "end block";
}

/// A marker is a macro, so that it takes one short line, and no other line moves.
void Sentinels::publish() {
  if (!changed_) return;
  std::map<std::string, std::string> texts;
  for (const auto &[path, file] : files_) {
    std::string &text = texts[path];
    std::vector<std::string> lines = file.lines;
    for (const size_t pragma : file.pragmas) {
      if (markers_[pragma] == Marker::none || pragmas_[pragma].kind == Pragma::Kind::requirement) continue;
      const std::string name = "OCLKIT_DIRECTIVE_" + std::to_string(pragma);
      text += "#define " + name + " " + marker_text(pragma) + "\n";
      lines[pragmas_[pragma].location.line - 1] = "      " + name;
    }
    text += flang_.first_line_of(path) + join(lines, "\n");
  }
  flang_.substitute(texts);
}

/// Adds those of a range of markers that flang accepts, by halving.
void Sentinels::keep_accepted(size_t first, size_t end) {
  const auto accepts = [&](Marker marker) {
    std::fill(markers_.data() + first, markers_.data() + end, marker);
    publish();
    return flang_.is_valid();
  };
  if (accepts(Marker::with_variables) || (end - first == 1 && accepts(Marker::bare))) return;
  std::fill(markers_.data() + first, markers_.data() + end, Marker::none);
  if (end - first == 1) return;
  keep_accepted(first, (first + end) / 2);
  keep_accepted((first + end) / 2, end);
}

bool Sentinels::drop_misplaced() {
  if (!changed_ || pragmas_.empty() || flang_.is_valid()) return false;
  keep_accepted(0, pragmas_.size());
  publish();
  return true;
}

void Sentinels::apply(Module &module, directives::IsReduction is_reduction) const {
  directives::apply(module, pragmas_, is_reduction);
  for (GlobalVariable &constant : make_early_inc_range(module.globals())) {
    const auto [scope, digits] = constant.getName().split("ECoclkit_scope_");
    size_t number = 0;
    if (!to_integer(digits, number) || number >= pragmas_.size()) continue;
    for (const Pragma::Private &variable : pragmas_[number].privates) {
      const StringRef name = variable.name;
      if (GlobalVariable *code =
              module.getNamedGlobal(name.starts_with("/") ? (name.trim('/') + "_").str() : (scope + "E" + name).str()))
        directives::note_threadprivate(*code, pragmas_[number], name, true);
    }
    if (constant.use_empty()) constant.eraseFromParent();
  }
}

} // namespace oclcc::fortran
