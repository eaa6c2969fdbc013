#include "checks/host_variables.hpp"

#include "checks/checks.hpp"
#include "link/cxx.hpp"
#include "link/reach.hpp"
#include "lower/passes.hpp"
#include "support/target.hpp"

namespace oclcc::checks {
namespace {

/// gfortran's name for what flang calls `name`.
std::string gfortran_symbol(StringRef name) {
  if (!name.consume_front("_QM")) return name.str();
  const auto [module, variable] = name.split('E');
  return ("__" + module + "_MOD_" + variable).str();
}

bool has_array(const Type &type) {
  return type.isArrayTy() || (type.isStructTy() && any_of(type.subtypes(), IsaPred<ArrayType>));
}

bool is_only_compared(const Value &value) {
  return all_of(value.users(), [](const User *user) {
    return isa<CastInst>(user) ? is_only_compared(*user) : isa<CmpInst, BranchInst>(user);
  });
}

bool writes_zeros(const Instruction &write) {
  const auto *value =
      isa<StoreInst, MemSetInst>(write) ? dyn_cast<Constant>(write.getOperand(isa<MemSetInst>(write))) : nullptr;
  return value && value->isNullValue();
}

bool allocates(Function &item) {
  return Reach(&item).find(
      [](const Instruction &step) { return callee_of(step) && callee_of(step)->getName() == "malloc"; });
}

bool is_returned(const Value &address) {
  return any_of(address.users(), [](const User *user) {
    return isa<ReturnInst>(user) || (isa<GEPOperator>(user) && is_returned(*user));
  });
}

bool is_assigned(const Value &address) {
  return any_of(address.users(), [&](const User *user) {
    return isa<StoreInst>(user) ? user->getOperand(1) == &address : isa<GEPOperator>(user) && is_assigned(*user);
  });
}

/// A function that the host has too if it has the file's static variables.
std::string witness_of(const Link &link, StringRef source) {
  for (const Object &object : link.objects)
    for (const format::Function &function : object.unit.functions)
      if (object.unit.source == source && function.linkage == format::Linkage::strong) return function.name;
  return "";
}

/// Overwrites the text for the bytes of a value that are not padding, as format::HostVariable::computed has it.
void spell_bytes(const DataLayout &layout, Type *type, StringRef bytes, std::uint64_t offset, std::string &text) {
  if (auto *structure = dyn_cast<StructType>(type)) {
    for (const auto &[position, member] : enumerate(structure->elements()))
      spell_bytes(layout, member, bytes, offset + layout.getStructLayout(structure)->getElementOffset(position), text);
  } else if (type->isArrayTy()) {
    Type *element = type->getArrayElementType();
    for (const std::uint64_t position : seq(type->getArrayNumElements()))
      spell_bytes(layout, element, bytes, offset + position * layout.getTypeAllocSize(element), text);
  } else {
    const std::uint64_t size = layout.getTypeStoreSize(type);
    text.replace(2 * offset, 2 * size, toHex(bytes.substr(offset, size)));
  }
}

/// Whether a kernel uses the value that the variable had before the launch. Scratch space is written first, and a table
/// that is filled on first use has a flag that is only tested; what the host did to its copies of those does not
/// matter.
bool uses_earlier_value(ArrayRef<Access> accesses, const DominatorTree &dominators) {
  const auto is_write = [](const Access &access) {
    return access.kind == Access::write || access.kind == Access::unknown;
  };
  const auto is_read = [](const Access &access) { return access.kind == Access::read; };
  if (none_of(accesses, is_write)) return any_of(accesses, is_read);
  BasicBlock *first_block = nullptr;
  SmallVector<const Instruction *> writes;
  for (const Access &write : make_filter_range(accesses, is_write)) {
    auto *block = const_cast<BasicBlock *>(write.instruction->getParent());
    if (block->getParent() != dominators.getRoot()->getParent()) return false;
    first_block = first_block ? dominators.findNearestCommonDominator(first_block, block) : block;
    writes.push_back(write.instruction);
  }
  const Instruction *first = first_block->getTerminator();
  for (const Instruction *write : writes)
    if (write->getParent() == first_block && write->comesBefore(first)) first = write;
  return any_of(make_filter_range(accesses, is_read), [&](const Access &read) {
    return read.size != 0 && isa<LoadInst>(read.instruction) &&
           read.instruction->getFunction() == first->getFunction() && dominators.dominates(read.instruction, first) &&
           !is_only_compared(*read.instruction);
  });
}

} // namespace

HostVariables::HostVariables(Link &link, Module &module, ArrayRef<Function *> items) : link_(link), module_(module) {
  // OpenMP gives the device a copy of its own, which the program updates when it chooses.
  if (link.options.is_for_regions) return;
  for (const Object &object : link.objects)
    if (object.unit.language == format::Language::fortran)
      for (const format::Variable &variable : object.unit.variables)
        if (variable.linkage == format::Linkage::internal || variable.exported)
          fortran_variables_.try_emplace(variable.exported ? variable.name : variable.spelling, &variable);
  const Reach reach(items);
  for (GlobalValue *value : reach.values())
    if (auto *code = dyn_cast<GlobalVariable>(value); code && is_mutable_data(*code) && !has_no_right_value(*code))
      add(*code);
  if (empty()) return;
  run_passes(module, "inferattrs,function(sroa<preserve-cfg>)");
  for (const Variable &variable : variables_)
    each_access(variable, [&](size_t position, const Access &access) {
      Part &part = parts_[position];
      part.is_comparable &= access.origin != nullptr || part.description.has_descriptors;
      if (access.kind == Access::read) return;
      if (!access.origin || reach.contains(access.origin)) {
        part.is_set_on_device = true;
      } else if (access.kind != Access::unknown && !writes_zeros(*access.instruction)) {
        const DISubprogram *source = access.origin->getSubprogram();
        part.filler = source ? in_quotes(source->getName()) + " (" + source->getFilename().str() + ":" +
                                   std::to_string(source->getLine()) + ")"
                             : in_quotes(access.origin->getName());
      }
    });
}

void HostVariables::add(GlobalVariable &code) {
  const StringRef name = code.getName();
  if (code.hasAttribute(cxx::const_variable) || code.hasAttribute(cxx::empty_variable) || name.starts_with("_ZG"))
    return;
  // The host can change a function's own variable only if the function hands it out, or assigns to it when told to.
  const bool is_lent = code.hasAttribute(cxx::lent_variable);
  const bool is_local = name.starts_with("_ZZ") || origin_of(code).first.contains('.');
  if (is_local && !is_lent &&
      (code.isExternallyInitialized() || !(is_assigned(code) || (!cxx::is_mangled(code) && is_returned(code)))))
    return;
  const auto [known, object] = link_.variables.lookup(name);
  const format::Variable *fortran = fortran_variables_.lookup(name);
  Part whole;
  format::HostVariable &description = whole.description;
  description.length = description.size = module_.getDataLayout().getTypeAllocSize(code.getValueType());
  description.name = fortran ? fortran->name : source_name(name);
  whole.is_static = code.hasLocalLinkage();
  description.cannot_export = is_local || (known && !known->problem.empty());
  if (whole.is_static) {
    const auto [original, source] = origin_of(code);
    const bool is_c_local = original.contains('.');
    if (original.empty() || original.starts_with("_Q")) return;
    description.symbol = is_c_local ? "." + description.name : original.str();
    description.source = sys::path::filename(source).str();
    description.witness = witness_of(link_, source);
  } else if (is_lent) {
    description.symbol = name.str();
    description.source = code.getAttribute(cxx::lent_variable).getValueAsString().str();
    description.external = true;
  } else if (known) {
    description.symbol = gfortran_symbol(fortran ? StringRef(fortran->spelling) : name);
    description.source = sys::path::filename(object->unit.source).str();
    description.language = object->unit.language;
    description.exported = known->exported;
    description.external = true;
  } else {
    return;
  }
  const size_t first = parts_.size();
  if (fortran && fortran->type.holds_descriptors()) {
    description.has_descriptors = true;
    parts_.push_back(whole);
    return variables_.push_back({&code, first, parts_.size()});
  }
  add_parts(code, whole, fortran ? &fortran->type : whole.is_static || !known ? nullptr : &known->type);
  variables_.push_back({&code, first, parts_.size()});

  describe_first_values(code, MutableArrayRef(parts_).drop_front(first));
}

void HostVariables::describe_first_values(GlobalVariable &code, MutableArrayRef<Part> parts) const {
  const DataLayout &layout = module_.getDataLayout();
  const std::uint64_t size = layout.getTypeAllocSize(code.getValueType());
  constexpr std::uint64_t largest_computed = 1 << 16;
  const bool is_computed = code.hasAttribute(cxx::computed_variable) && size <= largest_computed;
  std::string bytes(code.getInitializer()->isNullValue() && !is_computed ? 0 : size, '\0');
  std::set<std::uint64_t> addresses, virtual_tables;
  write_constant(layout, code.getInitializer(), bytes, 0, [&](Constant *target, std::uint64_t offset) {
    (is_computed && getUnderlyingObject(target)->getName().starts_with("_ZTV") ? virtual_tables : addresses)
        .insert(offset);
  });
  std::string text(is_computed ? 2 * size : 0, '?');
  if (is_computed) spell_bytes(layout, code.getValueType(), bytes, 0, text);
  for (const std::uint64_t offset : virtual_tables)
    text.replace(2 * offset, 2 * sizeof(void *), 2 * sizeof(void *), '?');
  for (Part &part : parts) {
    const std::uint64_t offset = part.description.offset, length = part.description.length;
    const bool is_plain = addresses.lower_bound(offset) == addresses.lower_bound(offset + length);
    if (is_computed && is_plain) {
      part.description.computed = text.substr(2 * offset, 2 * length);
      continue;
    }
    part.is_initialized = code.isExternallyInitialized();
    part.description.starts_unknown = part.is_initialized && code.hasAttribute(cxx::constructed_variable);
    part.description.cannot_export |= part.is_initialized;
    if (part.description.starts_unknown) continue;
    part.description.starts_as_address = !is_plain && length == sizeof(void *);
    part.description.starts_as_zero =
        is_plain && StringRef(bytes).substr(offset, length).find_first_not_of('\0') == StringRef::npos;
    part.is_comparable = is_plain || part.description.starts_as_address;
  }
}

void HostVariables::add_parts(const GlobalVariable &code, const Part &whole, const format::Type *type) {
  const DataLayout &layout = module_.getDataLayout();
  const auto add_part = [&](std::uint64_t offset, std::uint64_t length, bool is_table, const std::string &member) {
    if (length == 0 || offset + length > whole.description.size) return;
    Part &part = parts_.emplace_back(whole);
    part.description.offset = offset;
    part.description.length = length;
    // The standard library's members mean nothing to the user.
    if (!StringRef(member).starts_with("_M_")) part.description.member = member;
    part.is_table = is_table;
  };
  auto *structure = dyn_cast<StructType>(code.getValueType());
  if (type && type->kind == format::TypeKind::struct_) {
    for (const format::Member &member : type->members)
      add_part(member.offset / 8,
               member.bit_width ? divideCeil(member.offset % 8 + member.bit_width, 8) : member.type.size,
               member.type.kind == format::TypeKind::array, member.name);
  } else if (!type && structure && structure->hasName() && !structure->getName().starts_with("union.")) {
    for (const auto &[position, member] : enumerate(structure->elements()))
      add_part(layout.getStructLayout(structure)->getElementOffset(position), layout.getTypeAllocSize(member),
               has_array(*member), "");
  } else {
    add_part(0, whole.description.size,
             type && type->size != 0 ? type->kind == format::TypeKind::array : code.getValueType()->isArrayTy(), "");
  }
}

void HostVariables::each_access(const Variable &variable, function_ref<void(size_t, const Access &)> visit) const {
  if (!variable.code) return;
  const ArrayRef<Part> parts = ArrayRef(parts_).slice(variable.first_part, variable.end_part - variable.first_part);
  for (const Access &access : accesses_to(*cast<GlobalVariable>(variable.code))) {
    const Part *part = partition_point(
        parts, [&](const Part &next) { return next.description.offset + next.description.length <= access.offset; });
    // An address before an array, to which a subscript adds, could be in any part.
    if (part == parts.end() && access.size == 0) part = parts.begin();
    for (; part != parts.end() && (access.size == 0 || part->description.offset < access.offset + access.size);
         ++part) {
      visit(part - parts_.data(), access);
      if (access.size == 0 && access.kind != Access::unknown && part->is_table) break;
    }
  }
}

std::vector<HostVariables::Accesses> HostVariables::accesses_by_kernel(ArrayRef<Function *> items) const {
  DenseMap<const Function *, std::vector<std::pair<size_t, Access>>> by_origin;
  for (const Variable &variable : variables_)
    each_access(variable,
                [&](size_t part, const Access &access) { by_origin[access.origin].emplace_back(part, access); });
  std::vector<Accesses> result(items.size());
  for (const auto &[item, accesses] : zip(items, result))
    for (const Function *function : Reach(item).functions())
      for (const auto &[part, access] : by_origin[function]) accesses[part].push_back(access);
  return result;
}

std::uint32_t HostVariables::position_of(Part &part) {
  std::vector<format::HostVariable> &listed = link_.manifest.host_variables;
  if (!part.position) {
    part.position = listed.size();
    listed.push_back(part.description);
  }
  return *part.position;
}

void HostVariables::describe_kernels(ArrayRef<Function *> items) {
  const std::vector<Accesses> by_kernel = accesses_by_kernel(items);
  const auto writes = [](ArrayRef<Access> list) {
    return any_of(list, [](const Access &access) { return access.kind != Access::read; });
  };
  for (const auto &[item, kernel, accesses] : zip(items, link_.manifest.kernels, by_kernel)) {
    const DominatorTree dominators(*item);
    for (const auto &[position, list] : accesses) {
      Part &part = parts_[position];
      // Then the host's copy changes only when the host runs the same code, as a reference.
      const bool is_kernels_own =
          part.is_static && part.filler.empty() &&
          (writes(list) || (part.is_initialized && part.is_table && !part.description.starts_unknown));
      const bool is_allocated_here = part.description.has_descriptors && writes(list) && allocates(*item);
      if (part.is_comparable && !is_kernels_own && !is_allocated_here && uses_earlier_value(list, dominators))
        kernel.reads.push_back(position_of(part));
    }
  }
  for (const auto &[kernel, accesses] : zip(link_.manifest.kernels, by_kernel))
    for (const auto &[position, list] : accesses)
      if (parts_[position].position && writes(list)) kernel.sets.push_back(*parts_[position].position);
}

bool HostVariables::is_unfilled(const Part &part) {
  if (part.description.has_descriptors) return part.is_fixed();
  return part.is_fixed() && !part.is_initialized && part.is_table && part.description.starts_as_zero &&
         !part.filler.empty();
}

void HostVariables::fold_settings() {
  bool any = false;
  for (const Variable &variable : variables_) {
    const auto parts = ArrayRef(parts_).slice(variable.first_part, variable.end_part - variable.first_part);
    if (!variable.code || cast<GlobalVariable>(variable.code)->isExternallyInitialized() ||
        !all_of(parts, std::mem_fn(&Part::is_fixed)) || any_of(parts, is_unfilled))
      continue;
    cast<GlobalVariable>(variable.code)->setConstant(true);
    any = true;
  }
  if (!any) return;
  fold_constants(module_);
  run_passes(module_, "function(loop-simplify,lcssa)");
}

void HostVariables::refuse_unfilled_tables(ArrayRef<Function *> items, Errors &errors) {
  if (none_of(parts_, is_unfilled)) return;
  DenseSet<size_t> reported;
  for (const auto &[item, kernel, accesses] : zip(items, link_.manifest.kernels, accesses_by_kernel(items)))
    for (const auto &[position, list] : accesses) {
      // An empty string, which goes to a library function, is a setting.
      const auto read = find_if(list, [](const Access &a) { return isa<LoadInst, MemIntrinsic>(a.instruction); });
      const Part &part = parts_[position];
      if (!is_unfilled(part) || read == list.end() || !reported.insert(position).second) continue;
      const Reach::Trail trail = Reach(item).trail(read->instruction, kernel);
      if (part.description.has_descriptors) {
        trail.report(errors, "no kernel allocates the module variable " + part.description.text() +
                                 ", and the host's data is not the device's: " + part.description.remedy());
        continue;
      }
      trail.report(errors, "the table " + part.description.text() + " would be all zeros on a device: only " +
                               part.filler +
                               " fills it, and no kernel reaches that. Call it from a kernel that "
                               "runs first, or " +
                               part.description.remedy());
    }
}

} // namespace oclcc::checks
