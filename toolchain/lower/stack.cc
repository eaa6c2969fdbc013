// Removes variable-length arrays, alloca and very large local arrays. They move to an explicit stack of the work-item,
// which grows upwards and faults when it is full. Recursion uses the same stack.
#include "format/abi.h"
#include "lower/passes.hpp"

namespace oclcc {
namespace {

/// Returns the address of two pointers: the stack's top, and its end.
constexpr const char *stack_source = "__oclkit_stack";
constexpr std::uint64_t stack_align = 16;

/// A GPU sets aside a kernel's private memory for every thread that it could run, so larger arrays would not fit.
constexpr std::uint64_t max_fixed_array = 64 << 10;

Value *top_address(IRBuilderBase &builder) { return call_named(builder, stack_source, builder.getPtrTy()); }
Value *load_top(IRBuilderBase &builder) { return builder.CreateLoad(builder.getPtrTy(), top_address(builder), "top"); }

void lower_allocas_of(Function &function) {
  const DataLayout &layout = function.getDataLayout();
  SmallVector<AllocaInst *> moved = all_of_kind<AllocaInst>(function);
  erase_if(moved, [&](AllocaInst *memory) {
    return memory->isStaticAlloca() && memory->getAllocationSize(layout)->getFixedValue() <= max_fixed_array;
  });
  // Pushing splits the entry block, and the allocas that stay must remain in its first part.
  BasicBlock &entry = function.getEntryBlock();
  const SmallVector<AllocaInst *> all = all_of_kind<AllocaInst>(function);
  for (AllocaInst *memory : reverse(all))
    if (!is_contained(moved, memory) && memory != &entry.front()) memory->moveBefore(entry, entry.begin());

  for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(function)) {
    IRBuilder<> builder(call);
    if (call->getIntrinsicID() == Intrinsic::stacksave) {
      replace(call, load_top(builder));
    } else if (call->getIntrinsicID() == Intrinsic::stackrestore) {
      pop_stack(builder, call->getArgOperand(0));
      call->eraseFromParent();
    }
  }
  if (moved.empty()) return;
  IRBuilder<> builder(&*find_if(entry, [&](Instruction &i) { return !isa<AllocaInst>(i) || is_contained(moved, &i); }));
  Value *top_at_entry = load_top(builder);
  for (ReturnInst *exit : all_of_kind<ReturnInst>(function)) {
    builder.SetInsertPoint(exit);
    pop_stack(builder, top_at_entry);
  }
  for (AllocaInst *memory : moved) {
    builder.SetInsertPoint(memory);
    replace(memory, push_stack(builder, allocated_bytes(builder, *memory), memory->getAlign()));
  }
}

} // namespace

Value *push_stack(IRBuilderBase &builder, Value *size, Align align) {
  const auto number = [&](Value *pointer) { return builder.CreatePtrToInt(pointer, builder.getInt64Ty()); };
  Value *start = load_top(builder);
  if (align > stack_align)
    start = builder.CreatePtrAdd(start, builder.CreateAnd(builder.CreateNeg(number(start)), align.value() - 1));
  Value *end = builder.CreateLoad(builder.getPtrTy(), byte_offset(builder, top_address(builder), 8), "end");
  Value *room = builder.CreateSub(number(end), number(start));
  emit_if(builder, builder.CreateOr(builder.CreateICmpSGT(size, room), builder.CreateIsNeg(size)),
          [&] { emit_fault(builder, OCLKIT_FAULT_STACK); });
  Value *rounded = builder.CreateAnd(builder.CreateAdd(size, builder.getInt64(stack_align - 1)), -stack_align);
  pop_stack(builder, builder.CreatePtrAdd(start, rounded));
  return start;
}

void pop_stack(IRBuilderBase &builder, Value *top) { builder.CreateStore(top, top_address(builder)); }

void lower_dynamic_allocas(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration()) lower_allocas_of(function);
}

void provide_stack(Module &module, std::uint64_t size) {
  pass_down(module, stack_source, [&](IRBuilderBase &builder) {
    // One work-item alone can have a far larger stack, in the state buffer.
    const bool once = builder.GetInsertBlock()->getParent()->hasFnAttribute(root::once);
    Value *memory = once ? static_cast<Value *>(call_named(builder, "__oclkit_big_stack", builder.getPtrTy()))
                         : allocate(builder, size, Align(stack_align), "stack");
    Value *length = once ? static_cast<Value *>(call_named(builder, "__oclkit_big_stack_size", builder.getInt64Ty()))
                         : builder.getInt64(size);
    Value *pointers = allocate(builder, 16, Align(8), "stack_pointers");
    builder.CreateStore(memory, pointers);
    builder.CreateStore(builder.CreatePtrAdd(memory, length), byte_offset(builder, pointers, 8));
    return pointers;
  });
}

} // namespace oclcc
