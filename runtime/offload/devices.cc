#include "offload/devices.hpp"

#include "devices/choose.hpp"
#include "launch/session.hpp"
#include "offload/host_runtime.hpp"
#include "process/settings.hpp"

#include <atomic>
#include <cstring>
#include <list>
#include <strings.h>
#include <unordered_map>

namespace oclkit::offload {
namespace {

struct Numbering {
  std::vector<const core::DeviceInfo *> devices;
  std::string problem; ///< why there are none

  Numbering() {
    try {
      if (!is_disabled()) devices = core::best_devices();
    } catch (const Error &error) {
      problem = error.what();
    }
  }
};

const Numbering &numbering() {
  static const auto *const known = new Numbering;
  return *known;
}

/// Device numbers and mapped memory belong to the process, by OpenMP's rules. It is never destroyed, since static
/// destructors may unmap data.
struct Registry {
  struct Open {
    Table table;
    std::size_t programs = 0; ///< whose variables it has
  };

  std::mutex mutex;
  std::vector<const format::offload::Program *> waiting;
  std::list<LinkedProgram> programs;
  std::unordered_map<const void *, LinkedRegion> regions;
  std::map<int, std::unique_ptr<Open>> open;

  void load_programs() {
    for (; !waiting.empty(); waiting.pop_back()) {
      const format::offload::Program &added = *waiting.back();
      LinkedProgram &program = programs.emplace_back(LinkedProgram{added, Module(*added.module), {}});
      for (const std::string &name : program.module.kernel_names())
        program.kernels.push_back(program.module.kernel(name));
      for (const auto *region = added.regions; region != added.regions + added.region_count; ++region)
        regions[region->id] = {region, &program};
    }
  }
};

/// The launches that have been left in queues, and how many of those are known to have ended.
std::atomic<std::uint64_t> queued = 0, finished = 0;

Registry &registry() {
  static auto *const known = new Registry;
  return *known;
}

void add_variables(Table &table, const LinkedProgram &program) {
  const std::lock_guard lock(table.mutex);
  if (const core::DeviceInfo &device = core::Access::session(table.device)->device();
      program.description.shares_memory && !device.runs_machine_code())
    throw Error("the program has 'requires unified_shared_memory', but " + device.name +
                " does not share the host's memory; map the data instead, or set OCLKIT_DEVICE=cpu");
  if (program.description.shares_memory) table.share_memory();
  for (std::int64_t nth = 0; nth < program.description.variable_count; ++nth) {
    const format::offload::Variable &variable = program.description.variables[nth];
    const auto host = reinterpret_cast<std::uintptr_t>(variable.host);
    if (const Mapping *known = table.overlapping(host, variable.size); known && !known->start.block->is_host())
      throw Error(std::string("'") + variable.name +
                  "' is 'declare target' in two libraries, or in a library and the " +
                  "program, and each has its own device code; link them statically");
    const auto block = std::make_shared<Block>(table.device, table.era, program.module, variable.name, variable.size);
    table.add({host, host + variable.size, {block}, Mapping::forever});
    // clang then reaches each variable through such a pointer.
    if (table.shares_memory() && std::strstr(variable.name, "_decl_tgt_ref_ptr"))
      block->write(0, variable.host, variable.size);
  }
}

} // namespace

bool is_disabled() {
  static const bool answer = [] {
    const std::string word = core::trimmed(core::variable("OMP_TARGET_OFFLOAD"));
    const auto is = [&](const char *other) { return strcasecmp(word.c_str(), other) == 0; };
    if (!is("") && !is("default") && !is("mandatory") && !is("disabled"))
      throw Error("OMP_TARGET_OFFLOAD is '" + word + "', but must be DEFAULT, MANDATORY or DISABLED");
    return is("disabled") || strcasecmp(core::trimmed(core::variable("ACC_DEVICE_TYPE")).c_str(), "host") == 0;
  }();
  return answer;
}

int device_count() { return is_disabled() ? 0 : static_cast<int>(numbering().devices.size()); }

bool devices_are_accelerators() { return device_count() != 0 && !numbering().devices[0]->is_cpu(); }

int first_default_device() {
  static const int answer = [] {
    const char *const name = core::variable("ACC_DEVICE_NUM").empty() ? "OMP_DEFAULT_DEVICE" : "ACC_DEVICE_NUM";
    const std::string text = core::trimmed(core::variable(name));
    if (text.empty()) return static_cast<int>(core::local_rank().value_or(0) % std::max(device_count(), 1));
    const std::optional<std::uint64_t> number = core::parse_count(text);
    if (!number || *number > INT16_MAX) throw Error(name + (" is '" + text) + "', but must be a device's number");
    return static_cast<int>(*number);
  }();
  return answer;
}

[[gnu::hot]] std::optional<int> device_for(std::int64_t given) {
  if (is_disabled()) return std::nullopt;
  const int device = given == -1 ? default_device() : static_cast<int>(given);
  const bool is_host = device == -1 || (device == device_count() && device != 0);
  return is_host ? std::nullopt : std::optional(device);
}

[[gnu::hot]] std::int64_t default_teams() {
  static const std::uint64_t count = core::count_variable("OMP_NUM_TEAMS", 0, INT32_MAX);
  using Function = int();
  static const auto set = reinterpret_cast<Function *>(find_in_libomp("omp_get_max_teams"));
  // libomp gives what omp_set_num_teams has set, but no more than the host has threads for.
  return count != 0 ? static_cast<std::int64_t>(count) : set ? set() : 0;
}

namespace {

/// Counts the programs that have been added.
std::atomic<std::uint64_t> additions = 0;

[[gnu::noinline]] Table &open_table(int device) {
  const Numbering &all = numbering();
  if (!all.problem.empty())
    throw Error(all.problem + "\nTo run the regions on the host instead, set OMP_TARGET_OFFLOAD=DISABLED");
  if (device < 0 || device >= device_count())
    throw Error("there is no device " + std::to_string(device) + "; omp_get_num_devices() is " +
                std::to_string(device_count()));
  Registry &known = registry();
  const std::lock_guard lock(known.mutex);
  known.load_programs();
  std::unique_ptr<Registry::Open> &open = known.open[device];
  if (!open) {
    core::log("device " + all.devices[device]->label() + " is number " + std::to_string(device));
    open.reset(new Registry::Open{Table(core::Access::device(core::Session::open(*all.devices[device])))});
  }
  for (; open->programs < known.programs.size(); ++open->programs)
    add_variables(open->table, *std::next(known.programs.begin(), static_cast<std::ptrdiff_t>(open->programs)));
  return open->table;
}

} // namespace

[[gnu::hot]] Table &table_of(int device) {
  thread_local std::pair<int, std::uint64_t> last;
  thread_local Table *table = nullptr;
  if (const std::pair wanted(device, additions.load()); !table || wanted != last)
    table = &open_table(device), last = wanted;
  return *table;
}

std::vector<Table *> open_tables() {
  std::vector<Table *> tables;
  const std::lock_guard lock(registry().mutex);
  for (const auto &[number, open] : registry().open)
    if (open) tables.push_back(&open->table);
  return tables;
}

[[gnu::hot]] void note_busy() {
  [[maybe_unused]] static const int once = std::atexit([] { or_stop("exit", finish_busy_devices); });
  ++queued;
}

void finish_busy_devices() {
  const std::uint64_t until = queued;
  if (finished == until) return;
  for (Table *table : open_tables()) table->device.finish();
  finished = until;
}

void add_program(const format::offload::Program &program) {
  const std::lock_guard lock(registry().mutex);
  registry().waiting.push_back(&program);
  ++additions;
}

LinkedRegion find_region(const void *id) {
  Registry &known = registry();
  const std::lock_guard lock(known.mutex);
  known.load_programs();
  const auto found = known.regions.find(id);
  if (found != known.regions.end()) return found->second;
  throw Error("the region has no device code; compile and link its file with oclkit-cc, oclkit-c++ or oclkit-fc");
}

} // namespace oclkit::offload
