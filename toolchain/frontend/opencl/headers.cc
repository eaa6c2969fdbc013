// Puts the headers of OpenCL C in place, for a driver that compiles it at run time. Only that driver can decide an #if,
// so the #includes of every branch are expanded. clang's -frewrite-includes would decide the branches itself.
#include "format/source_text.hpp"
#include "frontend/invoke.hpp"
#include "support/lookups.hpp"
#include "support/system.hpp"

#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace oclcc {
namespace {

struct DirectiveLine {
  size_t begin, end;
  std::vector<std::string> words; ///< the tokens after the #
};

std::vector<DirectiveLine> directive_lines(const std::string &text) {
  clang::LangOptions language;
  language.LineComment = language.Digraphs = true;
  clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  std::vector<DirectiveLine> lines;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    if (token.isNot(clang::tok::hash) || !token.isAtStartOfLine()) continue;
    DirectiveLine line{lexer.getCurrentBufferOffset() - token.getLength(), 0, {}};
    lexer.setParsingPreprocessorDirective(true);
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eod);) {
      std::string &word = line.words.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
      for (const char *continuation : {"\\\n", "\\\r\n"}) word = join(split(word, continuation), "");
      if (line.words.front() == "include")
        lexer.LexIncludeFilename(token);
      else
        lexer.LexFromRawLexer(token);
    }
    line.end = lexer.getCurrentBufferOffset();
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

/// Whether the header has an include guard or #pragma once.
bool is_included_once(const std::string &path) {
  struct FindGuard : clang::PreprocessOnlyAction {
    bool found = false;
    bool BeginInvocation(clang::CompilerInstance &compiler) override {
      return compiler.getPreprocessorOpts().SingleFileParseMode = true;
    }
    void EndSourceFileAction() override {
      const clang::SourceManager &sources = getCompilerInstance().getSourceManager();
      found = getCompilerInstance().getPreprocessor().getHeaderSearchInfo().isFileMultipleIncludeGuarded(
          *sources.getFileEntryRefForID(sources.getMainFileID()));
    }
  } action;
  Invocation clang;
  clang.path = path;
  clang.quiet = true;
  clang.add({"-fsyntax-only", "-x", "c-header", "-nostdinc"});
  Dependencies unused;
  clang.run(action, Options(), unused);
  return action.found;
}

struct HeaderExpander {
  std::vector<std::string> directories;
  std::vector<sys::fs::UniqueID> open_files{};
  std::map<sys::fs::UniqueID, size_t> once_numbers{};
  std::string result{};
  bool is_complete = true;

  void add(const std::string &name, const std::string &text) {
    sys::fs::UniqueID file(0, once_numbers.size()); // stays so for text that has no file
    std::ignore = sys::fs::getUniqueID(name, file);
    open_files.push_back(file);
    result += format::line_directive(1, name);
    size_t done = 0, next_line = 1;
    bool has_headers = false, is_once = false;
    for (const auto &[begin, end, words] : directive_lines(text)) {
      is_complete &= words[0] != "include_next" && !is_contained(words, "__has_include");
      const std::string header = words[0] == "include" && words.size() > 1 ? find_header(words[1], name) : "";
      const bool says_once = !is_once && words.size() == 2 && words[0] == "pragma" && words[1] == "once";
      // A branch that the driver skips takes our #line with it, so the next branch needs its own.
      const bool ends_branch = has_headers && (words[0] == "endif" || StringRef(words[0]).starts_with("el"));
      if (header.empty() && !says_once && !ends_branch) continue;
      result += text.substr(done, (ends_branch ? end : begin) - done) + "\n";
      if (!header.empty()) add_header(header);
      if (says_once) {
        const std::string number = utostr(once_numbers.try_emplace(file, once_numbers.size()).first->second);
        result += "#ifndef OCLKIT_ONCE_" + number + "\n#define OCLKIT_ONCE_" + number + "\n";
      }
      has_headers |= !header.empty();
      is_once |= says_once;
      next_line += StringRef(text).slice(std::exchange(done, end), end).count('\n');
      result += format::line_directive(next_line, name);
    }
    result += text.substr(done) + (is_once ? "\n\n#endif\n" : "\n\n");
    open_files.pop_back();
  }

  /// Empty leaves the #include to the driver: it is in a branch for the host, or else the driver reports it.
  std::string find_header(StringRef operand, StringRef includer) {
    const bool is_quoted = operand.starts_with("\"");
    is_complete &= is_quoted || operand.starts_with("<");
    if (!is_complete || operand.size() < 3) return "";
    const StringRef name = operand.drop_front().drop_back();
    std::vector<std::string> places = directories;
    if (is_quoted) places.insert(places.begin(), sys::path::parent_path(includer).str());
    for (const std::string &place : places) {
      SmallString<128> path(sys::path::is_absolute(name) || place == "." ? "" : place);
      sys::path::append(path, name);
      if (look_for(path)) return path.str().str();
    }
    return "";
  }

  void add_header(const std::string &path) {
    constexpr size_t most_bytes = size_t{32} << 20;
    sys::fs::file_status file;
    if (sys::fs::status(path, file) || !is_regular_file(file) || result.size() + file.getSize() > most_bytes)
      is_complete = false;
    else if (is_contained(open_files, file.getUniqueID()))
      is_complete &= is_included_once(path);
    else
      add(path, format::decode_source(path, read_file(path)));
  }
};

} // namespace

std::string expand_headers(const Options &options) {
  if (options.source_names.size() != options.inputs.size()) fail("give --expand-headers=NAME once for each input");
  HeaderExpander expander;
  for (size_t i = 0; i + 1 < options.preprocessor_flags.size(); i += 2)
    if (options.preprocessor_flags[i] == "-I") expander.directories.push_back(options.preprocessor_flags[i + 1]);
  for (const auto &[name, path] : zip(options.source_names, options.inputs))
    expander.add(name, format::decode_source(name, read_file(path)));
  return expander.is_complete ? expander.result : "";
}

} // namespace oclcc
