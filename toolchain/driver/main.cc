#include "driver/commands.hpp"
#include "support/system.hpp"

#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/thread.h>

namespace oclcc {
namespace {

int dispatch(const Options &options) {
  set_warnings(options.warnings);
  if (options.action == Action::help || options.action == Action::version) {
    outs() << (options.action == Action::help ? usage : producer() + "\n");
    return 0;
  }
  if (options.inputs.empty()) fail("no input files; see oclcc --help");
  switch (options.action) {
  case Action::compile: return compile_command(options);
  case Action::emit: return emit_command(options);
  case Action::run: return run_command(options);
  case Action::inspect: return inspect_command(options);
  default: return link_command(options);
  }
}

} // namespace
} // namespace oclcc

int main(int argc, char **argv) {
  const llvm::InitLLVM llvm(argc, argv);
  llvm::setBugReportMsg("oclcc has crashed. Please report it to OclKit, with the input and the lines below.\n");
  int status = 1;
  // Parsing and some of LLVM's passes recurse as deep as the user's code nests.
  llvm::thread(std::optional<unsigned>(256 << 20), [&] {
    try {
      status = oclcc::dispatch(oclcc::parse_options({argv + 1, argv + argc}));
    } catch (const oclcc::Failure &failure) {
      llvm::errs() << failure.what();
    } catch (const std::exception &error) {
      llvm::errs() << "oclcc: error: " << error.what() << "\n";
    }
  }).join();
  return status;
}
