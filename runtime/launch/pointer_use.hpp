// The part of a launch that only kernels with pointers in their data have: it checks the pointers that the host gave,
// fixes the buffers whose addresses the kernel stores, and refuses what the driver cannot do soundly.
#pragma once

#include "launch/launcher.hpp"
#include "memory/storage.hpp"

#include <optional>

namespace oclkit::core {

/// The buffers whose address a kernel may have stored, although it could not be fixed.
class LooseAddresses {
public:
  void add(Storage &storage, std::string story);
  /// The story of one that is alive and is not among the arguments; else empty.
  std::string find_other(const std::vector<BoundArgument> &arguments);

private:
  std::map<const Storage *, std::pair<std::weak_ptr<Storage>, std::string>> entries_;
  std::size_t next_sweep_ = 64;
};

/// What one module on one queue has been told of addresses.
struct ModuleAddresses {
  /// An export that holds pointers, as the host last set it.
  struct Setting {
    SharedLayout layout;
    std::string value;
    std::optional<std::uint64_t> checked_at; ///< a generation of the AddressTable
    std::vector<const Storage *> targets;    ///< of its pointers then
  };
  std::map<const format::Export *, Setting> settings;
  std::map<format::Image, const void *> tables; ///< what each image's format::Module::address_table holds

  void note_setting(const format::Export &variable, const void *value);
};

class PointerUse {
public:
  /// Null for a kernel that needs none. It lets the launcher's executor reach the queue's buffers.
  static std::unique_ptr<PointerUse> of(PooledQueue &queue, Instance &instance, Launcher &launcher,
                                        const format::Variant &variant);

  /// Call it between the check and the run, and hold the queue's AddressTable until the launch has been enqueued.
  void prepare(ModuleAddresses &module, LooseAddresses &loose);

private:
  PointerUse(PooledQueue &queue, Instance &instance, Launcher &launcher, const format::Variant &variant);
  void check_arguments();
  void check_exports(ModuleAddresses &module);
  void check_accesses();
  void check_driver(LooseAddresses &loose) const;
  void fix_stored_addresses(LooseAddresses &loose) const;
  void update_table(ModuleAddresses &module) const;
  [[noreturn]] void refuse(const std::string &problem, cl_int code) const;
  [[noreturn]] void refuse(const format::Export &variable, const std::string &problem) const;

  PooledQueue &queue_;
  Instance &instance_;
  Launcher &launcher_;
  const format::Kernel &kernel_;
  const format::Image &image_;
  const bool has_table_;
  std::vector<SharedLayout> layouts_; ///< by argument
  LaunchRoots roots_;
  std::vector<format::Parameter> variables_; ///< the exports that the kernel uses, described as if they were arguments
  std::string zeros_;                        ///< the value of an export that has not been set
  KnownPointers known_;
  BoundsCheck member_bounds_;
};

} // namespace oclkit::core
