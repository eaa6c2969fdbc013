// Pointers are followed through values, calls and memory, without regard to the order of statements. Memory is divided
// into cells by unification, as in Steensgaard's analysis, with one cell for each member of each type of struct.
#include "lower/misaligned.hpp"

#include "link/reach.hpp"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/Support/KnownBits.h>

namespace oclcc {
namespace {

/// Fortran's descriptors, our library and generated code step by bytes too, but keep their pointers aligned.
bool is_users_c(const Function &function) {
  const DISubprogram *source = function.getSubprogram();
  return source && source->isDefinition() && !source->isArtificial() && !function.getName().starts_with("__oclkit") &&
         !source->getFilename().starts_with("<libc>") && source->getUnit()->getProducer().contains("clang");
}

/// A node is a pointer's value, or a cell, which stands for all the pointers that some memory holds.
class PointerFlow {
public:
  PointerFlow(const DataLayout &layout, ArrayRef<GlobalValue *> reached) : layout_(layout) {
    for (GlobalValue *value : reached) {
      if (auto *variable = dyn_cast<GlobalVariable>(value); variable && variable->hasInitializer())
        add_initial(cell_at(variable), *variable->getInitializer());
      if (auto *function = dyn_cast<Function>(value)) add_function(*function);
    }
    spread();
  }

  Align alignment(const Value *pointer, Align stated) const {
    const auto found = nodes_.find({pointer, own});
    return found == nodes_.end() ? stated : std::min(stated, bounds_[cells_.findLeader(found->second)]);
  }

private:
  using Node = unsigned;
  static constexpr Node none = ~0U;
  /// Keys of `nodes_`, beside the positions of members and parameters.
  static constexpr int own = -1, result = -2, variadic = -3;

  Node make_node() {
    bounds_.emplace_back(Value::MaximumAlignment);
    targets_.push_back(none);
    cells_.grow(bounds_.size());
    return bounds_.size() - 1;
  }

  Node named(const void *owner, int part) {
    const auto [entry, is_new] = nodes_.try_emplace({owner, part});
    if (is_new) entry->second = make_node();
    return entry->second;
  }

  Node node(const Value *value) {
    // Null would join the cells of all the pointers that may be null.
    if (isa<ConstantData>(value)) return make_node();
    const bool is_new = !nodes_.count({value, own});
    const Node made = named(value, own);
    if (const auto *variable = dyn_cast<GlobalVariable>(value)) limit(made, variable->getAlign());
    if (is_new && isa<ConstantExpr>(value) && isa<GEPOperator>(value)) add_step(*cast<GEPOperator>(value), true);
    return made;
  }

  /// The cell that a node's pointers lead to.
  Node target(Node from) {
    from = cells_.findLeader(from);
    if (targets_[from] == none) {
      const Node made = make_node();
      targets_[from] = made;
    }
    return targets_[from];
  }

  /// A global struct's first member has no step of its own.
  Node cell_at(const Value *address) {
    Node cell = target(node(address));
    if (const auto *variable = dyn_cast<GlobalVariable>(address))
      for (Type *type = variable->getValueType(); type->getNumContainedTypes() != 0; type = type->getContainedType(0))
        if (type->isStructTy()) cell = named(type, 0);
    return cell;
  }

  void unify(Node a, Node b) {
    while (a != none && b != none && (a = cells_.findLeader(a)) != (b = cells_.findLeader(b))) {
      const Node leader = cells_.join(a, b);
      a = targets_[a];
      b = targets_[b];
      targets_[leader] = a == none ? b : a;
    }
  }

  void limit(Node pointer, MaybeAlign bound) {
    bounds_[pointer] = std::min(bounds_[pointer], bound.value_or(bounds_[pointer]));
  }

  void flow(Node from, Node to) {
    flows_.emplace_back(from, to);
    unify(target(from), target(to));
  }

  void flow(const Value *from, Node to) {
    if (from && from->getType()->isPointerTy()) flow(node(from), to);
  }

  Align alignment_of_multiple(const Value *count, std::uint64_t size) const {
    const unsigned zeros = computeKnownBits(count, layout_).countMinTrailingZeros() + countr_zero(size);
    return Align(std::uint64_t{1} << std::min(zeros, Value::MaxAlignmentExponent));
  }

