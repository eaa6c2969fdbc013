#include "format/module.hpp"

#include "format/abi.h"
#include "format/footprint_json.hpp"

namespace oclkit::format {

OCLKIT_JSON_ENUM(Hidden, "begin_x", "end_x", "begin_y", "end_y", "begin_z", "end_z", "state", "partials", "calls",
                 "caller")
OCLKIT_JSON_ENUM(Advice, "possible", "likely", "sure")
OCLKIT_JSON_STRUCT(Tiling, symbol, group, axes, tile, table_argument, most_table_bytes, advice, least_groups,
                   most_groups, length_argument, least_length)
OCLKIT_JSON_STRUCT(Variant, image, lost, slot, needs, need_reasons, symbol, fast_symbol, fast_span, finish_symbol,
                   hidden, preferred_group, tilings, tiling_slot, tilings_differ, reports, private_size, parameter_size,
                   local_size, constant_size, order_free, when, cost, tile, chunk, chunks_agree, footprint,
                   finish_takes_state)
OCLKIT_JSON_STRUCT(Race, dimensions, buffer, places, message, guard)
OCLKIT_JSON_STRUCT(HostVariable, name, member, language, exported, symbol, external, source, size, offset, length,
                   starts_as_zero, starts_as_address, starts_unknown, computed, cannot_export, witness, has_descriptors)
OCLKIT_JSON_STRUCT(Kernel, name, language, location, parameters, first_index, required_group, partial_size, group,
                   races, reads, sets, branches, variants, footprints, follows_addresses, needs_addresses,
                   pointer_exports, takes_sizes, shared_sizes, index_cost)

inline void to_json(Json &json, const Places &places) { json = static_cast<const Places::map &>(places); }

inline void from_json(const Json &json, Places &places) {
  if (json.is_object()) return json.get_to<Places::map>(places), void();
  // Version 1 has a list in this order, with -1 for an image that lacks the variable.
  std::size_t position = 0;
  for (const char *image : {"native", "nvidia", "portable"})
    if (const std::int64_t place = json.at(position++); place >= 0) places[image] = place;
}

OCLKIT_JSON_STRUCT(Export, name, location, type, group, places, pointees, is_written)
OCLKIT_JSON_STRUCT(Cubin, capability, min_driver, blob)
OCLKIT_JSON_STRUCT(Program, image, blob, options, exact_division, min_capability, cubins, init_symbol)
OCLKIT_JSON_STRUCT(State, image, size, blob, output_offset, output_size, heap_size)
OCLKIT_JSON_STRUCT(Module, name, id, producer, machine, contracts, fast_math, sanitized, kernels, exports,
                   host_variables, programs, states, address_table)

namespace {

void check(const Kernel &kernel, const Tiling &tiling) {
  require(tiling.group >= 1 && tiling.group <= max_tiling_group &&
              std::is_permutation(tiling.axes.begin(), tiling.axes.end(), Tiling().axes.begin()) &&
              std::count(tiling.tile.begin(), tiling.tile.end(), 0) == 0,
          "a tile is out of shape");
  require(std::max(tiling.length_argument, tiling.table_argument) <
              static_cast<std::int64_t>(kernel.parameters.size() - kernel.index_count()),
          "a tiling names no argument");
}

void check(const Module &module, const Kernel &kernel) {
  require(kernel.index_count() <= max_indices, "a kernel has too many indices");
  require(kernel.required_group.empty() || kernel.required_group.size() == 3, "a work-group size is incomplete");
  std::vector<std::uint64_t> export_sizes;
  if (!kernel.footprints.empty())
    for (const Export &variable : module.exports) export_sizes.push_back(variable.type.size);
  for (const Footprint &footprint : kernel.footprints) check_footprint(footprint, kernel.parameters, export_sizes);
  require(shape_count(kernel.parameters) <= kernel.parameters.size() - kernel.index_count(),
          "an array's shape is missing");
  for (const Race &race : kernel.races) {
    check_footprint({race.guard, {}}, kernel.parameters);
    require(race.dimensions != 0 && race.dimensions >> max_indices == 0, "a race has no dimension");
    require(race.buffer < 0 || (static_cast<std::size_t>(race.buffer) < kernel.parameters.size() &&
                                race.buffer >= static_cast<std::int32_t>(kernel.index_count()) &&
                                kernel.parameters[race.buffer].type.size != 0),
            "a race names no buffer");
  }
  for (const auto *list : {&kernel.reads, &kernel.sets})
    for (const std::uint32_t position : *list)
      require(position < module.host_variables.size(), "a kernel's variable is missing");
  for (const std::uint32_t position : kernel.pointer_exports)
    require(position < module.exports.size(), "a kernel's variable is missing");
  for (const Variant &branch : kernel.branches) {
    require(!branch.lost.empty() || (!branch.symbol.empty() && branch.slot < module.programs.size() &&
                                     branch.fast_span == 1 && branch.preferred_group.empty() && branch.tilings.empty()),
            "a branch's code is missing");
    require(branch.footprint < static_cast<std::int64_t>(kernel.footprints.size()), "a footprint is missing");
  }
  for (const Variant &variant : kernel.variants) {
    require(variant.footprint < static_cast<std::int64_t>(kernel.footprints.size()), "a footprint is missing");
    require(variant.fast_span >= 1 && variant.fast_span <= 64, "a kernel's span is out of range");
    require(variant.preferred_group.empty() ||
                (variant.preferred_group.size() == 3 &&
                 std::count(variant.preferred_group.begin(), variant.preferred_group.end(), 0) == 0),
            "a work-group size is incomplete");
    for (const Tiling &tiling : variant.tilings) check(kernel, tiling);
    require(variant.tilings.empty() || variant.tiling_slot < module.programs.size(), "a tiling's code is missing");
    require(variant.tile.size() == variant.chunk.size() && (variant.tile.empty() || variant.tile.size() == 3),
            "a tile is incomplete");
    for (std::size_t d = 0; d < variant.tile.size(); ++d)
      require(variant.tile[d] != 0 && variant.tile[d] <= variant.chunk[d] && variant.chunk[d] <= UINT32_MAX,
              "a tile's size is out of range");
    const std::size_t slots = variant.symbol.empty() ? module.kernels.size() : module.programs.size();
    require(!variant.lost.empty() || variant.slot < slots, "a kernel's code is missing");
  }
}

} // namespace

const Variant &Kernel::variant(std::string_view image) const {
  for (const Variant &listed : variants)
    if (listed.image == image) return listed;
  static const Variant *const absent = [] {
    auto *made = new Variant();
    made->lost = "the module was built without it";
    return made;
  }();
  return *absent;
}

Variant &Kernel::add_variant(const Image &image) {
  for (Variant &listed : variants)
    if (listed.image == image) return listed;
  variants.emplace_back().image = image;
  return variants.back();
}

unsigned Kernel::index_count() const {
  return std::count_if(parameters.begin(), parameters.end(), [](const Parameter &p) { return p.role == Role::index; });
}

unsigned Kernel::size_count() const {
  const auto is_buffer = [](const Parameter &p) { return p.role == Role::buffer; };
  return takes_sizes ? std::count_if(parameters.begin(), parameters.end(), is_buffer) : 0;
}

std::string write_module(const Module &module, const std::vector<std::string> &blobs) {
  return write_manifest(RecordKind::module, module, blobs);
}

Module read_module(const Record &record) {
  require(record.kind == RecordKind::module, "the record is not a module");
  auto module = read_manifest<Module>(record);
  for (const Kernel &kernel : module.kernels) check(module, kernel);
  for (const HostVariable &variable : module.host_variables) {
    require(variable.length != 0, "a variable has no size");
    require(variable.computed.empty() || variable.computed.size() / 2 == variable.length,
            "a variable's value has another size");
  }
  for (const Program &program : module.programs) {
    require(program.blob < record.blobs.size(), "a program's code is missing");
    for (const Cubin &cubin : program.cubins) require(cubin.blob < record.blobs.size(), "a cubin is missing");
  }
  for (const State &state : module.states) {
    require(state.blob < record.blobs.size(), "a state's initial data is missing");
    require(state.size >= sizeof(oclkit_state_header) && record.blobs[state.blob].size() <= state.size &&
                state.output_offset <= state.size && state.output_size <= state.size - state.output_offset,
            "a state buffer is too small for its parts");
  }
  return module;
}

} // namespace oclkit::format
