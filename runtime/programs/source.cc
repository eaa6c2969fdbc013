// OpenCL C needs no compiler of ours at run time, so there is no preprocessor to ask. This finds directives and
// nothing else: every branch of an #if is expanded, and the driver still decides which of them count.
#include "programs/source.hpp"

#include "devices/status.hpp"
#include "process/files.hpp"
#include "process/words.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

namespace oclkit::core {
namespace {

constexpr auto npos = std::string_view::npos;

// Takes one line off `rest`, with those that a backslash or a comment joins to it. Returns it without comments.
std::string take_line(std::string_view &rest) {
  enum { code, quoted, line_comment, block_comment } state = code;
  std::string line;
  char quote = 0;
  const auto skip = [&](std::string_view start) {
    const bool found = rest.substr(0, start.size()) == start;
    if (found) rest.remove_prefix(start.size());
    return found;
  };
  while (!rest.empty()) {
    if (skip("\\\n") || skip("\\\r\n")) continue;
    if (state != block_comment && skip("\n")) break;
    if (state == code && skip("//")) {
      state = line_comment;
    } else if (state == code && skip("/*")) {
      state = block_comment;
    } else if (state == block_comment && skip("*/")) {
      state = code;
      line += ' ';
    } else if (state == quoted && (skip("\\\\") || skip("\\\"") || skip("\\'"))) {
      line += '\\';
    } else {
      const char c = rest.front();
      rest.remove_prefix(1);
      if (state == code || state == quoted) line += c;
      if (state == quoted && c == quote) {
        state = code;
      } else if (state == code && (c == '"' || c == '\'')) {
        state = quoted;
        quote = c;
      }
    }
  }
  return line;
}

struct Directive {
  std::string name, operand;
};

Directive directive_of(const std::string &line) {
  const std::size_t hash = line.find_first_not_of(" \t");
  if (hash == npos || line[hash] != '#') return {};
  const std::string rest = trimmed(std::string_view(line).substr(hash + 1));
  const std::size_t end = std::min(rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"), rest.size());
  return {rest.substr(0, end), trimmed(std::string_view(rest).substr(end))};
}

// Whether including the text inside itself gives nothing. If not, it is a template that expands once for each type.
bool has_guard(std::string_view text) {
  std::vector<Directive> lines;
  for (std::string_view rest = bare_text(text); !rest.empty();)
    if (const std::string line = take_line(rest); !trimmed(line).empty()) lines.push_back(directive_of(line));
  const auto is_once = [](const Directive &line) { return line.name == "pragma" && line.operand == "once"; };
  if (std::any_of(lines.begin(), lines.end(), is_once)) return true;
  if (lines.size() < 3 || lines[0].name != "ifndef" || lines[1].name != "define") return false;
  if (lines[1].operand.substr(0, lines[1].operand.find_first_of(" \t")) != lines[0].operand) return false;
  int depth = 1;
  for (std::size_t i = 2; i < lines.size(); ++i) {
    const std::string start = lines[i].name.substr(0, 2);
    if (depth == 0 || (depth == 1 && start == "el")) return false;
    depth += (start == "if") - (lines[i].name == "endif");
  }
  return true;
}

class Expander {
public:
  explicit Expander(std::vector<std::string> directories) : directories_(std::move(directories)) {}

  void add(const std::string &name, std::string_view text) {
    if (text.substr(0, 2) == "\xFF\xFE" || text.substr(0, 2) == "\xFE\xFF")
      throw Error(name + " is saved as UTF-16; save it as UTF-8", CL_BUILD_PROGRAM_FAILURE);
    open_.push_back(real_path(name));
    text_ += line_directive(1, name);
    bool expanded = false;
    bool once = false;
    std::size_t next_line = 1;
    for (std::string_view rest = bare_text(text); !rest.empty();) {
      const std::string_view before = rest;
      const Directive directive = directive_of(take_line(rest));
      const std::string_view line = before.substr(0, before.size() - rest.size());
      next_line += std::count(line.begin(), line.end(), '\n');
      if (directive.name == "include_next" || directive.operand.find("__has_include") != npos) complete_ = false;

      bool renumber = true;
      if (directive.name == "include" && include(directive.operand, name)) {
        expanded = true;
      } else if (directive.name == "pragma" && directive.operand == "once" && !once) {
        once = true;
        const std::string guard = "OCLKIT_ONCE_" + std::to_string(number_of(open_.back()));
        text_ += "#ifndef " + guard + "\n#define " + guard + "\n";
      } else {
        text_ += line;
        if (line.back() != '\n') text_ += '\n';
        // A branch that the driver skips takes our #line with it.
        renumber = expanded && (directive.name == "endif" || directive.name.substr(0, 2) == "el");
      }
      if (renumber) text_ += line_directive(next_line, name);
    }
    text_ += once ? "\n#endif\n" : "\n";
    open_.pop_back();
  }

  bool complete() const { return complete_; }
  std::string take_text() { return std::move(text_); }

private:
  std::size_t number_of(const std::string &path) {
    if (std::find(guarded_.begin(), guarded_.end(), path) == guarded_.end()) guarded_.push_back(path);
    return std::find(guarded_.begin(), guarded_.end(), path) - guarded_.begin();
  }

  // False leaves the directive to the driver: it is in a branch for the host, or else the driver reports it.
  bool include(const std::string &operand, const std::string &from) {
    constexpr std::size_t most_bytes = std::size_t{32} << 20;
    const bool quoted = operand.substr(0, 1) == "\"";
    const std::size_t end = operand.find(quoted ? '"' : '>', 1);
    if (end == npos || (!quoted && operand[0] != '<') || text_.size() > most_bytes) return complete_ = false;
    const std::string name = operand.substr(1, end - 1);

    std::vector<std::string> directories = directories_;
    if (quoted) directories.insert(directories.begin(), directory_of(from));
    for (const std::string &directory : directories) {
      const std::string path = name.substr(0, 1) == "/" || directory == "." ? name : directory + "/" + name;
      const auto text = try_read_file(path);
      if (!text) continue;
      if (std::find(open_.begin(), open_.end(), real_path(path)) == open_.end())
        add(path, *text);
      else if (!has_guard(*text))
        return complete_ = false;
      return true;
    }
    return false;
  }

  std::vector<std::string> directories_, open_, guarded_;
  std::string text_;
  bool complete_ = true;
};

// "file:line" for a line of the text, by the last #line before it.
std::string users_line(std::string_view text, std::size_t wanted) {
  std::string file = "<kernel>";
  std::size_t line = 1;
  std::istringstream lines{std::string(text)};
  for (std::string one; wanted-- > 1 && std::getline(lines, one); ++line)
    if (one.substr(0, 6) == "#line ") {
      std::istringstream(one.substr(6)) >> line >> std::quoted(file);
      --line;
    }
  return file + ":" + std::to_string(line);
}

} // namespace

std::string with_users_lines(std::string_view log, std::string_view text) {
  constexpr std::string_view mark = "<kernel>:";
  std::string result;
  for (std::size_t at = 0; (at = log.find(mark)) != npos;) {
    result += log.substr(0, at);
    log.remove_prefix(at + mark.size());
    std::size_t line = 0;
    log.remove_prefix(std::from_chars(log.data(), log.data() + log.size(), line).ptr - log.data());
    result += line == 0 ? std::string(mark) : users_line(text, line);
  }
  return result += log;
}

std::string line_directive(std::size_t line, const std::string &file) {
  std::string text = "#line " + std::to_string(line) + " \"";
  for (const char c : file) {
    if (c == '"' || c == '\\' || c == '\n' || c == '?') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text + "\"\n";
}

std::string_view bare_text(std::string_view text) {
  if (text.substr(0, 3) == "\xEF\xBB\xBF") text.remove_prefix(3);
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

DriverSource resolve_includes(const std::vector<Input> &inputs, const std::string &options) {
  DriverSource source;
  std::vector<std::string> directories;
  const std::vector<Word> words = split_words(options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].text == "-I" && i + 1 < words.size())
      directories.push_back(words[++i].text);
    else if (words[i].text.substr(0, 2) == "-I")
      directories.push_back(words[i].text.substr(2));
    else
      source.options += (source.options.empty() ? "" : " ") + words[i].spelling;
    // Such options as -include, -isystem and @file have the driver read files that we do not know.
    for (const std::string_view start : {"-i", "--include", "@"})
      if (words[i].text.compare(0, start.size(), start) == 0) source.self_contained = false;
  }
  directories.emplace_back(".");

  Expander expander(directories);
  std::string unexpanded;
  for (const Input &input : inputs) {
    const std::string text = input.text ? *input.text : read_file(input.name);
    expander.add(input.name, text);
    unexpanded += line_directive(1, input.name) + std::string(bare_text(text)) + "\n\n";
    source.name += (source.name.empty() ? "" : ", ") + input.name;
  }
  if (source.self_contained && expander.complete()) {
    source.text = expander.take_text();
    return source;
  }
  // Only a preprocessor can tell which file `#include NAME` means.
  source.self_contained = false;
  source.text = unexpanded;
  for (const Input &input : inputs) directories.insert(directories.begin(), directory_of(input.name));
  for (const std::string &directory : directories)
    if (const std::string path = real_path(directory); !path.empty())
      source.options += path.find(' ') == npos ? " -I " + path : " -I \"" + path + "\"";
  return source;
}

} // namespace oclkit::core