  void add_step(const GEPOperator &step, bool counts) {
    const Node base = node(step.getPointerOperand()), address = node(&step);
    flows_.emplace_back(base, address);
    Node cell = target(base);
    std::uint64_t offset = 0;
    for (auto index = gep_type_begin(step); index != gep_type_end(step); ++index) {
      const auto *constant = dyn_cast<ConstantInt>(index.getOperand());
      if (StructType *record = index.getStructTypeOrNull()) {
        cell = named(record, static_cast<int>(constant->getZExtValue()));
        offset += layout_.getStructLayout(record)->getElementOffset(constant->getZExtValue());
      } else if (constant) {
        offset += constant->getSExtValue() * index.getSequentialElementStride(layout_).getFixedValue();
      } else if (counts) {
        limit(address, alignment_of_multiple(index.getOperand(), index.getSequentialElementStride(layout_)));
      }
    }
    if (counts) limit(address, commonAlignment(bounds_[address], offset));
    unify(target(address), cell);
  }

  /// `(T *)((uintptr_t)bytes + k)`. A number that is no such sum, as after a mask, is taken to be aligned.
  void add_sum(const IntToPtrInst &cast) {
    constexpr size_t most_terms = 32;
    SetVector<const Value *> terms;
    terms.insert(cast.getOperand(0));
    Align offsets(Value::MaximumAlignment);
    bool has_base = false;
    for (size_t next = 0; next < std::min(terms.size(), most_terms); ++next) {
      const auto *step = dyn_cast<Operator>(terms[next]);
      const unsigned opcode = step ? step->getOpcode() : 0;
      if (opcode == Instruction::PtrToInt) {
        flow(step->getOperand(0), node(&cast));
        has_base = true;
      } else if (is_contained({Instruction::Add, Instruction::Sub}, opcode) || opcode == Instruction::PHI) {
        terms.insert(step->value_op_begin(), step->value_op_end());
      } else {
        offsets = std::min(offsets, alignment_of_multiple(terms[next], 1));
      }
    }
    if (has_base) limit(node(&cast), offsets);
  }

  void add_initial(Node cell, const Constant &value) {
    flow(&value, cell);
    if (!isa<ConstantAggregate>(value)) return;
    for (const Use &part : value.operands())
      add_initial(isa<ConstantStruct>(value) ? named(value.getType(), static_cast<int>(part.getOperandNo())) : cell,
                  *cast<Constant>(part));
  }

  void add_library_call(const CallBase &call, StringRef name) {
    const auto argument = [&](unsigned position) { return node(call.getArgOperand(position)); };
    const bool copies = isa<MemTransferInst>(call) || is_contained({"memcpy", "memmove"}, name);
    if (call.arg_size() == 0) return;
    if (call.arg_size() > 1 && copies) unify(target(argument(0)), target(argument(1)));
    if (call.arg_size() > 1 && name.starts_with("strto")) limit(target(argument(1)), Align(1));
    if (isa<VAStartInst>(call)) unify(target(target(argument(0))), named(nullptr, variadic));
    if (isa<VACopyInst>(call)) unify(target(argument(0)), target(argument(1)));
    if (!call.getType()->isPointerTy()) return;
    if (copies || is_contained({"memset", "realloc"}, name) || name.starts_with("llvm.threadlocal"))
      flow(argument(0), node(&call));
    else if ((name.starts_with("str") && !name.ends_with("dup")) || name.starts_with("stp") ||
             is_contained({"memchr", "memrchr", "memmem", "mempcpy"}, name))
      limit(node(&call), Align(1));
  }

  /// Calls through pointers meet their callees at the nodes of the function's type.
  void add_call(const CallBase &call) {
    const Function *callee = callee_of(call);
    for (const Use &argument : call.args())
      if (argument->getType()->isPointerTy()) node(argument);
    if (callee && callee->isDeclaration()) return add_library_call(call, callee->getName());
    for (const Use &argument : call.args()) {
      const unsigned position = argument.getOperandNo();
      const size_t fixed = callee ? callee->arg_size() : call.getFunctionType()->getNumParams();
      flow(argument, position >= fixed ? named(nullptr, variadic)
                     : callee          ? node(callee->getArg(position))
                                       : named(call.getFunctionType(), static_cast<int>(position)));
    }
    if (call.getType()->isPointerTy())
      flow(callee ? named(callee, result) : named(call.getFunctionType(), result), node(&call));
  }

