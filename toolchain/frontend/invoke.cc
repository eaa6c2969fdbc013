#include "frontend/invoke.hpp"

#include <clang/Lex/PreprocessorOptions.h>

namespace oclcc {
namespace {

class FirstError : public clang::DiagnosticConsumer {
public:
  explicit FirstError(Invocation &invocation) : invocation_(invocation) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) override {
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    if (level < clang::DiagnosticsEngine::Error || !invocation_.error.empty()) return;
    SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    invocation_.error = text.str();
    if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return;
    // An #error in immintrin.h is best shown at the user's #include.
    const clang::SourceManager &sources = diagnostic.getSourceManager();
    clang::SourceLocation where = sources.getExpansionLoc(diagnostic.getLocation());
    if (sources.isInSystemHeader(where))
      invocation_.error = (sys::path::filename(sources.getFilename(where)) + ": " + text).str();
    while (where.isValid() && sources.isInSystemHeader(where)) where = sources.getIncludeLoc(sources.getFileID(where));
    invocation_.error_location = locate(sources, where);
  }

private:
  Invocation &invocation_;
};

class Headers : public clang::DependencyCollector {
public:
  explicit Headers(bool system) : system_(system) {}
  bool needSystemDependencies() override { return system_; }

private:
  bool system_;
};

} // namespace

format::Location locate(const clang::SourceManager &sources, clang::SourceLocation where) {
  const clang::PresumedLoc presumed = sources.getPresumedLoc(where);
  if (presumed.isInvalid()) return {};
  return {presumed.getFilename(), presumed.getLine(), presumed.getColumn()};
}

bool Invocation::run(clang::FrontendAction &action, const Options &options, Dependencies &dependencies) {
  std::vector<const char *> words{OCLCC_CLANG,
                                  "-resource-dir",
                                  OCLCC_CLANG_RESOURCES,
                                  "-Wno-unknown-warning-option",
                                  "-Wno-unused-command-line-argument",
                                  "-Wno-ignored-optimization-argument"};
  for (const std::string &flag : flags) words.push_back(flag.c_str());
  append_range(words, std::array{"--", path.c_str()});

  DriverDiagnostics driver;
  driver.printer.setPrefix("oclcc");
  driver.engine->setSeverityForGroup(clang::diag::Flavor::WarningOrError, "unused-command-line-argument",
                                     clang::diag::Severity::Ignored);
  clang::CreateInvocationOptions how;
  how.Diags = driver.engine;
  std::shared_ptr<clang::CompilerInvocation> parsed = clang::createInvocation(words, how);
  if (!parsed || how.Diags->hasErrorOccurred()) throw Failure("");
  parsed->getFrontendOpts().DisableFree = false;
  if (text) parsed->getPreprocessorOpts().addRemappedFile(path, MemoryBuffer::getMemBufferCopy(*text, path).release());

  const auto compiler = make_compiler(std::move(parsed), quiet ? new FirstError(*this) : nullptr);
  compiler->setVerboseOutputStream(nulls());
  const auto headers = std::make_shared<Headers>(options.depfile.system_headers);
  compiler->addDependencyCollector(headers);
  const bool succeeded = compiler->ExecuteAction(action);
  for (const std::string &header : headers->getDependencies())
    if (sys::fs::exists(header) &&
        (options.depfile.system_headers || !StringRef(header).starts_with(OCLCC_CLANG_RESOURCES)))
      dependencies.insert(header);
  return succeeded;
}

} // namespace oclcc
