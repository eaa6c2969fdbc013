// From markers to regions, and what becomes of each region.
#include "frontend/directives/problems.hpp"
#include "frontend/directives/region.hpp"
#include "support/ir.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::directives {
namespace {

Instruction *next_in_layout(Instruction *instruction) {
  if (Instruction *next = instruction->getNextNode()) return next;
  BasicBlock *block = instruction->getParent()->getNextNode();
  return block ? &block->front() : nullptr;
}

bool is_marker(const Value &value) {
  const Function *callee = callee_of(value);
  return callee && callee->getName() == marker;
}

int number_in(const CallInst &call, unsigned position) {
  return static_cast<int>(cast<ConstantInt>(call.getArgOperand(position))->getSExtValue());
}

/// Fortran gives the address as an integer, which it may have taken from a descriptor.
const Value *object_in(const CallInst &call) {
  const Value *address = call.getArgOperand(2);
  if (const auto *integer = dyn_cast<PtrToIntOperator>(address)) address = integer->getPointerOperand();
  return address->getType()->isPointerTy() ? getUnderlyingObject(address) : nullptr;
}

/// Regions of one name may be nested.
Instruction *matching_end(ArrayRef<Region> regions) {
  int depth = 0;
  for (const Region &other : regions) {
    if (other.pragma->name != regions.front().pragma->name) continue;
    depth += (other.pragma->extent == Pragma::Extent::to_end) - (other.pragma->kind == Pragma::Kind::end);
    if (depth == 0) return other.begin;
  }
  return regions.front().begin;
}

Instruction *end_of_loop(Instruction *begin, const LoopInfo &loops) {
  for (BasicBlock *block = begin->getParent()->getNextNode(); block; block = block->getNextNode())
    if (const Loop *loop = loops.getLoopFor(block); loop && !loop->contains(begin)) {
      Instruction *end = begin;
      for (; block; block = block->getNextNode())
        if (loop->contains(block) && block->getNextNode()) end = &block->getNextNode()->front();
      return end;
    }
  return begin;
}

/// flang gives the stores of one assignment the same position. If its label ends a `do`, the store of the counter after
/// the loop has that position too.
Instruction *end_of_assignment(Instruction *begin, const LoopInfo &loops) {
  const Loop *loop = loops.getLoopFor(begin->getParent());
  Instruction *last = nullptr;
  for (Instruction *next = next_in_layout(begin); next && !is_marker(*next); next = next_in_layout(next)) {
    if (loop && next->isTerminator() && is_contained(successors(next), loop->getHeader())) break;
    if (!isa<StoreInst, MemIntrinsic>(next)) continue;
    if (last && next->getDebugLoc() != last->getDebugLoc()) break;
    last = next;
  }
  return last ? last->getNextNode() : begin;
}

std::vector<Region> find_regions(Function &function, ArrayRef<CallInst *> markers, ArrayRef<Pragma> pragmas) {
  std::vector<Region> regions;
  for (CallInst *call : markers) {
    const Pragma &pragma = pragmas[number_in(*call, 0)];
    if (const int variable = number_in(*call, 1); variable < 0) {
      regions.push_back({&pragma, call, call, SmallVector<const Value *>(pragma.privates.size())});
    } else {
      regions.back().privates[variable] = object_in(*call);
      regions.back().begin = regions.back().end = call;
    }
  }
  const LoopInfo loops{DominatorTree(function)};
  for (auto [position, region] : enumerate(regions)) {
    const Pragma::Extent extent = region.pragma->extent;
    if (extent == Pragma::Extent::to_end) region.end = matching_end(ArrayRef(regions).drop_front(position));
    if (extent == Pragma::Extent::loop) region.end = end_of_loop(region.begin, loops);
    if (extent == Pragma::Extent::statement) region.end = end_of_assignment(region.begin, loops);
  }
  return regions;
}

bool writes_shared_memory(const Region &region, IsReduction is_reduction) {
  return region.begin == region.end || any_of(region.body(), [&](const Instruction *instruction) {
           if (const auto *store = dyn_cast<StoreInst>(instruction))
             return !is_private(store->getPointerOperand(), is_reduction);
           if (const auto *fill = dyn_cast<MemIntrinsic>(instruction))
             return !is_private(fill->getDest(), is_reduction);
           return instruction->mayWriteToMemory() && !isa<IntrinsicInst>(instruction) && !is_marker(*instruction);
         });
}

void check_privates(const Region &region, ArrayRef<Region> regions) {
  const Pragma &pragma = *region.pragma;
  if (pragma.privates.empty()) return;
  const SmallVector<Instruction *> body = region.body();
  for (const auto &[variable, object] : zip(pragma.privates, region.privates)) {
    const bool is_common_block = StringRef(variable.name).starts_with("/");
    if (variable.reduced || (!is_common_block && (!object || !may_write(body, object)))) continue;
    const auto refuse = [&, &variable = variable](Affects affects, const char *why) {
      note_problem(*region.begin->getFunction(), pragma, affects,
                   in_quotes(pragma.name) + " runs serially in a kernel, without a copy for '" +
                       (variable.first ? "firstprivate(" : "private(") + variable.name + ")', " + why);
    };
    const auto *global = dyn_cast_or_null<GlobalVariable>(object);
    if (is_common_block || (global && !global->isThreadLocal()))
      refuse(Affects::indices, "so all indices would share it; make it a local variable");
    else if (needs_old_value(region, object, regions))
      refuse(Affects::any_kernel, "so the code after it would see another value; use a separate variable inside it");
  }
}

void apply_to(Function &function, ArrayRef<Pragma> pragmas, IsReduction is_reduction) {
  SmallVector<CallInst *> markers = all_of_kind<CallInst>(function);
  erase_if(markers, [](const CallInst *call) { return !is_marker(*call); });
  const std::vector<Region> regions = find_regions(function, markers, pragmas);
  // These markers are in a team of one, or a loop, that the function makes itself.
  SmallPtrSet<const Instruction *, 8> in_team, in_construct;
  for (const Region &region : regions) {
    const Pragma &pragma = *region.pragma;
    const auto refuse = [&](const Twine &why) {
      note_problem(function, pragma, Affects::indices, in_quotes(pragma.name) + why);
    };
    if (pragma.kind == Pragma::Kind::region) {
      check_privates(region, regions);
      allow_reordering(region);
      for (const Instruction *inner : region.body())
        if (is_marker(*inner)) (StringRef(pragma.name).contains("parallel") ? in_team : in_construct).insert(inner);
    } else if (pragma.kind == Pragma::Kind::critical && writes_shared_memory(region, is_reduction)) {
      refuse(" cannot be honoured in a kernel: no index may wait for another; use 'omp atomic' or a reduction");
    } else if (pragma.kind == Pragma::Kind::team && !in_team.contains(region.begin) &&
               !(pragma.name == "omp ordered" && in_construct.contains(region.begin))) {
      refuse(pragma.name == "omp flush"
                 ? " cannot be honoured in a kernel; use 'omp atomic' with a memory order, such as seq_cst"
                 : " cannot be honoured in a kernel: its indices are no team, and run in any order; split the work "
                   "into several kernels, and give what runs once a kernel with no index");
    } else if (pragma.kind == Pragma::Kind::unknown) {
      refuse(" is not a directive that oclcc knows, so it cannot tell whether a kernel may drop it");
    }
  }
  // These come last, since they change the code.
  const auto *required = find_if(pragmas, [](const Pragma &p) { return p.kind == Pragma::Kind::requirement; });
  for (const Region &region : regions) {
    if (region.pragma->kind != Pragma::Kind::atomic) continue;
    AtomicOrdering order = region.pragma->order;
    if (order == AtomicOrdering::NotAtomic)
      order = required == pragmas.end() ? AtomicOrdering::Monotonic : required->order;
    if (const StringRef why = make_atomic(region, order, is_reduction); !why.empty())
      note_problem(function, *region.pragma, Affects::indices,
                   in_quotes(region.pragma->name) + " cannot be honoured: " + why);
  }
  for (CallInst *call : markers) {
    Value *address = call->getArgOperand(2);
    call->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructions(address);
  }
}

} // namespace

