#include "frontend/invoke.hpp"

#include "support/lookups.hpp"
#include "support/system.hpp"

#include <clang/Lex/HeaderSearchOptions.h>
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

/// Notes each file that clang opens, or fails to.
class WatchedFiles : public vfs::ProxyFileSystem {
public:
  WatchedFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    look_for(path);
    directories_.insert(sys::path::parent_path(path.str()));
    return ProxyFileSystem::openFileForRead(path);
  }

  /// clang looks for no file in a directory that does not exist. Told that it does, clang shows us the file's name.
  ErrorOr<vfs::Status> status(const Twine &path) override {
    ErrorOr<vfs::Status> real = ProxyFileSystem::status(path);
    if (!real || !real->isDirectory()) asked_.push_back(path.str());
    if (real) return real;
    return vfs::Status(path, vfs::getNextVirtualUniqueID(), {}, 0, 0, 0, sys::fs::file_type::directory_file,
                       sys::fs::all_all);
  }

  /// Notes the files that clang asked about but did not open, as for __has_embed.
  void finish(const clang::HeaderSearchOptions &search) {
    for (const auto &entry : search.UserEntries) directories_.insert(entry.Path);
    for (const std::string &path : asked_)
      if (!directories_.contains(path) && !directories_.contains(path + "/")) look_for(path);
  }

private:
  std::vector<std::string> asked_;
  StringSet<> directories_;
};

} // namespace

bool is_c_header(const std::string &path, const Options &options) {
  Invocation clang;
  clang.path = "host-flags.c";
  clang.text = "";
  clang.quiet = true;
  clang.add({"-fsyntax-only", "-w", "-x", "c", "-isystem", resource("include"), "-include", path});
  for (size_t i = 0; i + 1 < options.preprocessor_flags.size(); i += 2)
    if (options.preprocessor_flags[i] != "-include") clang.add(ArrayRef(options.preprocessor_flags).slice(i, 2));
  Dependencies files;
  clang::SyntaxOnlyAction action;
  return clang.run(action, Options(), files) || files.empty();
}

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

  quiet |= options.scan;
  const auto compiler = make_compiler(std::move(parsed), quiet ? new FirstError(*this) : nullptr);
  compiler->setVerboseOutputStream(nulls());
  const auto headers = std::make_shared<Headers>(options.depfile.system_headers);
  compiler->addDependencyCollector(headers);
  const auto files = makeIntrusiveRefCnt<WatchedFiles>();
  use_file_system(*compiler, files);
  clang::PreprocessOnlyAction scanner;
  const bool is_cut_short = options.scan && !action.usesPreprocessorOnly();
  const bool succeeded = compiler->ExecuteAction(is_cut_short ? scanner : action) && !is_cut_short;
  files->finish(compiler->getHeaderSearchOpts());
  for (const std::string &header : headers->getDependencies())
    if (sys::fs::exists(header) &&
        (options.depfile.system_headers || !StringRef(header).starts_with(OCLCC_CLANG_RESOURCES)))
      dependencies.insert(header);
  return succeeded;
}

} // namespace oclcc
