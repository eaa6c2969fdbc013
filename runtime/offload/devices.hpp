// The devices that directives name by number, and the programs whose regions run there.
#pragma once

#include "format/offload.hpp"
#include "offload/table.hpp"

namespace oclkit::offload {

/// Whether OMP_TARGET_OFFLOAD or ACC_DEVICE_TYPE leaves everything to the host.
bool is_disabled();
/// This is also the host's number.
int device_count();
bool devices_are_accelerators();
/// What the default is until the program sets one.
int first_default_device();

/// The device that a construct means, where -1 is the default. Nothing for the host, which takes the program's word:
/// with no device, the default is an error.
std::optional<int> device_for(std::int64_t given);
/// What OMP_NUM_TEAMS or the program has set; or 0.
std::int64_t default_teams();

/// Opens the device at the first call. Throws if there is no such device.
Table &table_of(int device);
std::vector<Table *> open_tables();
/// Waits for the launches that nothing has waited for.
void finish_busy_devices();
/// Says that a launch has been left in a device's queue.
void note_busy();

/// A program or a shared library.
struct LinkedProgram {
  const format::offload::Program &description;
  Module module;
  std::vector<Kernel> kernels;
};
struct LinkedRegion {
  const format::offload::Region *description;
  const LinkedProgram *program;
};

/// It may be called before `main`, and does little.
void add_program(const format::offload::Program &program);
LinkedRegion find_region(const void *id);

} // namespace oclkit::offload
