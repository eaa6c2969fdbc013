#include "frontend/opencl/branches.hpp"

#include "support/system.hpp"

#include <clang/Lex/LiteralSupport.h>
#include <clang/Lex/Preprocessor.h>

namespace oclcc {
namespace {

/// Leaves unexpanded those of the language's own macros whose values differ between drivers, or are clang's alone.
class KeepBuiltinMacros : public clang::PPCallbacks {
public:
  KeepBuiltinMacros(const clang::Preprocessor &preprocessor, std::string &output)
      : sources_(preprocessor.getSourceManager()), output_(output),
        single_precision_(preprocessor.getLangOpts().SinglePrecisionConstants) {}

  /// The header that has the macros also has pragmas, which are not for the driver.
  void FileChanged(clang::SourceLocation, FileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                   clang::FileID left) override {
    if (reason == ExitFile && left.isValid() && is_builtin(sources_.getLocForStartOfFile(left))) output_.clear();
  }

  void MacroDefined(const clang::Token &token, const clang::MacroDirective *directive) override {
    if (!is_builtin(token.getLocation())) return;
    auto *macro = const_cast<clang::MacroInfo *>(directive->getMacroInfo());
    const StringRef name = token.getIdentifierInfo()->getName();
    const bool is_number = macro->isObjectLike() && none_of(macro->tokens(), [](const clang::Token &part) {
                             return part.is(clang::tok::identifier)
                                        ? part.getIdentifierInfo()->getName().starts_with("__")
                                        : part.getIdentifierInfo() != nullptr;
                           });
    if (!is_number || name.starts_with("CLK_") || name.starts_with("FP_") ||
        (name.starts_with("M_") && !single_precision_))
      macro->DisableMacro();
  }

private:
  bool is_builtin(clang::SourceLocation where) const {
    return sources_.getFilename(where).ends_with("opencl-c-base.h");
  }

  const clang::SourceManager &sources_;
  std::string &output_;
  const bool single_precision_;
};

/// Does the work of -cl-single-precision-constant, which a driver would apply to the other files of the program too.
std::string with_float_constants(const std::string &text, clang::Preprocessor &preprocessor) {
  clang::SourceManager &sources = preprocessor.getSourceManager();
  const clang::FileID file = sources.createFileID(MemoryBuffer::getMemBufferCopy(text));
  clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor.getLangOpts());
  // The next step reports a bad number, at its line.
  preprocessor.getDiagnostics().setSuppressAllDiagnostics(true);
  std::string result;
  size_t done = 0;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    if (token.isNot(clang::tok::numeric_constant)) continue;
    const clang::NumericLiteralParser number({token.getLiteralData(), token.getLength()}, token.getLocation(), sources,
                                             preprocessor.getLangOpts(), preprocessor.getTargetInfo(),
                                             preprocessor.getDiagnostics());
    if (number.hadError || !number.isFloatingLiteral() || number.isFloat || number.isHalf) continue;
    const size_t end = sources.getFileOffset(token.getEndLoc());
    result += text.substr(done, end - done - number.isLong) + "f";
    done = end;
  }
  return result + text.substr(done);
}

/// OpenCL 1.2 requires these.
constexpr const char *core_extensions =
    "+cl_khr_byte_addressable_store,+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics";

bool depends_on_device(StringRef macro) {
  const auto [vendor, rest] = macro.split('_').second.split('_');
  return macro.starts_with("cl_") && !rest.empty() && !is_contained(split(core_extensions, ','), ("+" + macro).str()) &&
         is_contained({"khr", "ext", "amd", "intel", "nv", "arm", "img", "qcom", "APPLE", "altera", "pocl"}, vendor);
}

/// Finds the extensions that a file's conditions name.
class WatchExtensions : public clang::PPCallbacks {
public:
  struct Findings {
    std::vector<std::string> tested;
    /// Those that a condition tests only to enable them, which the driver can do as well.
    std::set<std::string> enabled;
  };

