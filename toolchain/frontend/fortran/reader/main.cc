// usage: fortran-reader [--analyse | --lines | --tree] OPTION... FILE
//
// Reads a file with flang's own parser, given the options of `flang -fc1`, and prints a Source for oclcc.
// With --analyse it also runs flang's semantics, shows the diagnostics, and writes .mod files in the working directory.
// With --lines or --tree it prints a Tree.
#include "frontend/fortran/reader/symbols.hpp"
#include "frontend/fortran/reader/tree.hpp"

#include <flang/Parser/parse-tree-visitor.h>
#include <llvm/Support/FileSystem.h>

namespace oclcc::fortran {
namespace {

/// These are the macros that flang's driver adds to those of its preprocessor.
void predefine_macros(parser::Options &options, bool is_for_arm) {
  options.predefinitions = {{"__flang__", "1"},
                            {"__linux__", "1"},
                            {"__flang_major__", std::to_string(LLVM_VERSION_MAJOR)},
                            {"__flang_minor__", std::to_string(LLVM_VERSION_MINOR)},
                            {"__flang_patchlevel__", std::to_string(LLVM_VERSION_PATCH)}};
  for (const char *name : is_for_arm ? std::array{"__aarch64__", "__aarch64"} : std::array{"__x86_64__", "__x86_64"})
    options.predefinitions.emplace_back(name, "1");
}

Request read_request(llvm::ArrayRef<const char *> words) {
  Request request;
  request.path = words.back();
  const auto has = [&](StringRef flag) { return llvm::is_contained(words, flag); };
  request.analyses = has("--analyse");
  request.hides_warnings = has("-w");
  request.fails_on_warnings = has("-Werror");
  if (has("-fdefault-real-8"))
    request.kinds.set_defaultRealKind(8).set_doublePrecisionKind(has("-fdefault-double-8") ? 8 : 16);
  if (has("-fdefault-integer-8"))
    request.kinds.set_defaultIntegerKind(8).set_sizeIntegerKind(8).set_defaultLogicalKind(8);

  parser::Options &options = request.options;
  options.isFixedForm = has("-ffixed-form");
  options.features.Enable(LanguageFeature::BackslashEscapes, has("-fbackslash"));
  options.features.Enable(LanguageFeature::ImplicitNoneTypeAlways, has("-fimplicit-none"));
  options.searchDirectories = {".", FLANG_MODULES};
  options.intrinsicModuleDirectories = {FLANG_MODULES};
  if (has("-cpp")) predefine_macros(options, has("--arm"));
  for (StringRef word : words.drop_back())
    if (word.consume_front("-I"))
      options.searchDirectories.push_back(word.str());
    else if (word.consume_front("-D"))
      options.predefinitions.emplace_back(word.split('=').first.str(),
                                          word.contains('=') ? word.split('=').second.str() : "1");
    else if (word.consume_front("-U"))
      options.predefinitions.emplace_back(word.str(), std::nullopt);
    else if (int columns = 0; word.consume_front("-ffixed-line-length="))
      options.fixedFormColumns = llvm::to_integer(word, columns) && columns > 0 ? columns : 1000000;
  return request;
}

/// The parser never sees these directives, since it would refuse a file for one that no kernel reaches.
void find_sentinels(const Request &request, Source &source) {
  parser::Options options = request.options;
  options.features.Enable(LanguageFeature::OpenMP);
  options.features.Enable(LanguageFeature::OpenACC);
  const Prescanned input(request.path, options);
  input.for_each_line(source.files, [](SourceFile &file, std::uint32_t line, StringRef text) {
    if (!text.starts_with("!$omp") && !text.starts_with("!$acc")) return;
    // The prescanner may keep the sentinel of a continuation line, and the zero that marks a first line in fixed form.
    llvm::SmallVector<StringRef> parts;
    text.substr(5).ltrim('0').split(parts, text.take_front(5));
    file.sentinels.push_back({line, text.substr(2, 3).str(), StringRef(llvm::join(parts, " ")).lower()});
  });
}

void find_files(Prescanned &input, Source &source) {
  for (const std::string &path : input.paths())
    if (path != source.files.front().path) source.files.push_back({path, {}, {}});
  input.for_each_line(source.files, [](SourceFile &file, std::uint32_t line, StringRef text) {
    if (!text.starts_with("!")) file.statement_lines.push_back(line);
  });
  // The prescanner has no other way to tell which name it looked for in vain.
  for (const parser::Message &message : input.parsing.messages().messages()) {
    const std::string text = message.ToString();
    if (StringRef name = StringRef(text).split("Source file '").second; name.consume_back("' was not found"))
      source.missing_includes.push_back(name.str());
  }
}

/// Walks the parse tree for the modules that it defines and uses, and for the first mention of each symbol.
struct NameFinder {
  template <class Node> bool Pre(const Node &) { return true; }
  template <class Node> void Post(const Node &) {}

