#pragma once

#include "targets/common/file_programs.hpp"
#include "targets/portable/spelling.hpp"
#include "targets/target.hpp"

namespace oclcc::portable {

constexpr const char *image = "portable";

std::shared_ptr<Target> create();

/// Makes each variant that computes with `float` need subnormal numbers, unless its arithmetic is relaxed.
void note_denormals(Link &link, const device::Code &code);

/// Prints generated code, with the init kernel if it is needed.
std::string start_program(format::Program &program, SmallVector<Function *> roots, Spelling &spelling);

/// Notes what a device must have for the program of these roots.
void describe_needs(format::Variant &variant, ArrayRef<Function *> roots, const std::string &double_reason);

class TextBridge : public Bridge {
public:
  TextBridge(const device::Code &code, Module &module)
      : Bridge(portable::image, "__global uchar *", "oclkit_state"), code_(code), module_(module) {}

  std::string start(format::Program &program, Shims shims) override;
  std::string call(const Shim &shim) override;
  bool needs_hidden(const Shim &shim) const override { return has(shim, root::state); }
  bool can_stop(const Shim &shim) const override { return has(shim, root::stops); }
  bool is_strict(Shims shims) const override;
  void describe(format::Variant &variant, size_t kernel, Shims reached, Shims all, Files files) const override;

private:
  SmallVector<Function *> functions_of(Shims shims) const;
  bool has(const Shim &shim, const char *attribute) const {
    return module_.getFunction(shim.name)->hasFnAttribute(attribute);
  }

  const device::Code &code_;
  Module &module_;
  std::optional<Spelling> spelling_; ///< of the latest program
};

} // namespace oclcc::portable
