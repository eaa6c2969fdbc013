// What the manifest says of the lowered code.
#include "targets/device/device.hpp"

namespace oclcc::device {

void describe_sizes(format::Variant &variant, ArrayRef<Function *> roots) {
  const DataLayout &layout = roots[0]->getDataLayout();
  for (const Argument &parameter : roots[0]->args()) {
    Type *type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    const Align align =
        parameter.hasByValAttr() ? parameter.getParamAlign().valueOrOne() : layout.getABITypeAlign(type);
    variant.parameter_size = alignTo(variant.parameter_size, align) + layout.getTypeAllocSize(type);
  }
  for (Function *function : Reach(roots).functions())
    for (const AllocaInst *memory : all_of_kind<AllocaInst>(*function))
      variant.private_size += memory->getAllocationSize(layout)->getFixedValue();
  const Reach reach(roots.front());
  for (const GlobalValue *value : reach.values())
    if (value->getAddressSpace() == local_space) variant.local_size += layout.getTypeAllocSize(value->getValueType());
}

void describe_entry(format::Variant &variant, const format::Kernel &kernel, ArrayRef<Function *> roots) {
  for (unsigned bound = 0; bound < 2 * kernel.index_count(); ++bound)
    variant.hidden.push_back(static_cast<format::Hidden>(static_cast<unsigned>(format::Hidden::begin_x) + bound));
  if (kernel.partial_size != 0) variant.hidden.push_back(format::Hidden::partials);
  if (roots[0]->hasFnAttribute(root::state)) variant.hidden.push_back(format::Hidden::state);
  variant.finish_takes_state = roots.size() > 1 && roots[1]->hasFnAttribute(root::state);
  variant.reports = roots[0]->hasFnAttribute(root::reports);
  describe_sizes(variant, roots);
  if (kernel.partial_size == 0) variant.preferred_group = tune::preferred_group(*roots[0], kernel.index_count());
}

void describe_tilings(const Link &link, format::Variant &variant, const tile::Tilings &tilings,
                      function_ref<std::string(const format::Tiling &)> publish) {
  variant.tilings = tilings.list;
  for (format::Tiling &tiling : variant.tilings) tiling.symbol = publish(tiling);
  variant.tiling_slot = link.manifest.programs.size();
  variant.tilings_differ = !tilings.same_bits;
}

void describe_state(Link &link, const format::Image &image, const Code &code) {
  const StateLayout &state = code.state;
  if (link.manifest.exports.empty() &&
      none_of(*code.module, [](const Function &f) { return f.hasFnAttribute(root::state); }))
    return;
  link.manifest.states.push_back({image, alignTo(state.size, 16), link.add_blob(state.initial), state.output_offset,
                                  state.output_size, state.heap_size});
  if (const auto place = state.offsets.find(address_table_variable); place != state.offsets.end())
    link.manifest.address_table[image] = place->second;
  for (format::Export &exported : link.manifest.exports)
    if (const auto place = state.offsets.find(exported.name); place != state.offsets.end())
      exported.places[image] = place->second;
}

} // namespace oclcc::device
