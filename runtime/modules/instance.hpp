// A module on one device: the driver's programs, and the device's copy of the variables. Not thread-safe.
#pragma once

#include "modules/host_copies.hpp"
#include "modules/images.hpp"
#include "modules/state_buffer.hpp"

namespace oclkit::core {

class Instance {
public:
  static constexpr std::uint32_t no_slot = ~0U;

  Instance(std::shared_ptr<LoadedModule> module, std::shared_ptr<Context> context, bool needs_cl_kernel);
  Instance(const Instance &) = delete;
  Instance &operator=(const Instance &) = delete;
  ~Instance() { module_->retire_variables(variables_); }

  const std::shared_ptr<LoadedModule> &module() const { return module_; }
  const Context &context() const { return *context_; }
  const ImageChooser &images() const { return images_; }
  LoadedModule::Variables &variables() { return variables_; }
  HostCopies &host_copies() { return host_copies_; }

  /// Chooses, and says so in the log.
  const format::Variant &variant_of(const format::Kernel &kernel) const;

  /// These are made on first use.
  cl_program program(std::uint32_t slot);
  const std::shared_ptr<StateBuffer> &state(const format::Image &image, std::uint32_t slot = no_slot);

  /// An error names the device's limit that the kernel exceeds, if any.
  Handle<cl_kernel> create_kernel(const format::Kernel &kernel, const format::Variant &variant,
                                  const std::string &symbol);
  Handle<cl_kernel> create_kernel(std::uint32_t slot, const std::string &symbol);

private:
  std::shared_ptr<LoadedModule> module_;
  std::shared_ptr<Context> context_;
  ImageChooser images_;
  std::vector<Handle<cl_program>> programs_;
  std::map<format::Image, std::shared_ptr<StateBuffer>> states_;
  LoadedModule::Variables variables_;
  HostCopies host_copies_{*module_};
};

} // namespace oclkit::core
