// Compiler options that arrive as one string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oclkit::core {

struct Word {
  std::string spelling; ///< as it was written
  std::string text;     ///< without the quotes and backslashes that a shell would take off
};

/// Splits at blanks outside quotes. Nothing is expanded, and a quote with no partner is an ordinary character.
std::vector<Word> split_words(std::string_view options);

/// The `text` of each word: an argument list.
std::vector<std::string> split_options(std::string_view options);

} // namespace oclkit::core