  WatchExtensions(const clang::Preprocessor &preprocessor, Findings &findings)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), findings_(findings) {}

  void If(clang::SourceLocation, clang::SourceRange condition, ConditionValueKind) override { add_names(condition); }
  void Elif(clang::SourceLocation, clang::SourceRange condition, ConditionValueKind value,
            clang::SourceLocation) override {
    if (value != CVK_NotEvaluated) add_names(condition);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &name, const clang::MacroDefinition &) override { add(name); }
  void Ifndef(clang::SourceLocation, const clang::Token &name, const clang::MacroDefinition &) override { add(name); }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(clang::SourceLocation, const clang::Token &name, const clang::MacroDefinition &) override { add(name); }
  void Elifndef(clang::SourceLocation, const clang::Token &name, const clang::MacroDefinition &) override { add(name); }
  void Defined(const clang::Token &name, const clang::MacroDefinition &, clang::SourceRange) override { add(name); }
  void MacroExpands(const clang::Token &, const clang::MacroDefinition &macro, clang::SourceRange where,
                    const clang::MacroArgs *) override {
    if (preprocessor_.isParsingIfOrElifDirective())
      for (const clang::Token &token : macro.getMacroInfo()->tokens())
        if (token.is(clang::tok::identifier)) add(token.getIdentifierInfo()->getName(), where.getBegin());
  }

  void Endif(clang::SourceLocation end, clang::SourceLocation begin) override {
    const StringRef body = text_of({begin, end}).split('\n').second.rsplit('\n').first;
    const auto only_enables = [](StringRef line) {
      line = line.trim();
      return line.empty() || (line.starts_with("#pragma OPENCL EXTENSION") && line.ends_with("enable"));
    };
    if (!all_of(split(body, '\n'), only_enables)) return;
    for (; !places_.empty() && sources_.isPointWithin(places_.back(), begin, end); places_.pop_back()) {
      if (body.contains(findings_.tested.back())) findings_.enabled.insert(findings_.tested.back());
      findings_.tested.pop_back();
    }
  }

private:
  StringRef text_of(clang::SourceRange range) const {
    return clang::Lexer::getSourceText(
        clang::CharSourceRange::getTokenRange(sources_.getExpansionRange(range).getAsRange()), sources_,
        preprocessor_.getLangOpts());
  }

  void add(StringRef macro, clang::SourceLocation where) {
    if (macro == "__opencl_c_fp64") macro = "cl_khr_fp64";
    where = sources_.getExpansionLoc(where);
    if (!depends_on_device(macro) || sources_.getFilename(where).ends_with("opencl-c-base.h")) return;
    findings_.tested.push_back(macro.str());
    places_.push_back(where);
  }
  void add(const clang::Token &name) { add(name.getIdentifierInfo()->getName(), name.getLocation()); }

  /// No callback tells of a name that is no macro, as in `#if cl_khr_fp16`.
  void add_names(clang::SourceRange condition) {
    const std::string text = text_of(condition).str();
    clang::Lexer lexer({}, preprocessor_.getLangOpts(), text.data(), text.data(), text.data() + text.size());
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);)
      if (token.is(clang::tok::raw_identifier)) add(token.getRawIdentifier(), condition.getBegin());
  }

  const clang::Preprocessor &preprocessor_;
  const clang::SourceManager &sources_;
  Findings &findings_;
  std::vector<clang::SourceLocation> places_;
};

class Preprocess : public clang::PreprocessorFrontendAction {
public:
  std::string text;
  WatchExtensions::Findings findings;

private:
  void ExecuteAction() override {
    clang::Preprocessor &preprocessor = getCompilerInstance().getPreprocessor();
    preprocessor.addPPCallbacks(std::make_unique<KeepBuiltinMacros>(preprocessor, text));
    preprocessor.addPPCallbacks(std::make_unique<WatchExtensions>(preprocessor, findings));
    clang::PreprocessorOutputOptions style;
    style.ShowCPP = style.ShowLineMarkers = style.UseLineDirectives = true;
    raw_string_ostream out(text);
    clang::DoPrintPreprocessedInput(preprocessor, &out, style);
    if (preprocessor.getLangOpts().SinglePrecisionConstants) text = with_float_constants(text, preprocessor);
    for (const std::string &name : findings.enabled)
      if (!is_usual_extension(name))
        text = "#ifdef " + name + "\n#pragma OPENCL EXTENSION " + name + " : enable\n#endif\n" + text;
  }
};

