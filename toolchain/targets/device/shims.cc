// The functions through which OpenCL C calls C on a device. A pointer of C may point anywhere, but one of OpenCL C has
// a space, so each that comes back is tested.
#include "format/abi.h"
#include "link/entries.hpp"
#include "link/join.hpp"
#include "targets/device/device.hpp"

namespace oclcc::device {
namespace {

/// Takes a pointer, a space, and whether C has stored the pointer. Tells whether it is null or points there.
constexpr const char *space_test = "__oclkit_is_in_space";

unsigned address_space(format::Space space) {
  switch (space) {
  case format::Space::global: return global_space;
  case format::Space::constant: return constant_space;
  case format::Space::local: return local_space;
  default: return private_space;
  }
}

void check_space(IRBuilderBase &builder, Value *pointer, format::Space space, const Shim &shim, const Twine &what,
                 bool is_stored) {
  CallInst *test = call_named(builder, space_test, builder.getInt1Ty(),
                              {pointer, builder.getInt32(address_space(space)), builder.getInt1(is_stored)});
  test->getCalledFunction()->setDoesNotAccessMemory();
  test->getCalledFunction()->setDoesNotThrow();
  test->getCalledFunction()->setWillReturn();
  constexpr const char *keywords[] = {"__private", "__global", "__constant", "__local"};
  const std::string message =
      (shim.declaration->location.text() + ": " + in_quotes(shim.declaration->name) + " " + what + " that is not " +
       keywords[static_cast<size_t>(space)] + ", as this prototype says; give back the value, or an index")
          .str();
  emit_if(builder, builder.CreateNot(test), [&] {
    call_named(builder, "__oclkit_fail_with", builder.getVoidTy(),
               {builder.getInt32(OCLKIT_FAULT_TRAP), builder.CreateGlobalString(message)});
  });
}

/// Calls `visit` with the offset of each pointer in a value. What a union holds is not known.
void each_pointer(const format::Type &type, std::uint64_t offset, function_ref<void(std::uint64_t)> visit) {
  if (type.kind == format::TypeKind::pointer) return visit(offset);
  if (type.kind == format::TypeKind::array && find_pointer(type))
    for (std::uint64_t i = 0; i < type.count; ++i)
      each_pointer(type.element[0], offset + i * type.element[0].size, visit);
  if (type.kind == format::TypeKind::struct_)
    for (const format::Member &member : type.members) each_pointer(member.type, offset + member.offset / 8, visit);
}

/// A pointer in the wrapper's memory, which C may change.
struct Slot {
  Value *address, *before;
  std::string what;
};

/// Lists the pointers in the memory that an argument points to. A buffer is left out: other work-items may be writing
/// to it, and a pointer into it may be past its end.
void add_slots(IRBuilderBase &builder, const format::Parameter &parameter, Value *argument, size_t position,
               SmallVectorImpl<Slot> &slots) {
  if (!parameter.is_pointer() || parameter.read_only || parameter.space == format::Space::global ||
      !find_pointer(parameter.type))
    return;
  std::uint64_t count = 1;
  for (const format::Extent &extent : parameter.extents)
    if (extent.size() == 1 && extent[0].op == format::Term::Op::constant)
      count *= std::max<std::int64_t>(extent[0].value, 1);
  Value *nothing = allocate(builder, count * parameter.type.size, Align(8));
  Value *base = builder.CreateSelect(builder.CreateIsNull(argument), nothing, argument);
  for (std::uint64_t i = 0; i < count; ++i)
    each_pointer(parameter.type, i * parameter.type.size, [&](std::uint64_t offset) {
      Value *address = byte_offset(builder, base, offset);
      builder.CreateAlignedStore(Constant::getNullValue(builder.getPtrTy()), byte_offset(builder, nothing, offset),
                                 Align(1));
      slots.push_back({address, builder.CreateFreeze(builder.CreateAlignedLoad(builder.getPtrTy(), address, Align(1))),
                       "stored through its parameter " + std::to_string(position + 1) + " a pointer"});
    });
}

bool is_surely_in(const Value *pointer, unsigned space) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [&](const Value *object) {
    // A variable whose address leaves the code moves to the state buffer.
    return isa<ConstantPointerNull>(object) || (isa<GlobalVariable>(object) && space == global_space) ||
           object->getType()->getPointerAddressSpace() == space;
  });
}

