// The C of a module as text, for entries and for the .cl files that call it.
#pragma once

#include "targets/common/file_programs.hpp"
#include "targets/portable/portable.hpp"
#include "targets/portable/spelling.hpp"

namespace oclcc::portable {

/// Prints generated code, with the init kernel if it is needed.
std::string start_program(format::Program &program, SmallVector<Function *> roots, Spelling &spelling);

/// Notes what a device must have for the program of these roots.
void describe_needs(format::Variant &variant, ArrayRef<Function *> roots, const std::string &double_reason);

class TextBridge : public Bridge {
public:
  TextBridge(const device::Code &code, Module &module) : Bridge(portable::image), code_(code), module_(module) {}

  std::string start(format::Program &program, Shims shims) override;
  Binding binding() override;
  bool can_stop(const Shim &shim) const override { return has(shim, root::stops); }
  bool is_strict(Shims shims) const override;
  void describe(format::Variant &variant, size_t kernel, Shims reached, Shims all, Files files) const override;

private:
  SmallVector<Function *> functions_of(Shims shims) const;
  bool has(const Shim &shim, const char *attribute) const {
    return module_.getFunction(shim.name)->hasFnAttribute(attribute);
  }
  std::string call(const Shim &shim);

  const device::Code &code_;
  Module &module_;
  std::optional<Spelling> spelling_; ///< of the latest program
};

} // namespace oclcc::portable
