#include "frontend/fortran/sentinels.hpp"

namespace oclcc::fortran {

using directives::Pragma;

Sentinels::Sentinels(Flang &flang, const Options &options) : flang_(flang) {
  openmp_ = directives::is_openmp_on(options);
  for (const StringRef flag : options.fortran_flags)
    if (flag.starts_with("-fd-lines-as-")) debug_lines_ = flag.ends_with("code") && flang.is_fixed_form();
  if (!openmp_ && !flang.is_fixed_form()) return;
  // A line that is switched on may include another file.
  while (read(flang.parse())) publish();
}

/// Returns whether any of the files is new.
bool Sentinels::read(const Source &source) {
  const size_t known = files_.size();
  for (const SourceFile &file : source.files)
    if (!files_.count(file.path))
      for (std::string &line : files_[file.path].lines = read_lines(file.path)) changed_ |= switch_on(line);
  return files_.size() != known;
}

bool Sentinels::switch_on(std::string &line) const {
  const StringRef text = line;
  if (debug_lines_ && text.starts_with_insensitive("d")) return line[0] = ' ', true;
  // flang takes an indented directive in fixed form for a comment, and an atomic update must not be lost.
  if (flang_.is_fixed_form() && text.find_first_of(" \t") == 0 &&
      is_contained({"!$omp", "!$acc"}, text.ltrim().take_front(5).lower()))
    return line = text.ltrim().str(), true;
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

void Sentinels::add_markers(const Source &source) {
  read(source);
  std::set<std::string> places;
  for (const SourceFile &file : source.files)
    for (const SentinelLine &sentinel : file.sentinels) {
      Pragma pragma = directives::read_pragma(sentinel.family, sentinel.text, true, openmp_);
      pragma.location = {file.path, sentinel.line};
      // A file may be included twice.
      if (pragma.kind == Pragma::Kind::harmless || !places.insert(pragma.location.text()).second) continue;
      files_[file.path].pragmas.push_back(pragmas_.size());
      pragmas_.push_back(pragma);
    }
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
