// Gives each pointer its address space wherever that is the same on every path, copying a function for each mix of
// spaces that it is called with. Afterwards a pointer is flat only if it came from memory or an integer, or if paths
// with different spaces meet.
#include "lower/passes.hpp"

#include <llvm/IR/NoFolder.h>

namespace oclcc {
namespace {

constexpr unsigned no_space = ~0U; // nothing is known yet

/// Beyond this many copies of a function, further callers share one that takes flat pointers.
constexpr size_t max_copies = 8;

using Spaces = std::vector<unsigned>; // of each parameter

unsigned join(unsigned a, unsigned b) { return a == no_space || a == b ? b : b == no_space ? a : flat_space; }

struct Copy {
  Spaces parameters;
  DenseMap<const Value *, unsigned> spaces;
  DenseMap<const CallInst *, Copy *> callees;
  unsigned result = no_space;
  Function *function = nullptr;

  unsigned space_of(const Value *value) const {
    if (value->getType()->getPointerAddressSpace() != flat_space) return value->getType()->getPointerAddressSpace();
    if (isa<UndefValue>(value)) return no_space;
    if (isa<ConstantPointerNull>(value)) return global_space;
    const auto known = spaces.find(value);
    return known == spaces.end() ? no_space : known->second;
  }
};

unsigned settled(unsigned space) { return space == no_space ? global_space : space; }

/// Moves the constant tables to their space, and casts them to flat as kernels do their buffers.
void mark_sources(Module &module) {
  PointerType *flat = PointerType::getUnqual(module.getContext());
  for (GlobalVariable &table : make_early_inc_range(module.globals())) {
    if (table.getAddressSpace() != flat_space) continue;
    auto *moved = new GlobalVariable(module, table.getValueType(), true, GlobalValue::PrivateLinkage,
                                     table.getInitializer(), "", &table, GlobalValue::NotThreadLocal, constant_space);
    moved->takeName(&table);
    moved->setAlignment(module.getDataLayout().getPreferredAlign(&table));
    table.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, flat));
    table.eraseFromParent();
  }
  expand_constant_expressions(module);
}

class Inference {
public:
  Function *specialize_root(Function &function) {
    Spaces spaces;
    for (const Argument &parameter : function.args())
      spaces.push_back(parameter.hasByValAttr()             ? private_space
                       : parameter.getType()->isPointerTy() ? parameter.getType()->getPointerAddressSpace()
                                                            : flat_space);
    return build(function, analyze(function, spaces));
  }

private:
  Copy &analyze(Function &function, Spaces parameters) {
    std::map<Spaces, Copy> &copies = copies_[&function];
    if (copies.size() >= max_copies && !copies.count(parameters)) parameters.assign(parameters.size(), flat_space);
    const auto [entry, is_new] = copies.try_emplace(parameters);
    Copy &copy = entry->second;
    if (!is_new) return copy;
    copy.parameters = parameters;
    for (const Argument &parameter : function.args()) copy.spaces[&parameter] = parameters[parameter.getArgNo()];
    const ReversePostOrderTraversal<Function *> order(&function);
    for (bool changed = true; changed;) {
      changed = false;
      for (BasicBlock *block : order)
        for (Instruction &instruction : *block) changed |= update(copy, instruction);
    }
    return copy;
  }

