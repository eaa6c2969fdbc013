// flang describes each derived type in constant tables, for its library to walk. This walks them now.
#include "format/descriptor.hpp"
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

#include <llvm/Support/Endian.h>

namespace oclcc::fortran {
namespace {

// Positions in a descriptor, and in the types `derivedtype` and `component` of flang's __fortran_type_info.mod.
constexpr unsigned descriptor_dimensions = 7, type_size = 2, type_components = 6, type_specials = 8,
                   type_is_not_final = 13;
constexpr unsigned component_genre = 1, component_category = 2, component_kind = 3, component_rank = 4,
                   component_offset = 6, component_length = 7, component_type = 8, component_bounds = 10,
                   component_value = 11, plain_data = 1, allocatable_data = 3, last_assignment = 2;

std::int64_t integer_in(const Constant &table, unsigned position) {
  return cast<ConstantInt>(table.getAggregateElement(position))->getSExtValue();
}

/// What a descriptor, or a c_ptr, in a table points to.
GlobalVariable *target_in(const Constant &table, unsigned position) {
  Constant *address = table.getAggregateElement(position)->getAggregateElement(0U);
  if (const auto *converted = dyn_cast<ConstantExpr>(address)) address = converted->getOperand(0);
  auto *variable = dyn_cast<GlobalVariable>(address);
  return variable && variable->hasInitializer() ? variable : nullptr;
}

SmallVector<Constant *> rows_in(const Constant &table, unsigned position) {
  SmallVector<Constant *> rows;
  if (GlobalVariable *variable = target_in(table, position))
    while (Constant *row = variable->getInitializer()->getAggregateElement(rows.size())) rows.push_back(row);
  return rows;
}

std::int64_t elements_of(const Constant &component) {
  std::int64_t elements = 1;
  for (const Constant *bounds : rows_in(component, component_bounds)) {
    const auto bound = [&](unsigned which) { return integer_in(*bounds->getAggregateElement(which), 2); };
    elements *= std::max<std::int64_t>(bound(1) - bound(0) + 1, 0);
  }
  return elements;
}

/// Of a component that is not allocated or associated.
std::string empty_descriptor(const Constant &component) {
  SmallVector<StringRef> categories{"integer", "real", "complex", "character", "logical", "type"};
  if (LLVM_VERSION_MAJOR >= 20) categories.insert(categories.begin(), "integer");
  const StringRef category = categories[integer_in(component, component_category)];
  const std::int64_t kind = integer_in(component, component_kind), width = kind == 10 ? 16 : kind;
  const GlobalVariable *type = target_in(component, component_type);
  format::Descriptor descriptor{
      0,
      type                      ? integer_in(*type->getInitializer(), type_size)
      : category == "character" ? width * integer_in(*component.getAggregateElement(component_length), 2)
                                : width * (category == "complex" ? 2 : 1),
      format::type_code(category, static_cast<int>(kind)), integer_in(component, component_genre) != allocatable_data};
  descriptor.dimensions.resize(integer_in(component, component_rank));
  return descriptor.bytes();
}

void initialize(IRBuilderBase &builder, Value *first, Value *count, const Constant &type) {
  const DataLayout &layout = builder.GetInsertBlock()->getDataLayout();
  emit_loop(builder, count, [&](Value *index) {
    Value *object =
        builder.CreatePtrAdd(first, builder.CreateMul(index, builder.getInt64(integer_in(type, type_size))));
    for (const Constant *component : rows_in(type, type_components)) {
      Value *address = byte_offset(builder, object, integer_in(*component, component_offset));
      if (integer_in(*component, component_genre) != plain_data) {
        const std::string bytes = empty_descriptor(*component);
        builder.CreateStore(Constant::getNullValue(builder.getPtrTy()), address);
        for (size_t at = 8; at < bytes.size(); at += 8)
          builder.CreateStore(builder.getInt64(support::endian::read64le(&bytes[at])),
                              byte_offset(builder, address, at));
      } else if (GlobalVariable *value = target_in(*component, component_value)) {
        const Align align = layout.getABITypeAlign(value->getValueType());
        builder.CreateMemCpy(address, align, value, align, layout.getTypeAllocSize(value->getValueType()));
      } else if (const GlobalVariable *inner = target_in(*component, component_type)) {
        initialize(builder, address, builder.getInt64(elements_of(*component)), *inner->getInitializer());
      }
    }
  });
}

/// How many levels of allocatable components a type has. Past `deepest` it counts as recursive.
constexpr unsigned deepest = 8;
unsigned depth_of(const Constant &type, unsigned above = 0) {
  unsigned depth = above;
  for (const Constant *component : rows_in(type, type_components)) {
    const std::int64_t genre = integer_in(*component, component_genre);
    const unsigned own = above + (genre == allocatable_data);
    const GlobalVariable *inner =
        genre == plain_data || genre == allocatable_data ? target_in(*component, component_type) : nullptr;
    depth = std::max(depth, inner && own <= deepest ? depth_of(*inner->getInitializer(), own) : own);
    if (depth > deepest) break;
  }
  return depth;
}

/// Of a type that is not recursive.
bool has_part_with_defined_assignment(const Constant &type) {
  return any_of(rows_in(type, type_components), [](const Constant *component) {
    const std::int64_t genre = integer_in(*component, component_genre);
    const GlobalVariable *inner =
        genre == plain_data || genre == allocatable_data ? target_in(*component, component_type) : nullptr;
    return inner && (any_of(rows_in(*inner->getInitializer(), type_specials),
                            [](const Constant *special) { return integer_in(*special, 0) <= last_assignment; }) ||
                     has_part_with_defined_assignment(*inner->getInitializer()));
  });
}

using Action = function_ref<void(IRBuilderBase &, Value *first, Value *count, const Constant &type)>;

/// Acts on each object that a descriptor in memory has. An assumed-shape dummy may have gaps between them.
void sweep(IRBuilderBase &builder, Value *descriptor, unsigned rank, const Constant &type, Action act) {
  const std::function<void(unsigned, Value *)> descend = [&](unsigned left, Value *address) {
    if (left == 0) return act(builder, address, builder.getInt64(1), type);
    const auto field = [&](unsigned nth) {
      return builder.CreateLoad(builder.getInt64Ty(), byte_offset(builder, descriptor, 24 * left + 8 * nth));
    };
    Value *stride = field(2);
    emit_loop(builder, field(1),
              [&](Value *i) { descend(left - 1, builder.CreatePtrAdd(address, builder.CreateMul(i, stride))); });
  };
  Value *first = builder.CreateLoad(builder.getPtrTy(), descriptor);
  emit_if(builder, builder.CreateIsNotNull(first), [&] { descend(rank, first); });
}

/// Does `act` to what the allocatable components hold, which are at any depth. `own` gets the descriptor of each:
/// before that if it `precedes`, and else after.
void each_allocatable(IRBuilderBase &builder, Value *first, Value *count, const Constant &type, Action act,
                      function_ref<void(Value *)> own, bool precedes) {
  if (depth_of(type) == 0) return;
  emit_loop(builder, count, [&](Value *index) {
    Value *object =
        builder.CreatePtrAdd(first, builder.CreateMul(index, builder.getInt64(integer_in(type, type_size))));
    for (const Constant *component : rows_in(type, type_components)) {
      Value *address = byte_offset(builder, object, integer_in(*component, component_offset));
      const GlobalVariable *inner = target_in(*component, component_type);
      const std::int64_t genre = integer_in(*component, component_genre);
      if (genre == plain_data && inner)
        act(builder, address, builder.getInt64(elements_of(*component)), *inner->getInitializer());
      if (genre != allocatable_data) continue;
      if (precedes) own(address);
      if (inner) sweep(builder, address, integer_in(*component, component_rank), *inner->getInitializer(), act);
      if (!precedes) own(address);
    }
  });
}

void release(IRBuilderBase &builder, Value *descriptor) {
  call_named(builder, "free", builder.getVoidTy(), {builder.CreateLoad(builder.getPtrTy(), descriptor)});
  builder.CreateStore(Constant::getNullValue(builder.getPtrTy()), descriptor);
}

void destroy(IRBuilderBase &builder, Value *first, Value *count, const Constant &type) {
  each_allocatable(builder, first, count, type, destroy, [&](Value *array) { release(builder, array); }, false);
}

/// Gives objects that were copied as bytes their own copies of what they have allocated.
void deepen(IRBuilderBase &builder, Value *first, Value *count, const Constant &type) {
  const auto clone = [&](Value *array) { call_named(builder, "_FortranACloneElements", builder.getVoidTy(), {array}); };
  each_allocatable(builder, first, count, type, deepen, clone, true);
}

/// Moves the components of new objects into the memory of the old ones' where it fits, since the host may own that.
void reuse(IRBuilderBase &builder, Value *first, Value *old_first, Value *count, const Constant &type) {
  if (depth_of(type) == 0) return;
  emit_loop(builder, count, [&](Value *index) {
    for (const Constant *component : rows_in(type, type_components)) {
      Value *offset = builder.CreateAdd(builder.CreateMul(index, builder.getInt64(integer_in(type, type_size))),
                                        builder.getInt64(integer_in(*component, component_offset)));
      Value *own = builder.CreatePtrAdd(first, offset), *old = builder.CreatePtrAdd(old_first, offset);
      const GlobalVariable *inner = target_in(*component, component_type);
      const std::int64_t genre = integer_in(*component, component_genre);
      if (genre == plain_data && inner)
        reuse(builder, own, old, builder.getInt64(elements_of(*component)), *inner->getInitializer());
      if (genre != allocatable_data) continue;
      Value *elements = call_named(builder, "_FortranACommonCount", builder.getInt64Ty(), {own, old});
      emit_if(builder, builder.CreateIsNotNeg(elements), [&] {
        Value *old_elements = builder.CreateLoad(builder.getPtrTy(), old);
        if (inner) {
          reuse(builder, builder.CreateLoad(builder.getPtrTy(), own), old_elements, elements, *inner->getInitializer());
          destroy(builder, old_elements, elements, *inner->getInitializer());
        }
        call_named(builder, "_FortranATakeMemory", builder.getVoidTy(), {own, old});
      });
    }
  });
}

struct Objects {
  const Constant *type;
  unsigned rank;
};

/// Nothing if they have no derived type, or if only the running program knows which.
std::optional<Objects> objects_in(Value *descriptor, int copies_left = 3) {
  for (User *user : descriptor->users()) {
    auto *store = dyn_cast<StoreInst>(user);
    auto *layout = store ? dyn_cast<StructType>(store->getValueOperand()->getType()) : nullptr;
    if (!layout || layout->getNumElements() <= descriptor_dimensions + 1) continue;
    const auto *dimensions = dyn_cast<ArrayType>(layout->getElementType(descriptor_dimensions));
    const auto *type = dyn_cast_or_null<GlobalVariable>(
        FindInsertedValue(store->getValueOperand(), {descriptor_dimensions + (dimensions != nullptr)}));
    if (type && type->hasInitializer())
      return Objects{type->getInitializer(), dimensions ? static_cast<unsigned>(dimensions->getNumElements()) : 0};
    if (auto *load = dyn_cast<LoadInst>(store->getValueOperand()); load && copies_left > 0)
      if (const std::optional<Objects> found = objects_in(load->getPointerOperand(), copies_left - 1)) return found;
  }
  return std::nullopt;
}

/// The call stays, for `forbid_missing_routines` or the library to refuse, if the type is not known or cannot be freed.
void expand(CallInst &call, StringRef routine) {
  const std::optional<Objects> objects = objects_in(call.getArgOperand(0));
  if (!objects) return;
  if (routine != "Initialize" &&
      (depth_of(*objects->type) > deepest || integer_in(*objects->type, type_is_not_final) == 0))
    return;
  const bool allocates = routine == "AllocatableAllocate";
  IRBuilder<> builder(allocates ? call.getNextNode() : &call);
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  emit_if(builder, allocates ? builder.CreateIsNull(&call) : builder.getTrue(), [&] {
    sweep(builder, call.getArgOperand(0), objects->rank, *objects->type,
          allocates || routine == "Initialize" ? initialize : destroy);
  });
  if (!routine.starts_with("Allocatable")) return void(call.eraseFromParent());
  call.setCalledFunction(
      call.getModule()->getOrInsertFunction(("_FortranA" + routine + "Bytes").str(), call.getFunctionType()));
}

/// The library copies bytes. An assignment frees the old components last, since the new value may be among them.
void expand_copy(CallInst &call, bool replaces) {
  Value *to = call.getArgOperand(0);
  const std::optional<Objects> objects = objects_in(call.getArgOperand(1)),
                               own = objects && objects->rank != 0 ? objects : objects_in(to);
  if (!objects) return;
  IRBuilder<> builder(&call);
  if (replaces && depth_of(*objects->type) <= deepest && has_part_with_defined_assignment(*objects->type))
    return forbid(
        builder,
        "a device cannot assign an object that has a component with a defined assignment; assign the components");
  if (depth_of(*objects->type) == 0) return;
  if (!own || depth_of(*objects->type) > deepest || integer_in(*objects->type, type_is_not_final) == 0)
    return forbid(builder,
                  "a device cannot assign such an object, which has allocatable components; assign the components");
  Value *old = replaces ? allocate(builder, 24 * (own->rank + 2), Align(16)) : nullptr;
  if (old) {
    builder.CreateMemCpy(old, Align(8), to, Align(8), 24 * (own->rank + 1));
    call_named(builder, "_FortranACloneElements", builder.getVoidTy(), {old});
  }
  builder.SetInsertPoint(call.getParent(), std::next(call.getIterator()));
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  sweep(builder, to, own->rank, *own->type, deepen);
  if (!old) return;
  emit_if(builder, builder.CreateIsNotNeg(call_named(builder, "_FortranACommonCount", builder.getInt64Ty(), {to, old})),
          [&] {
            Value *next = allocate(builder, builder.getPtrTy());
            builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), old), next);
            sweep(builder, to, own->rank, *own->type,
                  [&](IRBuilderBase &, Value *object, Value *one, const Constant &type) {
                    Value *former = builder.CreateLoad(builder.getPtrTy(), next);
                    builder.CreateStore(byte_offset(builder, former, integer_in(type, type_size)), next);
                    reuse(builder, object, former, one, type);
                  });
          });
  sweep(builder, old, own->rank, *own->type, destroy);
  release(builder, old);
}

} // namespace

void expand_derived_types(Module &module) {
  for (const StringRef routine : {"Assign", "AssignTemporary", "AllocatableAllocateSource"})
    for (CallInst *call : calls_to(module, ("_FortranA" + routine).str())) expand_copy(*call, routine == "Assign");
  for (const StringRef routine : {"Initialize", "Destroy", "AllocatableAllocate", "AllocatableDeallocate"})
    for (CallInst *call : calls_to(module, ("_FortranA" + routine).str())) expand(*call, routine);
}

} // namespace oclcc::fortran
