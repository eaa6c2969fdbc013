// Device code, and launches by name.
#pragma once

#include <oclkit/argument.hpp>
#include <oclkit/range.hpp>
#include <oclkit/source.hpp>

struct oclkit_module;

namespace oclkit {

namespace core {
class LoadedModule;
}

/// One kernel of a module, for any device. Arguments are checked against its signature at each launch.
class Kernel {
public:
  const std::string &name() const;
  /// The name of the image that runs on `device`, as OCLKIT_IMAGE takes it. Throws the reasons if none can.
  std::string image(const Device &device) const;

  /// Asynchronous, unless a reduction goes to host memory. For an entry with no index, the range is `{}`.
  template <class... Passed> void operator()(const Target &target, const Range &range, Passed &&...arguments) const {
    const Argument list[] = {make_argument(std::forward<Passed>(arguments))..., {}};
    launch(target, range, list, sizeof...(Passed));
  }
  void launch(const Target &target, const Range &range, const Argument *arguments, std::size_t count) const;

private:
  friend class Module;
  friend core::Access;
  Kernel(std::shared_ptr<core::LoadedModule> module, std::size_t position)
      : module_(std::move(module)), position_(position) {}

  std::shared_ptr<core::LoadedModule> module_;
  std::size_t position_;
};

/// Linked device code. Copies share it, and its Kernels keep it alive.
class Module {
public:
  /// One that is linked into the program, as `oclkit_module_NAME`.
  explicit Module(const oclkit_module &embedded);
  /// Loads the output of `oclcc -shared`. Later changes to the file do not affect it.
  explicit Module(const std::string &path);
  /// Compiles and links for `device`, or takes the result from the cache. `flags` are oclcc's.
  /// OpenCL C alone goes to the driver, and needs no oclcc.
  static Module compile(const Device &device, const std::vector<Source> &sources,
                        const std::vector<std::string> &flags = {});

  Module(const Module &) = default;
  Module &operator=(const Module &) = default;

  const std::string &name() const;
  std::vector<std::string> kernel_names() const;
  Kernel kernel(const std::string &name) const;

  template <class... Passed>
  void launch(const Target &target, const std::string &name, const Range &range, Passed &&...arguments) const {
    kernel(name)(target, range, std::forward<Passed>(arguments)...);
  }

  /// Sets the device's copy of an exported variable, in order with the launches. It does not wait.
  template <class Type> void set(const Device &device, const std::string &name, const Type &value) const {
    set_variable(device, name, make_argument(value));
  }
  /// Waits, and reads it.
  template <class Type> void get(const Device &device, const std::string &name, Type &value) const {
    get_variable(device, name, make_argument(value));
  }
  template <class Type> Type get(const Device &device, const std::string &name) const {
    Type value{};
    get(device, name, value);
    return value;
  }
  /// Gives an exported variable of Fortran, which is or has allocatables or pointers, the data that is in a buffer.
  /// An allocatable or a pointer array takes its lower bounds too.
  void associate(const Device &device, const std::string &name, const RawBuffer &buffer,
                 const std::vector<std::int64_t> &lower = {}) const;
  void set_variable(const Device &device, const std::string &name, const Argument &value) const;
  void get_variable(const Device &device, const std::string &name, const Argument &result) const;

private:
  friend core::Access;
  explicit Module(std::shared_ptr<core::LoadedModule> module) : module_(std::move(module)) {}
  std::shared_ptr<core::LoadedModule> module_;
};

} // namespace oclkit