  void Post(const parser::Name &name) {
    if (name.symbol) mentions.emplace(&name.symbol->GetUltimate(), &name);
  }

  void Post(const parser::ModuleStmt &statement) {
    source.modules.push_back({statement.v.ToString(), input.location_of(statement.v)});
  }

  void Post(const parser::SubmoduleStmt &statement) {
    const auto &[ancestor, parent] = std::get<parser::ParentIdentifier>(statement.t).t;
    source.modules.push_back({ancestor.ToString() + "-" + std::get<parser::Name>(statement.t).ToString(), {}});
    use(ancestor.ToString(), ancestor);
    if (parent) use(ancestor.ToString() + "-" + parent->ToString(), *parent);
  }

  void Post(const parser::UseStmt &statement) {
    const std::string name = statement.moduleName.ToString();
    if (statement.nature ? statement.nature != parser::UseStmt::ModuleNature::Intrinsic
                         : !llvm::sys::fs::exists(FLANG_MODULES "/" + name + ".mod"))
      use(name, statement.moduleName);
  }

  void use(const std::string &module, const parser::Name &name) {
    if (llvm::any_of(source.modules, [&](const DefinedModule &own) { return own.name == module; })) return;
    source.used_modules.push_back(module);
    all_resolved &= name.symbol != nullptr;
  }

  const Prescanned &input;
  Source &source;
  std::map<const semantics::Symbol *, const parser::Name *> mentions{};
  bool all_resolved = true;
};

/// A build must compile a broken module before its users, or it would show their errors and not the cause.
void guess_modules(const Prescanned &input, Source &source) {
  for (StringRef line : llvm::split(input.text, '\n'))
    if (line = line.trim(); line.consume_front("module") && llvm::all_of(line.trim(), parser::IsLegalInIdentifier))
      source.modules.push_back({line.trim().str(), {}});
}

/// Shows messages as flang's driver does. Returns whether the compile may go on.
bool report(parser::Messages &messages, const char *failure, const Request &request, const Prescanned &input) {
  if (request.hides_warnings) messages.messages().remove_if([](const auto &message) { return !message.IsFatal(); });
  const bool fails = messages.AnyFatalError() || (request.fails_on_warnings && !messages.empty());
  if (fails) llvm::errs() << "error: " << failure << " " << request.path << "\n";
  messages.ResolveProvenances(input.cooked);
  messages.Emit(llvm::errs(), input.cooked);
  return !fails;
}

void analyse(parser::Program &program, const Request &request, Prescanned &input, Source &source) {
  Analysis analysis(request, input);
  semantics::SemanticsContext &context = analysis.context;
  source.is_valid = report(context.messages(), "Semantic errors in", request, input);
  NameFinder finder{input, source};
  parser::Walk(std::as_const(program), finder);
  // After a mistake in the labels, flang resolves no name, and has only the scope of its own modules.
  source.lacks_module = !source.is_valid && !finder.all_resolved && context.globalScope().children().size() > 1;
  if (!source.is_valid) return;
  for (const std::string &path : input.paths())
    if (StringRef(path).ends_with(".mod") && !StringRef(path).starts_with(FLANG_MODULES "/"))
      source.module_files.push_back(path);
  const auto locate = [&](const semantics::Symbol &symbol) {
    const auto found = finder.mentions.find(&symbol);
    return found == finder.mentions.end() ? oclkit::format::Location() : input.location_of(*found->second);
  };
  describe_scope(context.globalScope(), locate, source);
}

Source read_source(const Request &request) {
  Source source;
  source.files.push_back({request.path, {}, {}});
  Prescanned input(request.path, request.options);
  find_files(input, source);
  find_sentinels(request, source);
  parser::Parsing &parsing = input.parsing;
  const bool is_scanned = !parsing.messages().AnyFatalError();
  if (is_scanned) input.parse();
  if (!report(parsing.messages(), is_scanned ? "Could not parse" : "Could not scan", request, input)) {
    guess_modules(input, source);
  } else if (request.analyses) {
    analyse(*parsing.parseTree(), request, input, source);
  } else {
    NameFinder finder{input, source};
    parser::Walk(std::as_const(*parsing.parseTree()), finder);
  }
  return source;
}

} // namespace
} // namespace oclcc::fortran

int main(int count, const char **words) {
  using namespace oclcc::fortran;
  if (count < 2) return 2;
  const Request request = read_request({words + 1, words + count});
  const StringRef mode = words[1];
  llvm::outs() << (mode == "--lines" || mode == "--tree" ? encode(read_tree(request, mode == "--lines"))
                                                         : encode(read_source(request)));
}
