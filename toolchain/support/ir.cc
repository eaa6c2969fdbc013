#include "support/ir.hpp"

#include "support/diagnostics.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc {
namespace {

/// Moves what follows the builder into a new block, and leaves the builder at the open end of the old one.
BasicBlock *cut(IRBuilderBase &builder, const Twine &name) {
  BasicBlock *head = builder.GetInsertBlock();
  BasicBlock *tail = head->splitBasicBlock(builder.GetInsertPoint(), name);
  head->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(head);
  return tail;
}

void move_before(IRBuilderBase &builder, Instruction *instruction) {
  const DebugLoc location = builder.getCurrentDebugLocation();
  builder.SetInsertPoint(instruction);
  builder.SetCurrentDebugLocation(location);
}

} // namespace

Function *callee_of(const Value &value) {
  const auto *call = dyn_cast<CallBase>(&value);
  return call ? dyn_cast<Function>(call->getCalledOperand()) : nullptr;
}

SmallVector<CallInst *> calls_to(Module &module, StringRef name) {
  SmallVector<CallInst *> calls;
  if (Function *function = module.getFunction(name))
    for (const Use &use : function->uses())
      if (auto *call = dyn_cast<CallInst>(use.getUser()); call && call->isCallee(&use)) calls.push_back(call);
  return calls;
}

bool involves(const Instruction &instruction, Type::TypeID scalar) {
  const auto has_it = [&](const Value *value) { return value->getType()->getScalarType()->getTypeID() == scalar; };
  return has_it(&instruction) || any_of(instruction.operand_values(), has_it);
}

bool is_computed_from(const Value *value, function_ref<bool(const Value *)> matches, bool through_loads, size_t limit) {
  SetVector<const Value *> sources;
  sources.insert(value);
  for (size_t next = 0; next < std::min(sources.size(), limit); ++next) {
    if (matches(sources[next])) return true;
    if (const auto *step = dyn_cast<Instruction>(sources[next]); step && (through_loads || !isa<LoadInst>(step)))
      sources.insert(step->value_op_begin(), step->value_op_end());
  }
  return false;
}

std::vector<SmallVector<Function *>> call_cycles(Module &module) {
  std::vector<SmallVector<Function *>> cycles;
  CallGraph graph(module);
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component)
    if (component.hasCycle())
      cycles.push_back(map_to_vector(*component, [](CallGraphNode *node) { return node->getFunction(); }));
  return cycles;
}

DenseSet<const Function *> recursive_functions(Module &module) {
  DenseSet<const Function *> found;
  for (const auto &cycle : call_cycles(module)) found.insert(cycle.begin(), cycle.end());
  return found;
}

bool has_loops(const Function &function) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> back_edges;
  FindFunctionBackedges(function, back_edges);
  return !back_edges.empty();
}

bool is_irreducible(Function &function) {
  ReversePostOrderTraversal<const Function *> order(&function);
  return containsIrreducibleCFG<const BasicBlock *>(order, LoopInfo(DominatorTree(function)));
}

void prepare_call_at(IRBuilderBase &builder, Instruction *instruction) {
  builder.SetInsertPoint(instruction);
  if (DISubprogram *scope = instruction->getFunction()->getSubprogram(); scope && !instruction->getDebugLoc())
    builder.SetCurrentDebugLocation(DILocation::get(instruction->getContext(), 0, 0, scope));
}

CallInst *call_named(IRBuilderBase &builder, const Twine &name, Type *result, ArrayRef<Value *> arguments) {
  SmallVector<Type *> types;
  for (const Value *argument : arguments) types.push_back(argument->getType());
  Module *module = builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module->getOrInsertFunction(name.str(), FunctionType::get(result, types, false)),
                            arguments);
}

void replace(Instruction *old, Value *value) {
  if (value && !old->getType()->isVoidTy()) {
    if (isa<Instruction>(value) && !value->hasName()) value->takeName(old);
    old->replaceAllUsesWith(value);
  }
  old->eraseFromParent();
}

void return_zero(IRBuilderBase &builder) {
  Type *type = builder.getCurrentFunctionReturnType();
  builder.CreateRet(type->isVoidTy() ? nullptr : Constant::getNullValue(type));
}

AllocaInst *allocate(IRBuilderBase &builder, Type *type, const Twine &name) {
  BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type, nullptr, name);
}

AllocaInst *allocate(IRBuilderBase &builder, std::uint64_t size, Align align, const Twine &name) {
  AllocaInst *memory = allocate(builder, ArrayType::get(builder.getInt8Ty(), size), name);
  memory->setAlignment(align);
  return memory;
}

Value *allocated_bytes(IRBuilderBase &builder, AllocaInst &memory) {
  return builder.CreateMul(builder.CreateZExtOrTrunc(memory.getArraySize(), builder.getInt64Ty()),
                           builder.getInt64(memory.getDataLayout().getTypeAllocSize(memory.getAllocatedType())));
}

bool promote_variables(Function &function) {
  SmallVector<AllocaInst *> variables = all_of_kind<AllocaInst>(function);
  erase_if(variables,
           [](const AllocaInst *memory) { return !memory->isStaticAlloca() || !isAllocaPromotable(memory); });
  DominatorTree tree(function);
  PromoteMemToReg(variables, tree);
  return !variables.empty();
}

