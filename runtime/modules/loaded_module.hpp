// A module in this process: its manifest, its images and its machine code.
#pragma once

#include "format/abi.h"
#include "format/module.hpp"
#include "modules/shared_object.hpp"

#include <memory>
#include <mutex>
#include <shared_mutex>

namespace oclkit::core {

class LoadedModule {
public:
  /// The same object for all who name `module`, for its variables exist only once.
  static std::shared_ptr<LoadedModule> embedded(const oclkit_module &module);
  /// From the contents of a shared module or a linked object. `origin` names it in messages.
  static std::shared_ptr<LoadedModule> from_file(std::string bytes, const std::string &origin);
  /// From a bare record, with no machine code.
  static std::shared_ptr<LoadedModule> from_record(std::string bytes, const std::string &origin);

  const format::Module &manifest() const { return manifest_; }
  std::string_view blob(std::uint32_t position) const { return blobs_[position]; }
  const std::string &origin() const { return origin_; }
  /// Throws an Error that lists the kernels if there is none of that name.
  std::size_t find_kernel(const std::string &name) const;
  const format::Export &find_export(const std::string &name) const;

  /// Why `machine_code` cannot be had on any device; empty if it can.
  const std::string &machine_code_problem() const { return machine_code_problem_; }
  /// Loads it on first use.
  const oclkit_module &machine_code();

  /// oclkit_module::host_variables of an embedded module whose manifest lists some; else null.
  const void *const *host_variables() const { return host_variables_; }

  /// One device's values of the machine code's variables, while another device's are in place.
  using Variables = std::string;
  /// Puts `mine` in place. They stay there while the lock is held.
  std::shared_lock<std::shared_mutex> use_variables(Variables &mine);
  /// Call before `mine` is destroyed. Frees what the device's kernels hold of the heap.
  void retire_variables(Variables &mine);

  /// OpenCL C that the driver compiles at run time, not oclcc's output. It has no images to choose among.
  bool plain_opencl = false;
  /// See DriverSource.
  bool self_contained = true;

private:
  void read(const format::Record &record);
  void adopt(const oclkit_module &code);

  std::string origin_, bytes_, machine_code_problem_;
  format::Module manifest_;
  std::vector<std::string_view> blobs_;
  std::mutex loading_;
  std::shared_mutex variables_mutex_;
  std::unique_ptr<SharedObject> library_;
  const oclkit_module *code_ = nullptr;
  std::uint32_t version_ = 0;
  void (*release_)() = nullptr;
  const void *const *host_variables_ = nullptr;
  Variables initial_;
  Variables *in_place_ = nullptr; ///< null while the initial values are
};

} // namespace oclkit::core
