#include "recipe.hpp"

#include "format/source_text.hpp"
#include "guard.hpp"
#include "process/words.hpp"

#include <algorithm>
#include <atomic>

namespace telajax {
namespace {

constexpr const char *c_prelude = R"(#include <stdlib.h>
#include <stdio.h>
#include <math.h>
#include <sys/time.h>
#define __k1_read_dsu_timestamp() __builtin_readcyclecounter()
)";

// Wrappers pass a size_t to %d, and a -Werror that is meant for the C reaches them too.
constexpr const char *wrapper_prelude = "#pragma clang diagnostic ignored \"-Wformat\"\n";

bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

bool is_for_kalray(std::string_view flag) {
  const auto starts = {"-mhypervisor", "-mos=",   "-mcore=", "-mboard=", "-mcluster=", "-march=k1",
                       "-march=kv",    "-lutask", "-lvbsp",  "-lmOS",    "-lmppa"};
  return std::any_of(starts.begin(), starts.end(), [&](const char *start) { return starts_with(flag, start); });
}

// One oclcc command compiles both texts, so flags that must reach only one of them become directives in it.
struct Flags {
  std::string macros, includes;
  std::vector<core::Word> others;

  explicit Flags(const std::string &text) {
    const std::vector<core::Word> words = core::split_words(text);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string &flag = words[i].text;
      const auto value_after = [&](std::size_t length) {
        if (flag.size() == length && i + 1 == words.size()) throw Error(flag + " needs a value");
        const std::string value = flag.size() > length ? flag.substr(length) : words[++i].text;
        return value.substr(0, value.find('\n'));
      };
      if (starts_with(flag, "-D")) {
        std::string macro = value_after(2);
        const std::size_t equals = macro.find('=');
        macros += "#define " + (equals == std::string::npos ? macro + " 1" : macro.replace(equals, 1, " ")) + "\n\n";
      } else if (starts_with(flag, "-U")) {
        macros += "#undef " + value_after(2) + "\n";
      } else if (flag == "-include") {
        includes += "#include \"" + value_after(flag.size()) + "\"\n";
      } else if (flag != "-c") {
        others.push_back(words[i]);
      }
    }
  }

  core::Input apply(const std::string &name, const char *prelude, const char *source) const {
    return {name, oclkit::format::line_directive(1, "<flags>") + macros + includes + prelude +
                      oclkit::format::named_source(name, source)};
  }
};

std::string text_of(const char *flags) { return flags ? flags : ""; }

} // namespace

core::Recipe wrapper_recipe(const char *source, const char *options) {
  const Flags flags(text_of(options));
  core::Recipe recipe{{flags.apply("wrapper.cl", wrapper_prelude, source)}, {}, {}};
  for (const core::Word &word : flags.others) recipe.options += word.spelling + " ";
  return recipe;
}

core::Recipe kernel_recipe(core::Recipe wrapper, const char *source, const char *cflags, const char *lflags) {
  const Flags flags(text_of(cflags) + " " + text_of(lflags));
  core::Recipe recipe = std::move(wrapper);
  recipe.inputs.push_back(flags.apply("kernel.c", c_prelude, source));
  std::string ignored;
  for (const core::Word &word : flags.others) {
    if (!is_for_kalray(word.text))
      recipe.c_flags.push_back(word.text);
    else if ((ignored + " ").find(" " + word.text + " ") == std::string::npos)
      ignored += " " + word.text;
  }
  static std::atomic<bool> warned{false};
  if (!ignored.empty() && !warned.exchange(true))
    std::fprintf(stderr, "telajax: warning: ignoring flags that are for Kalray's processors alone:%s\n",
                 ignored.c_str());
  return recipe;
}

} // namespace telajax
