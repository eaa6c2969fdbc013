#include "programs/source.hpp"

#include "format/source_text.hpp"
#include "process/files.hpp"
#include "process/settings.hpp"
#include "process/words.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

namespace oclkit::core {
namespace {

constexpr auto npos = std::string_view::npos;

// False only if the text cannot name a header. A comment or a continued line after a # could hide an #include.
bool may_have_headers(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t#", text.find('#', at))) != npos;)
    for (const std::string_view start : {"inc", "in\\", "i\\", "\\", "/*"})
      if (text.substr(at, start.size()) == start) return true;
  return text.find("__has_include") != npos;
}

// The inputs, which all have their text, with their headers in place. Empty if the driver must find the headers.
std::string with_headers(const std::vector<Input> &inputs, const std::vector<std::string> &directories,
                         const std::string &subject) {
  std::vector<std::string> arguments;
  for (const std::string &directory : directories) arguments.push_back("-I" + directory);
  for (const Input &input : inputs) arguments.push_back("--expand-headers=" + (input.name.empty() ? "-" : input.name));
  std::vector<std::string_view> key_parts(arguments.begin(), arguments.end());
  for (const Input &input : inputs) key_parts.emplace_back(*input.text);
  const std::string key = cache_key(key_parts);
  if (auto text = load_fresh_output(key)) return std::move(*text);
  try {
    const OclccResult result = run_oclcc(subject, [&](const std::string &scratch) {
      for (const Input &input : inputs)
        write_file(arguments.emplace_back(scratch + "/" + std::to_string(arguments.size())), *input.text);
      return arguments;
    });
    store_output(key, result);
    return result.output;
  } catch (const Error &error) {
    // A header that oclcc refuses is the user's mistake, but OpenCL C must build without an oclcc that runs.
    if (mentions(error.what(), "oclcc: error:")) throw;
    log("the driver will find the headers of " + subject + ": " + error.what());
    return {};
  }
}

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

std::string cached_for(const DriverSource &source, const std::string &key, const std::function<std::string()> &make) {
  if (!source.self_contained) return make();
  if (auto entry = cache_load(key); entry && entry->size() == 1) return std::move(entry->front());
  std::string made = make();
  cache_store(key, {made});
  return made;
}

std::string compile_source(const DriverSource &source, const std::vector<std::string> &flags) {
  const auto prepare = [&](const std::string &scratch) {
    std::vector<std::string> arguments = split_options(source.options);
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    write_file(arguments.emplace_back(scratch + "/source.cl"), source.text);
    return arguments;
  };
  return run_oclcc(source.name, prepare).output;
}

std::string directory_of(const Input &input) {
  const std::filesystem::path path = input.name;
  return path.has_parent_path() ? path.parent_path() : ".";
}

DriverSource resolve_includes(std::vector<Input> inputs, const std::string &options) {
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
  directories.erase(std::remove(directories.begin(), directories.end(), ""), directories.end());
  directories.emplace_back(".");

  for (Input &input : inputs) {
    if (!input.text) input.text = read_file(input.name);
    source.text += format::named_source(input.name, *input.text);
    source.name += (source.name.empty() ? "" : ", ") + input.name;
  }
  if (source.self_contained) {
    if (!may_have_headers(source.text)) return source;
    if (std::string text = with_headers(inputs, directories, source.name); !text.empty()) {
      source.text = std::move(text);
      return source;
    }
  }
  source.self_contained = false;
  for (const Input &input : inputs) directories.insert(directories.begin(), directory_of(input));
  for (const std::string &directory : directories)
    if (const std::string path = real_path(directory); !path.empty())
      source.options += path.find(' ') == npos ? " -I " + path : " -I \"" + path + "\"";
  return source;
}

} // namespace oclkit::core