bool may_store_other_than_global_pointer(const Instruction &instruction) {
  if (!isa<StoreInst>(instruction)) return false;
  const Value *value = instruction.getOperand(0);
  if (const auto *number = dyn_cast<PtrToIntInst>(value)) value = number->getPointerOperand();
  return value->getType()->isAggregateType() || (value->getType()->isPointerTy() && !is_surely_in(value, global_space));
}

} // namespace

Function *make_shim(Module &module, const Shim &shim) {
  LLVMContext &context = module.getContext();
  IRBuilder<> builder(context);
  const format::Type &result = shim.declaration->result;
  Type *plain_result = result.kind == format::TypeKind::pointer ? builder.getPtrTy(address_space(result.space))
                                                                : plain_type(context, result);
  const bool returns_by_address = !plain_result && result.kind != format::TypeKind::void_;
  SmallVector<Type *> types(returns_by_address ? 1 : 0, builder.getPtrTy(private_space));
  for (const format::Parameter &parameter : shim.declaration->parameters) {
    Type *type = passed_type(context, parameter);
    types.push_back(type->isPointerTy() ? builder.getPtrTy(address_space(parameter.space)) : type);
  }
  Function *function =
      Function::Create(FunctionType::get(plain_result ? plain_result : builder.getVoidTy(), types, false),
                       GlobalValue::ExternalLinkage, shim.name, module);
  function->addFnAttr(root::any);
  builder.SetInsertPoint(BasicBlock::Create(context, "start", function));
  ReturnInst *exit = builder.CreateRet(plain_result ? PoisonValue::get(plain_result) : nullptr);
  builder.SetInsertPoint(exit);
  const SmallVector<Value *> arguments = map_to_vector(function->args(), [&](Argument &argument) -> Value * {
    return argument.getType()->isPointerTy() ? builder.CreateAddrSpaceCast(&argument, builder.getPtrTy()) : &argument;
  });
  Value *null = Constant::getNullValue(builder.getPtrTy());
  SmallVector<Slot> slots;
  if (returns_by_address)
    each_pointer(result, 0, [&](std::uint64_t offset) {
      slots.push_back({byte_offset(builder, arguments[0], offset), null, "returned, in a struct, a pointer"});
      builder.CreateAlignedStore(null, slots.back().address, Align(1));
    });
  for (const auto &[position, parameter] : enumerate(shim.declaration->parameters))
    add_slots(builder, parameter, arguments[position + returns_by_address], position, slots);

  Value *value = call_c(builder, *shim.definition, ArrayRef(arguments).drop_front(returns_by_address),
                        returns_by_address ? arguments[0] : nullptr);

  // A place that C has left alone may hold anything.
  for (const Slot &slot : slots) {
    Value *after = builder.CreateFreeze(builder.CreateAlignedLoad(builder.getPtrTy(), slot.address, Align(1)));
    check_space(builder, builder.CreateSelect(builder.CreateICmpEQ(after, slot.before), null, after),
                format::Space::global, shim, slot.what, true);
  }
  if (plain_result && plain_result->isPointerTy()) {
    check_space(builder, value, result.space, shim, "returned a pointer", false);
    Value *cast = builder.CreateAddrSpaceCast(value, plain_result);
    value = result.space == format::Space::global
                ? cast
                : builder.CreateSelect(builder.CreateIsNull(value), Constant::getNullValue(plain_result), cast);
  }
  if (plain_result) exit->setOperand(0, value);
  if (const Function *code = module.getFunction(shim.definition->name)) inherit_context(*function, *code);
  return function;
}

void settle_pointer_checks(Module &module) {
  const SmallVector<CallInst *> tests = calls_to(module, space_test);
  SetVector<Function *> shims;
  for (CallInst *test : tests) {
    shims.insert(test->getFunction());
    IRBuilder<> builder(test);
    Value *pointer = test->getArgOperand(0);
    const unsigned space = cast<ConstantInt>(test->getArgOperand(1))->getZExtValue();
    const bool is_stored = cast<ConstantInt>(test->getArgOperand(2))->isOne();
    if (is_surely_in(pointer, space) ||
        (is_stored && !Reach(test->getFunction()).find(may_store_other_than_global_pointer))) {
      replace(test, builder.getTrue());
      continue;
    }
    Value *bits = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
    replace(test, builder.CreateOr(has_tag(builder, bits, space), builder.CreateIsNull(bits)));
  }
  for (Function *shim : shims) removeUnreachableBlocks(*shim);
  if (!tests.empty()) remove_dead_code(module);
}

} // namespace oclcc::device