  bool update(Copy &copy, Instruction &instruction) {
    if (const auto *exit = dyn_cast<ReturnInst>(&instruction);
        exit && exit->getFunction()->getReturnType()->isPointerTy())
      copy.result = join(copy.result, copy.space_of(exit->getReturnValue()));
    unsigned space = flat_space;
    if (Function *callee = callee_of(instruction); callee && !callee->isDeclaration()) {
      const auto *call = cast<CallInst>(&instruction);
      Spaces arguments;
      for (const Value *argument : call->args())
        arguments.push_back(argument->getType()->isPointerTy() ? settled(copy.space_of(argument)) : flat_space);
      Copy &target = analyze(*callee, arguments);
      copy.callees[call] = &target;
      space = settled(target.result);
    }
    if (!instruction.getType()->isPointerTy() || instruction.getType()->getPointerAddressSpace() != flat_space)
      return false;
    if (isa<AllocaInst>(instruction)) space = private_space;
    if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst, FreezeInst>(instruction)) {
      space = no_space;
      for (const Value *operand : instruction.operand_values())
        if (operand->getType()->isPointerTy()) space = join(space, copy.space_of(operand));
      // A pointer made of nothing but undefined values still needs a space, and its users must learn it.
      if (!isa<PHINode>(instruction)) space = settled(space);
    }
    unsigned &known = copy.spaces.try_emplace(&instruction, no_space).first->second;
    const unsigned joined = join(known, space);
    return std::exchange(known, joined) != joined;
  }

  Function *build(Function &original, Copy &copy) {
    if (copy.function) return copy.function;
    LLVMContext &context = original.getContext();
    const auto retyped = [&](Type *type, unsigned space) {
      return type->isPointerTy() && type->getPointerAddressSpace() == flat_space
                 ? PointerType::get(context, settled(space))
                 : type;
    };
    SmallVector<Type *> types;
    for (const Argument &parameter : original.args())
      types.push_back(retyped(parameter.getType(), copy.parameters[parameter.getArgNo()]));
    Function *function = copy.function =
        Function::Create(FunctionType::get(retyped(original.getReturnType(), copy.result), types, false),
                         original.getLinkage(), original.getName(), original.getParent());
    function->setAttributes(original.getAttributes());

    ValueToValueMapTy map;
    for (auto [old, parameter] : zip(original.args(), function->args())) {
      parameter.setName(old.getName());
      map[&old] = &parameter;
    }
    SmallVector<BasicBlock *> blocks;
    for (BasicBlock &block : original) map[&block] = blocks.emplace_back(CloneBasicBlock(&block, map, "", function));
    remapInstructionsInBlocks(blocks, map);
    for (Instruction &old : instructions(original)) {
      auto *instruction = cast<Instruction>(map[&old]);
      if (const auto known = copy.spaces.find(&old); known != copy.spaces.end())
        instruction->mutateType(retyped(old.getType(), known->second));
    }
    for (CallInst *old : all_of_kind<CallInst>(original))
      if (Copy *target = copy.callees.lookup(old))
        redirect(*cast<CallInst>(map[old]), *build(*callee_of(*old), *target));
    for (Instruction *instruction : all_of_kind(*function)) convert_operands(*instruction);
    return function;
  }

  static Value *convert(Value *pointer, Type *type, Instruction *before) {
    if (pointer->getType() == type) return pointer;
    if (isa<UndefValue, ConstantPointerNull>(pointer)) return Constant::getNullValue(type);
    if (pointer->getType()->getPointerAddressSpace() != flat_space && type->getPointerAddressSpace() != flat_space)
      pointer = convert(pointer, PointerType::getUnqual(type->getContext()), before);
    return IRBuilder<NoFolder>(before).CreateAddrSpaceCast(pointer, type);
  }

  static void redirect(CallInst &call, Function &callee) {
    Type *wanted = call.getType();
    call.mutateFunctionType(callee.getFunctionType());
    call.setCalledFunction(&callee);
    if (wanted == call.getType()) return;
    const SmallVector<Use *> uses(make_pointer_range(call.uses()));
    Value *converted = convert(&call, wanted, call.getNextNode());
    for (Use *use : uses) use->set(converted);
  }

  /// The type that an instruction needs of a pointer operand; null if it takes any.
  static Type *needed_type(const Instruction &instruction, const Use &operand) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst, FreezeInst>(instruction))
      return instruction.getType();
    if (isa<ReturnInst>(instruction)) return instruction.getFunction()->getReturnType();
    if (const auto *call = dyn_cast<CallInst>(&instruction))
      return call->isCallee(&operand) ? nullptr : call->getFunctionType()->getParamType(operand.getOperandNo());
    const unsigned address = isa<StoreInst>(instruction) ? 1 : 0;
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) && operand.getOperandNo() == address)
      return nullptr;
    return PointerType::getUnqual(instruction.getContext());
  }

  static void convert_operands(Instruction &instruction) {
    if (isa<ICmpInst>(instruction) && instruction.getOperand(0)->getType() == instruction.getOperand(1)->getType())
      return;
    // A wrapper may pass a null pointer of any space.
    if (isa<ICmpInst>(instruction) && isa<ConstantPointerNull>(instruction.getOperand(1)))
      return instruction.setOperand(1, Constant::getNullValue(instruction.getOperand(0)->getType()));
    if (isa<AddrSpaceCastInst>(instruction))
      return replace(&instruction, convert(instruction.getOperand(0), instruction.getType(), &instruction));
    auto *phi = dyn_cast<PHINode>(&instruction);
    for (Use &operand : instruction.operands()) {
      Type *type = operand->getType()->isPointerTy() ? needed_type(instruction, operand) : nullptr;
      if (type && phi) {
        BasicBlock *from = phi->getIncomingBlock(operand);
        phi->setIncomingValueForBlock(from, convert(operand, type, from->getTerminator()));
      } else if (type) {
        operand.set(convert(operand, type, &instruction));
      }
    }
  }

  std::map<Function *, std::map<Spaces, Copy>> copies_;
};

} // namespace

void infer_address_spaces(Module &module) {
  mark_sources(module);
  SmallVector<Function *> roots;
  for (Function &function : module) {
    if (!function.isDeclaration()) EliminateUnreachableBlocks(function);
    if (function.hasFnAttribute(root::any)) roots.push_back(&function);
  }
  Inference inference;
  for (Function *original : roots) {
    inference.specialize_root(*original)->takeName(original);
    original->setLinkage(GlobalValue::InternalLinkage);
  }
  remove_dead_code(module);
}

} // namespace oclcc
