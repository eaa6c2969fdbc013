// oclkit-run MODULE.so: what `oclcc --run` starts, in a process that has no LLVM of ours.
#include <oclkit/oclkit.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

int report(const std::exception &error, int status) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", error.what());
  return status;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 2) {
    std::fputs("usage: oclkit-run MODULE.so\n", stderr);
    return 2;
  }
  // Asking PoCL for a binary makes it compile everything again, for a program that is seldom run twice.
  setenv("OCLKIT_CACHE", "read-only", 0);
  try {
    const oclkit::Module module(argv[1]);
    const oclkit::Device device;
    module.launch(device, "main", {});
    device.finish();
    throw oclkit::Error("main ended without an exit status on " + device.name());
  } catch (const oclkit::Fault &fault) {
    using Kind = oclkit::Fault::Kind;
    constexpr int aborted = 134; // as a shell reports SIGABRT
    if (fault.kind() == Kind::exit) return fault.status();
    return report(fault, fault.kind() == Kind::abort || fault.kind() == Kind::assertion ? aborted : 1);
  } catch (const std::exception &error) {
    return report(error, 1);
  }
}