Value *byte_offset(IRBuilderBase &builder, Value *pointer, std::uint64_t offset) {
  return offset == 0 ? pointer : builder.CreateInBoundsPtrAdd(pointer, builder.getInt64(offset));
}

void emit_if(IRBuilderBase &builder, Value *condition, function_ref<void()> body) {
  BasicBlock *after = cut(builder, "after");
  BasicBlock *then = BasicBlock::Create(builder.getContext(), "then", after->getParent(), after);
  builder.CreateCondBr(condition, then, after);
  builder.SetInsertPoint(then);
  move_before(builder, builder.CreateBr(after));
  body();
  move_before(builder, &after->front());
}

void emit_loop(IRBuilderBase &builder, Value *begin, Value *end, Value *step, function_ref<void(Value *)> body) {
  BasicBlock *after = cut(builder, "done");
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *loop = BasicBlock::Create(builder.getContext(), "loop", after->getParent(), after);
  builder.CreateCondBr(builder.CreateICmpSLT(begin, end), loop, after);
  builder.SetInsertPoint(loop);
  PHINode *index = builder.CreatePHI(begin->getType(), 2, "i");
  auto *next = cast<Instruction>(builder.CreateNSWAdd(index, step, "next"));
  builder.CreateCondBr(builder.CreateICmpSLT(next, end), loop, after);
  index->addIncoming(begin, before);
  index->addIncoming(next, loop);
  move_before(builder, next);
  body(index);
  move_before(builder, &after->front());
}

void emit_loop(IRBuilderBase &builder, Value *count, function_ref<void(Value *)> body) {
  Value *zero = ConstantInt::get(count->getType(), 0);
  Value *one = ConstantInt::get(count->getType(), 1);
  if (count == one) return body(zero);
  emit_loop(builder, zero, count, one, body);
}

Function *start_function(IRBuilderBase &builder, Module &module, const Twine &name, ArrayRef<Type *> parameters) {
  Function *function = Function::Create(FunctionType::get(builder.getVoidTy(), parameters, false),
                                        GlobalValue::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "start", function));
  builder.SetCurrentDebugLocation({});
  builder.SetInsertPoint(builder.CreateRetVoid());
  return function;
}

void inline_calls(Function &function, function_ref<bool(const Function &)> is_wanted) {
  for (SmallVector<CallBase *> calls = all_of_kind<CallBase>(function); !calls.empty();) {
    CallBase &call = *calls.pop_back_val();
    Function *callee = call.getCalledFunction();
    if (!callee || callee->isDeclaration() || !is_wanted(*callee)) continue;
    InlineFunctionInfo info;
    if (InlineFunction(call, info).isSuccess()) append_range(calls, info.InlinedCallSites);
  }
}

Function *append_parameters(Function &function, ArrayRef<Type *> extra, bool variadic) {
  SmallVector<Type *> types(function.getFunctionType()->params());
  append_range(types, extra);
  Function *wider =
      Function::Create(FunctionType::get(function.getReturnType(), types, variadic), function.getLinkage());
  function.getParent()->getFunctionList().insert(function.getIterator(), wider);
  wider->copyAttributesFrom(&function);
  wider->takeName(&function);
  wider->copyMetadata(&function, 0);
  function.clearMetadata();
  wider->splice(wider->begin(), &function);
  for (auto [old, moved] : zip(function.args(), wider->args())) {
    moved.takeName(&old);
    old.replaceAllUsesWith(&moved);
  }
  function.replaceAllUsesWith(wider);
  function.eraseFromParent();
  return wider;
}

void inherit_context(Function &generated, const Function &model, unsigned line) {
  for (const Attribute attribute : model.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute()
            ? !attribute.getKindAsString().starts_with("oclkit")
            : is_contained({Attribute::SanitizeAddress, Attribute::UWTable}, attribute.getKindAsEnum()))
      generated.addFnAttr(attribute);
  const DISubprogram *source = model.getSubprogram();
  if (!source) return;
  DIBuilder debug(*generated.getParent(), true, source->getUnit());
  DISubprogram *scope = debug.createFunction(source->getFile(), generated.getName(), "", source->getFile(), line,
                                             debug.createSubroutineType(debug.getOrCreateTypeArray({})), 0,
                                             DINode::FlagArtificial, DISubprogram::SPFlagDefinition);
  debug.finalizeSubprogram(scope);
  generated.setSubprogram(scope);
  for (Instruction &instruction : instructions(generated))
    instruction.setDebugLoc(DILocation::get(generated.getContext(), 0, 0, scope));
}

void remove_dead_code(Module &module) {
  ModuleAnalysisManager unused;
  GlobalDCEPass().run(module, unused);
}

void verify(const Module &module, StringRef step) {
  std::string problems;
  raw_string_ostream out(problems);
  bool broken_lines = false;
  if (verifyModule(module, &out, &broken_lines))
    fail("internal error after " + step + "; please report it with this input:\n" + problems);
}

} // namespace oclcc
