#include "support/host.hpp"

#include "support/diagnostics.hpp"
#include "support/system.hpp"

namespace oclcc {
namespace {

Triple &chosen_host() {
  static Triple triple(sys::getProcessTriple());
  return triple;
}

/// As Debian has it in the names of directories and tools.
std::string short_name() { return (host().getArchName() + "-linux-gnu").str(); }

} // namespace

const Triple &host() { return chosen_host(); }
bool is_cross_compiling() { return host().getArch() != Triple(sys::getProcessTriple()).getArch(); }

void choose_host(StringRef triple) {
  const Triple wanted(Triple::normalize(triple)), own(sys::getProcessTriple());
  if (!is_contained({own.getArch(), Triple::aarch64}, wanted.getArch()) || !wanted.isOSLinux() ||
      wanted.getEnvironment() != Triple::GNU)
    fail("--target takes aarch64-linux-gnu, or this machine's own triple, not " + in_quotes(triple));
  chosen_host() = wanted.getArch() == own.getArch() ? own : Triple("aarch64-unknown-linux-gnu");
}

std::string host_library(const Twine &name) {
  if (!is_cross_compiling()) return resource(name);
  if (!sys::fs::exists(resource(short_name())))
    fail("this toolkit has no libraries for " + short_name() + "; install g++-" + short_name() +
         ", and build it again");
  return resource(short_name() + "/" + name);
}

std::string host_linker() { return is_cross_compiling() ? short_name() + "-gcc" : "cc"; }

} // namespace oclcc