  void add_function(const Function &function) {
    if (function.hasAddressTaken()) {
      for (const Argument &parameter : function.args())
        if (parameter.getType()->isPointerTy())
          flow(named(function.getFunctionType(), static_cast<int>(parameter.getArgNo())), node(&parameter));
      flow(named(&function, result), named(function.getFunctionType(), result));
    }
    const bool counts = is_users_c(function);
    for (const Instruction &instruction : instructions(function)) {
      const Value *address = getLoadStorePointerOperand(&instruction);
      const Node cell = address ? cell_at(address) : none;
      if (const auto *store = dyn_cast<StoreInst>(&instruction)) flow(store->getValueOperand(), cell);
      if (const auto *call = dyn_cast<CallBase>(&instruction)) add_call(*call);
      if (const auto *exit = dyn_cast<ReturnInst>(&instruction)) flow(exit->getReturnValue(), named(&function, result));
      if (!instruction.getType()->isPointerTy()) continue;
      const Node value = node(&instruction);
      if (isa<LoadInst>(instruction)) flow(cell, value);
      if (isa<PHINode, SelectInst>(instruction))
        for (const Value *choice : instruction.operand_values()) flow(choice, value);
      if (const auto *step = dyn_cast<GEPOperator>(&instruction)) add_step(*step, counts);
      if (const auto *sum = dyn_cast<IntToPtrInst>(&instruction); sum && counts) add_sum(*sum);
      if (const auto *local = dyn_cast<AllocaInst>(&instruction); local && counts) limit(value, local->getAlign());
    }
  }

  void spread() {
    std::vector<SmallVector<Node, 2>> successors(bounds_.size());
    for (const auto &[from, to] : flows_) successors[cells_.findLeader(from)].push_back(cells_.findLeader(to));
    std::vector<Node> changed;
    for (Node member = 0; member < bounds_.size(); ++member) {
      changed.push_back(cells_.findLeader(member));
      limit(changed.back(), bounds_[member]);
    }
    while (!changed.empty()) {
      const Node from = changed.back();
      changed.pop_back();
      for (const Node to : successors[from])
        if (bounds_[from] < bounds_[to]) {
          bounds_[to] = bounds_[from];
          changed.push_back(to);
        }
    }
  }

  const DataLayout &layout_;
  DenseMap<std::pair<const void *, int>, Node> nodes_;
  IntEqClasses cells_;
  std::vector<Align> bounds_; ///< by node: the most alignment that all its pointers have
  std::vector<Node> targets_; ///< by leader
  std::vector<std::pair<Node, Node>> flows_;
};

/// `analysed` is the same instruction in the copy of the module that `flow` describes.
void relax_access(Instruction &access, const Instruction &analysed, const PointerFlow &flow) {
  const Value *address = getLoadStorePointerOperand(&analysed);
  if (access.isAtomic()) return;
  if (auto *load = dyn_cast<LoadInst>(&access)) load->setAlignment(flow.alignment(address, load->getAlign()));
  if (auto *store = dyn_cast<StoreInst>(&access)) store->setAlignment(flow.alignment(address, store->getAlign()));
  auto *call = dyn_cast<CallBase>(&access);
  for (unsigned position = 0; call && position < call->arg_size(); ++position) {
    const Align stated = call->getParamAlign(position).valueOrOne(),
                known = flow.alignment(analysed.getOperand(position), stated);
    // For a struct that is passed by value, the alignment is that of the callee's copy.
    if (known == stated || call->isByValArgument(position)) continue;
    call->removeParamAttr(position, Attribute::Alignment);
    call->addParamAttr(position, Attribute::getWithAlignment(call->getContext(), known));
    if (Function *callee = callee_of(*call); callee && position < callee->arg_size())
      callee->removeParamAttr(position, Attribute::Alignment);
  }
}

} // namespace

void admit_misalignment(Module &module, ArrayRef<SmallVector<Function *>> roots) {
  // The analysis needs variables as values, and works on a copy so that aligned code stays exactly as it was.
  ValueToValueMapTy copies;
  const std::unique_ptr<Module> copy = CloneModule(module, copies);
  std::vector<std::pair<Instruction *, WeakVH>> accesses;
  SmallVector<GlobalValue *> reached;
  SmallVector<Function *> all_roots;
  for (const ArrayRef<Function *> functions : roots) append_range(all_roots, functions);
  const Reach reach(all_roots);
  for (GlobalValue *value : reach.values()) reached.push_back(cast<GlobalValue>(copies[value]));
  for (Function *function : reach.functions())
    for (Instruction &instruction : instructions(*function))
      if (isa<LoadInst, StoreInst, CallBase>(instruction)) accesses.emplace_back(&instruction, &*copies[&instruction]);
  copies.clear();
  for (GlobalValue *value : reached)
    if (isa<Function>(value) && !value->isDeclaration()) promote_variables(*cast<Function>(value));

  const PointerFlow flow(module.getDataLayout(), reached);
  for (const auto &[access, analysed] : accesses)
    if (analysed) relax_access(*access, *cast<Instruction>(analysed), flow);
}

} // namespace oclcc
