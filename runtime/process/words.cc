#include "process/words.hpp"

namespace oclkit::core {
namespace {

constexpr std::string_view blanks(" \t\r\n\0", 5);

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

Word take_word(std::string_view &rest) {
  Word word;
  char quote = 0;
  std::size_t at = 0;
  for (; at < rest.size() && (quote || !is_one_of(rest[at], blanks)); ++at) {
    const char c = rest[at];
    if (c == '\\' && quote != '\'' && at + 1 < rest.size() && is_one_of(rest[at + 1], quote ? "\"\\" : "\"'\\ "))
      word.text += rest[++at];
    else if (quote && c == quote)
      quote = 0;
    else if (!quote && is_one_of(c, "\"'") && rest.find(c, at + 1) != std::string_view::npos)
      quote = c;
    else
      word.text += c;
  }
  word.spelling = rest.substr(0, at);
  rest.remove_prefix(at);
  return word;
}

} // namespace

std::vector<Word> split_words(std::string_view options) {
  std::vector<Word> words;
  for (std::size_t start = 0; (start = options.find_first_not_of(blanks)) != std::string_view::npos;) {
    options.remove_prefix(start);
    words.push_back(take_word(options));
  }
  return words;
}

std::vector<std::string> split_options(std::string_view options) {
  std::vector<std::string> texts;
  for (Word &word : split_words(options)) texts.push_back(std::move(word.text));
  return texts;
}

} // namespace oclkit::core