SmallVector<Instruction *> Region::body() const {
  SmallVector<Instruction *> code;
  if (begin != end)
    for (Instruction *next = next_in_layout(begin); next && next != end; next = next_in_layout(next))
      code.push_back(next);
  return code;
}

bool is_private(const Value *address, IsReduction is_reduction) {
  const Value *object = getUnderlyingObject(address);
  if (isa<AllocaInst>(object)) return true;
  if (const auto *variable = dyn_cast<GlobalVariable>(object)) return variable->isThreadLocal();
  // Until it is optimised, C keeps a parameter in a local variable.
  if (const auto *load = dyn_cast<LoadInst>(object); load && isa<AllocaInst>(load->getPointerOperand())) {
    const auto users = load->getPointerOperand()->users();
    if (count_if(users, IsaPred<StoreInst>) == 1) object = find_if(users, IsaPred<StoreInst>)->getOperand(0);
  }
  return isa<Argument>(object) && is_reduction(*cast<Argument>(object));
}

void apply(Module &module, ArrayRef<Pragma> pragmas, IsReduction is_reduction) {
  SetVector<Function *> marked;
  for (CallInst *call : calls_to(module, marker)) marked.insert(call->getFunction());
  for (Function *function : marked) apply_to(*function, pragmas, is_reduction);
  if (Function *declaration = module.getFunction(marker)) declaration->eraseFromParent();
}

} // namespace oclcc::directives
