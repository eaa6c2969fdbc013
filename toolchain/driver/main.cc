#include "driver/commands.hpp"
#include "driver/inputs.hpp"
#include "driver/stand_in.hpp"
#include "support/interrupts.hpp"
#include "support/lookups.hpp"
#include "support/system.hpp"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>

namespace oclcc {
namespace {

int dispatch(const CommandLine &options) {
  set_warnings(options.warnings);
  if (options.action == Action::help || options.action == Action::version) {
    outs() << (options.action == Action::help ? usage(options) : producer() + "\n");
    return 0;
  }
  if (options.inputs.empty()) fail("no input files; see oclcc --help");
  if (options.scan) return scan_command(options);
  if (options.action == Action::inspect)
    for (const std::string &path : options.inputs) check_is_compiled(path, false);
  switch (options.action) {
  case Action::compile: return compile_command(options);
  case Action::emit: return emit_command(options);
  case Action::run: return run_command(options);
  case Action::inspect: return inspect_command(options);
  default: return link_command(options);
  }
}

/// Takes out the argument by which the runtime names its temporary directory.
std::string take_callers_directory(std::vector<const char *> &arguments) {
  std::string directory;
  erase_if(arguments, [&](StringRef word) { return word.consume_front("--caller=") && (directory = word, true); });
  return directory;
}

} // namespace
} // namespace oclcc

int main(int argc, char **argv) {
  const std::vector<int> signals = oclcc::heeded_signals();
  const llvm::InitLLVM llvm(argc, argv);
  llvm::setBugReportMsg("oclcc has crashed. Please report it to OclKit, with the input and the lines below.\n");
  int status = 1;
  std::vector<const char *> arguments(argv + 1, argv + argc);
  oclcc::run_until_interrupted(signals, oclcc::take_callers_directory(arguments), [&] {
    try {
      llvm::StringRef first = arguments.empty() ? "" : arguments[0];
      status = first.consume_front("--stand-in=")
                   ? oclcc::stand_in(llvm::ArrayRef(arguments).drop_front(),
                                     first == "c++"       ? oclcc::format::Language::cxx
                                     : first == "fortran" ? oclcc::format::Language::fortran
                                                          : oclcc::format::Language::c)
                   : oclcc::dispatch(oclcc::read_arguments(arguments));
    } catch (const oclcc::Failure &failure) {
      llvm::errs() << failure.what();
    } catch (const std::exception &error) {
      llvm::errs() << "oclcc: error: " << error.what() << "\n";
    }
    // Also after a failure, whose cause may be an @file that the build has yet to make again.
    if (llvm::is_contained(arguments, llvm::StringRef("--scan"))) llvm::outs() << oclcc::lookups_text();
  });
  return status;
}
