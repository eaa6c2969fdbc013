// flang describes each derived type in constant tables, for _FortranAInitialize to walk. This walks them now.
#include "frontend/fortran/steps.hpp"
#include "support/ir.hpp"

namespace oclcc::fortran {
namespace {

// Positions in a descriptor, and in the types `derivedtype` and `component` of flang's __fortran_type_info.mod.
constexpr unsigned descriptor_dimensions = 7, type_size = 2, type_components = 6;
constexpr unsigned component_genre = 1, component_offset = 6, component_type = 8, component_bounds = 10,
                   component_value = 11, plain_data = 1;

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

void initialize(IRBuilderBase &builder, Value *first, Value *count, const Constant &type) {
  const DataLayout &layout = builder.GetInsertBlock()->getDataLayout();
  emit_loop(builder, count, [&](Value *index) {
    Value *object =
        builder.CreatePtrAdd(first, builder.CreateMul(index, builder.getInt64(integer_in(type, type_size))));
    for (const Constant *component : rows_in(type, type_components)) {
      Value *address = byte_offset(builder, object, integer_in(*component, component_offset));
      if (integer_in(*component, component_genre) != plain_data) {
        builder.CreateStore(Constant::getNullValue(builder.getPtrTy()), address);
      } else if (GlobalVariable *value = target_in(*component, component_value)) {
        const Align align = layout.getABITypeAlign(value->getValueType());
        builder.CreateMemCpy(address, align, value, align, layout.getTypeAllocSize(value->getValueType()));
      } else if (const GlobalVariable *inner = target_in(*component, component_type)) {
        std::int64_t elements = 1;
        for (const Constant *bounds : rows_in(*component, component_bounds)) {
          const auto bound = [&](unsigned which) { return integer_in(*bounds->getAggregateElement(which), 2); };
          elements *= std::max<std::int64_t>(bound(1) - bound(0) + 1, 0);
        }
        initialize(builder, address, builder.getInt64(elements), *inner->getInitializer());
      }
    }
  });
}

/// A polymorphic object's type is not known, and its call stays.
void expand(CallInst &call) {
  Value *descriptor = nullptr;
  for (User *user : call.getArgOperand(0)->users())
    if (auto *store = dyn_cast<StoreInst>(user)) descriptor = store->getValueOperand();
  auto *layout = descriptor ? dyn_cast<StructType>(descriptor->getType()) : nullptr;
  if (!layout || layout->getNumElements() <= descriptor_dimensions + 1) return;
  const auto *dimensions = dyn_cast<ArrayType>(layout->getElementType(descriptor_dimensions));
  const auto *type = dyn_cast_or_null<GlobalVariable>(
      FindInsertedValue(descriptor, {descriptor_dimensions + (dimensions != nullptr)}));
  if (!type || !type->hasInitializer()) return;

  IRBuilder<> builder(&call);
  Value *first = builder.CreateExtractValue(descriptor, 0);
  // An assumed-shape dummy may have gaps between its elements.
  const std::function<void(unsigned, Value *)> sweep = [&](unsigned rank, Value *address) {
    if (rank == 0) return initialize(builder, address, builder.getInt64(1), *type->getInitializer());
    Value *stride = builder.CreateExtractValue(descriptor, {descriptor_dimensions, rank - 1, 2});
    emit_loop(builder, builder.CreateExtractValue(descriptor, {descriptor_dimensions, rank - 1, 1}),
              [&](Value *i) { sweep(rank - 1, builder.CreatePtrAdd(address, builder.CreateMul(i, stride))); });
  };
  sweep(dimensions ? dimensions->getNumElements() : 0, first);
  call.eraseFromParent();
}

} // namespace

void expand_initialization(Module &module) {
  for (CallInst *call : calls_to(module, "_FortranAInitialize")) expand(*call);
}

} // namespace oclcc::fortran
