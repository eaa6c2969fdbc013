#include "offload/table_file.hpp"

#include "support/target.hpp"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace oclcc::offload {
namespace {

class TableWriter : IRBuilder<> {
public:
  TableWriter(Module &module, const Link &link)
      : IRBuilder<>(module.getContext()), module_(module), shares_memory_(link.options.shares_memory) {
    for (const auto &[position, kernel] : enumerate(link.kernels)) kernels_[kernel.symbol->name] = position;
    linked_ = symbol(link.manifest.unique_symbol(), GlobalValue::ExternalLinkage);
  }

  void write(const std::list<Region> &regions, ArrayRef<format::Variable> variables) {
    SmallVector<Constant *> described, exported;
    for (const Region &region : regions) {
      const auto getters = map_to_vector(region.getters, [&](const Getter &one) {
        return record({cast<Constant>(module_.getOrInsertGlobal(one.function, getInt8Ty())), getInt64(one.use)});
      });
      described.push_back(
          record({id_of(region), getInt64(region.flags), entry(&region.usual),
                  entry(region.careful ? &*region.careful : nullptr), list(getters), getInt64(getters.size())}));
    }
    for (const format::Variable &variable : variables)
      exported.push_back(record(
          {symbol(variable.name, GlobalValue::ExternalLinkage), text(variable.name), getInt64(variable.type.size)}));
    Constant *program = store(record({linked_, list(described), getInt64(described.size()), list(exported),
                                      getInt64(exported.size()), getInt64(shares_memory_)}));
    Function *start = start_function(*this, module_, "oclkit.register", {});
    start->setLinkage(GlobalValue::InternalLinkage);
    call_named(*this, format::offload::register_function, getVoidTy(), {program});
    // The program's own constructors may have regions.
    appendToGlobalCtors(module_, start, 101);
  }

private:
  GlobalVariable *symbol(StringRef name, GlobalValue::LinkageTypes linkage) {
    return new GlobalVariable(module_, getInt8Ty(), false, linkage, nullptr, name);
  }
  Constant *id_of(const Region &region) {
    StringRef name = region.function.getName();
    if (std::uint64_t number = 0; name.consume_front(directives::fortran_region_prefix) && to_integer(name, number))
      return getInt64(number);
    // The host's linker may have dropped the code that starts a region.
    GlobalVariable *id = symbol(region.id, GlobalValue::ExternalWeakLinkage);
    id->setVisibility(GlobalValue::HiddenVisibility);
    return id;
  }
  static Constant *record(ArrayRef<Constant *> fields) { return ConstantStruct::getAnon(fields); }
  Constant *store(Constant *value) {
    return new GlobalVariable(module_, value->getType(), true, GlobalValue::PrivateLinkage, value);
  }
  Constant *null() { return Constant::getNullValue(getPtrTy()); }
  Constant *list(ArrayRef<Constant *> records) { return records.empty() ? null() : store(record(records)); }
  Constant *text(StringRef words) { return store(ConstantDataArray::getString(getContext(), words)); }

  Constant *entry(const Entry *entry) {
    if (!entry) return record({getInt64(-1), null(), getInt64(0), null(), getInt64(0), getInt64(0)});
    const auto parameters = map_to_vector(entry->parameters, [&](const Parameter &one) {
      return record({text(one.name), getInt32(static_cast<int>(one.source)), getInt32(static_cast<int>(one.passing)),
                     getInt64(one.position), getInt64(one.offset),
                     getInt64(one.reduced ? one.reduced->type.size : one.size),
                     getInt64(one.reduced ? one.reduced->count : 0), getInt64(one.is_written),
                     getInt64(one.reduced && one.reduced->is_logical)});
    });
    Function *count = entry->count ? module_.getFunction(entry->count->getName()) : nullptr;
    if (count) count->setLinkage(GlobalValue::InternalLinkage);
    return record({getInt64(kernels_.at(entry->description.name)), list(parameters), getInt64(parameters.size()),
                   count ? count : null(), getInt64(entry->indices), getInt64(entry->flags)});
  }

  Module &module_;
  bool shares_memory_;
  StringMap<std::uint64_t> kernels_;
  Constant *linked_;
};

} // namespace

std::string table_file(Module &counts, const Link &link, const std::list<Region> &regions,
                       ArrayRef<format::Variable> variables) {
  const auto target = make_host_target(1);
  TableWriter(counts, link).write(regions, variables);
  verify(counts, "the table of regions");
  return generate_code(counts, *target, CodeGenFileType::ObjectFile);
}

} // namespace oclcc::offload