class Explorer {
public:
  /// For each extension that has been decided, whether the device has it. The rest are as usual.
  using Answers = std::map<std::string, bool>;

  Explorer(const Invocation &checker, const Options &options, Dependencies &dependencies)
      : checker_(checker), options_(options), dependencies_(dependencies) {}

  struct Outcome {
    Expansion expansion;
    std::vector<std::string> tested;
  };

  Outcome preprocess(Answers answers, bool quiet) {
    if (++runs_ > format::max_branches + 1)
      fail(checker_.path + " tests over " + Twine(format::max_branches) +
           " combinations of extensions; settle some with -D or -U, as in -Ucl_khr_fp16");
    Invocation clang = checker_;
    clang.quiet = quiet;
    clang.add({"-cl-no-stdinc", "-imacros", OCLCC_CLANG_RESOURCES "/include/opencl-c-base.h",
               "-D__OPENCL_VERSION__=120", "-isystem", resource("include"), "-isystem", resource("opencl"),
               "-idirafter", "/usr/local/include", "-idirafter", "/usr/include", "-U__SPIR__", "-U__SPIR64__"});
    answers.insert({{"cl_khr_fp64", true}, {"cl_khr_int64_base_atomics", true}});
    clang.add({"-Xclang", std::string("-cl-ext=-all,") + core_extensions +
                              (answers["cl_khr_fp64"] ? ",+cl_khr_fp64,+__opencl_c_fp64" : "")});
    for (const auto &[name, present] : answers)
      if (present && name != "cl_khr_fp64") clang.add({"-D" + name});
    clang.add(options_.preprocessor_flags);
    Preprocess action;
    if (clang.run(action, options_, dependencies_)) return {{{}, std::move(action.text), {}}, action.findings.tested};
    return {{{}, {}, clang.error_location.text(true) + ": " + clang.error}, action.findings.tested};
  }

  std::vector<Expansion> explore(Answers answers, const Outcome &outcome) {
    const auto open =
        find_if(outcome.tested, [&](const std::string &name) { return !answers.count(name) && !is_settled(name); });
    if (open == outcome.tested.end()) return {outcome.expansion};
    const auto assuming = [&](bool present) {
      answers[*open] = present;
      return explore(answers, present == is_usual_extension(*open) ? outcome : preprocess(answers, true));
    };
    std::vector<Expansion> with = assuming(true), without = assuming(false);
    if (std::equal(with.begin(), with.end(), without.begin(), without.end(),
                   [](const Expansion &a, const Expansion &b) {
                     return a.extensions == b.extensions && a.text == b.text && a.problem == b.problem;
                   }))
      return without;
    for (Expansion &expansion : with) expansion.extensions.push_back(*open);
    append_range(with, without);
    return with;
  }

private:
  /// Whether -D or -U names it.
  bool is_settled(StringRef name) const {
    return any_of(options_.preprocessor_flags, [&](StringRef word) { return word.split('=').first.ends_with(name); });
  }

  const Invocation &checker_;
  const Options &options_;
  Dependencies &dependencies_;
  unsigned runs_ = 0;
};

} // namespace

bool is_usual_extension(StringRef name) { return name == "cl_khr_fp64" || name == "cl_khr_int64_base_atomics"; }

std::vector<Expansion> expand_opencl(const Invocation &checker, const Options &options, Dependencies &dependencies,
                                     size_t &main) {
  Explorer explorer(checker, options, dependencies);
  const std::vector<Expansion> all = explorer.explore({}, explorer.preprocess({}, true));
  const auto is_sound = [](const Expansion &expansion) { return expansion.problem.empty(); };
  auto chosen = find_if(all, [](const Expansion &one) { return all_of(one.extensions, is_usual_extension); });
  // A file may insist on an extension with #error.
  if (!is_sound(*chosen) && any_of(all, is_sound)) chosen = find_if(all, is_sound);
  main = chosen - all.begin();
  Explorer::Answers answers;
  for (const Expansion &earlier : make_range(all.begin(), chosen + 1))
    for (const std::string &name : earlier.extensions) answers[name] = is_contained(chosen->extensions, name);
  explorer.preprocess(answers, false);
  if (!is_sound(*chosen)) throw Failure("");
  return all;
}

} // namespace oclcc
