// A target makes one image of a module. Each has a folder here, and a line in driver/targets.cc.
#pragma once

#include "support/option_reader.hpp"
#include "targets/device/device.hpp"

namespace oclcc {

/// The code that the targets of one link work on.
struct Build {
  Link &link;
  /// What becomes the module's ELF file. It is empty unless the target of the host's side puts its code here.
  std::unique_ptr<Module> host;
  /// The tables of that code, as format/abi.h lays them out.
  GlobalVariable *kernels = nullptr, *variables = nullptr;
  /// The lowered IR for the targets of the neutral side. Each works on a copy of its module.
  std::optional<device::Code> device = {};
};

/// One object serves one command line, and keeps the options that are its own.
class Target {
public:
  /// `usage` has the lines of --help for those options.
  explicit Target(ImageInfo kind, StringRef usage = "") : kind(std::move(kind)), usage(usage) {}
  virtual ~Target() = default;

  /// Returns false if the reader's word is not one of its options.
  virtual bool parse_option(OptionReader &) { return false; }

  /// Why the image cannot hold a kernel, whatever its code is; else empty.
  virtual std::string refuse_kernel(const Link &, const format::Kernel &) { return ""; }
  /// On the neutral side: why the image cannot hold the kernel that has these lowered roots; else empty. OpenCL C
  /// that calls no C has no roots.
  virtual std::string refuse_code(ArrayRef<Function *>) const { return ""; }

  /// Runs its own passes, and adds its code and its variants for the kernels that it has not lost. There is at least
  /// one.
  virtual void build(Build &build) = 0;

  /// What --inspect says of a variant's code.
  virtual std::string describe(const format::Variant &variant, const format::Module &module,
                               const format::Record &record) const = 0;

  const ImageInfo kind;
  const StringRef usage;
};

/// In the order of Options::images.
using Targets = std::vector<std::shared_ptr<Target>>;

/// Builds every image. Returns the host code, which has the module's record and descriptor in it.
std::unique_ptr<Module> build_module(Link &link, const Targets &targets, LLVMContext &context, const std::string &name);

} // namespace oclcc
