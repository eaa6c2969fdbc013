#include "tune/choices.hpp"

#include <llvm/Support/Regex.h>

namespace oclcc::tune {
namespace {

struct Words {
  StringRef name, done, missed;
};

/// In the order of Transformation.
constexpr std::array transformations{
    Words{"compact", "is compacted", "is not compacted"},
    Words{"vectorize", "is vectorised", "is not vectorised"},
    Words{"jam", "is jammed", "is not jammed"},
    Words{"tile", "is tiled", "is not tiled"},
    Words{"interchange", "has its indices interchanged", "does not have its indices interchanged"},
    Words{"row-blocks", "loads its rows in blocks", "does not load its rows in blocks"},
    Words{"wide-accesses", "has wide accesses", "has no wide accesses"},
    Words{"inner-loops", "has an inner loop in lanes", "does not run an inner loop in lanes"},
    Words{"reuse", "reuses a call's results", "does not reuse a call's results"},
    Words{"tables", "keeps a table close", "keeps no table close"},
};

const Words &words_for(Transformation what) { return transformations.at(static_cast<size_t>(what)); }

/// Adds the names that a pattern matches. Returns false if there are none, since the option is then clang's.
bool ask_about(std::set<std::string> &names, StringRef pattern) {
  const Regex expression(pattern.contains("vector") ? (pattern + "|vectorize").str() : pattern.str());
  bool any = false;
  for (const Words &words : transformations)
    if (expression.match(words.name)) {
      names.emplace(words.name);
      any = true;
    }
  return any;
}

} // namespace

bool parse_choice(Options &options, StringRef word) {
  const auto [option, pattern] = word.split('=');
  if (option == "-Rpass") return ask_about(options.remarks_done, pattern);
  if (option == "-Rpass-missed" || option == "-Rpass-analysis") return ask_about(options.remarks_missed, pattern);
  if (word.consume_front("-fopt-info")) {
    const StringRef which = word.consume_front("-vec") ? "vectorize" : ".*";
    if (!is_contained({"", "-all", "-optimized", "-missed"}, word)) return false;
    if (word != "-missed") ask_about(options.remarks_done, which);
    if (word != "-optimized") ask_about(options.remarks_missed, which);
    return true;
  }
  const bool off = word.consume_front("-fno-");
  if (!off && !word.consume_front("-f")) return false;
  if (word == "tree-vectorize") word = "vectorize";
  if (none_of(transformations, [&](const Words &words) { return words.name == word; })) return false;
  if (off)
    options.switched_off.emplace(word);
  else
    options.switched_off.erase(word.str());
  return true;
}

bool Choices::allows(Transformation what) const {
  const StringRef name = words_for(what).name;
  if (options_.switched_off.count(name.str()) == 0) return true;
  missed(what, "-fno-" + name + " is given");
  return false;
}

void Choices::did(Transformation what, const Twine &how) const {
  if (options_.remarks_done.count(words_for(what).name.str()) != 0) remark(words_for(what).done, how);
}

void Choices::missed(Transformation what, const Twine &why) const {
  if (options_.remarks_missed.count(words_for(what).name.str()) != 0) remark(words_for(what).missed, why);
}

void Choices::remark(StringRef verb, const Twine &text) const {
  errs() << kernel_.location.text(true) << ": remark: " << in_quotes(kernel_.name) << " " << verb
         << (machine_.empty() ? "" : " for ") << machine_ << ": " << text << "\n";
}

} // namespace oclcc::tune
