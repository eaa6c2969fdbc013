#include "checks/partials.hpp"

#include "checks/checks.hpp"
#include "link/reach.hpp"
#include "support/joined_loads.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace oclcc::checks {
namespace {

/// The argument that a call's operand becomes, if the callee was too large or recursive to be inlined.
const Argument *parameter_for(const Use &use) {
  const Function *callee = callee_of(*use.getUser());
  return callee && !callee->isDeclaration() && use.getOperandNo() < callee->arg_size()
             ? callee->getArg(use.getOperandNo())
             : nullptr;
}

/// Whether an update may mix the parts of an element.
bool is_compound(const format::Parameter &parameter) {
  return parameter.role == format::Role::custom ||
         (parameter.role == format::Role::product && parameter.type.kind == format::TypeKind::complex);
}

} // namespace

void PartialFlow::refuse(const Instruction &where, const std::string &problem) {
  if (misuse_) return;
  misuse_ = &where;
  problem_ = problem;
}

void PartialFlow::add_partial(const Value &value) {
  if (!partials_.insert(&value)) return;
  for (const Use &use : value.uses()) follow_use(use);
}

void PartialFlow::follow_address(const Value &address) {
  if (!addresses_.insert(&address).second) return;
  for (const Use &use : address.uses()) {
    const auto &user = *cast<Instruction>(use.getUser());
    const auto *update = dyn_cast<AtomicRMWInst>(&user);
    if (isa<GetElementPtrInst, PHINode, SelectInst>(user))
      follow_address(user);
    else if (const Argument *parameter = parameter_for(use))
      follow_address(*parameter);
    else if (isa<MemTransferInst>(user) && use.getOperandNo() == 1)
      copies_.push_back(&user);
    else if (isa<MemIntrinsic>(user) || (isa<StoreInst>(user) && use.getOperandNo() == 1))
      writes_.push_back(&user);
    else if (update && !allows(update->getOperation()))
      refuse(user, wrong_update());
    else if (update || isa<LoadInst>(user))
      reads_.push_back(&user);
  }
}

void PartialFlow::follow_use(const Use &use) {
  const auto &user = *cast<Instruction>(use.getUser());
  if (const auto *store = dyn_cast<StoreInst>(&user)) {
    // A local array can hold it on its way back, and then nothing more is known.
    const Value *target = store->getPointerOperand();
    if (!is_address(target) && !isa<AllocaInst>(getUnderlyingObject(target, 0))) refuse(user, wrong_use());
  } else if (const auto *exchange = dyn_cast<AtomicCmpXchgInst>(&user)) {
    if (!is_address(exchange->getPointerOperand())) refuse(user, wrong_use());
  } else if (const Argument *parameter = parameter_for(use)) {
    add_partial(*parameter);
  } else if (isa<ReturnInst>(user)) {
    for (const User *call : user.getFunction()->users())
      if (callee_of(*call) == user.getFunction()) add_partial(*call);
  } else if (isa<PHINode, FreezeInst, ExtractValueInst, InsertValueInst, BitCastInst, ShuffleVectorInst>(user) ||
             (isa<ExtractElementInst>(user) && use.getOperandNo() == 0) ||
             (isa<InsertElementInst>(user) && use.getOperandNo() < 2) ||
             (isa<SelectInst>(user) && use.getOperandNo() != 0) || updates(user)) {
    add_partial(user);
  }
}

/// `bins[a] = bins[b] + 1`
void PartialFlow::check_elements() {
  DominatorTree dominators(item_);
  LoopInfo loops(dominators);
  AssumptionCache assumptions(item_);
  const TargetLibraryInfoImpl functions{Triple(item_.getParent()->getTargetTriple())};
  TargetLibraryInfo library(functions);
  ScalarEvolution evolution(item_, library, assumptions, dominators, loops);
  const Value *start = item_.getArg(position_);
  const auto differ = [&](const Value *from, const Value *to) {
    if (getUnderlyingObject(from, 0) != start || getUnderlyingObject(to, 0) != start || expressions_.same(from, to))
      return false;
    const SCEV *distance = evolution.getMinusSCEV(evolution.getSCEV(const_cast<Value *>(from)),
                                                  evolution.getSCEV(const_cast<Value *>(to)));
    // The stride of a descriptor, or a subscript that is loaded twice, may be unknown and yet the same.
    return !distance->isZero() && !SCEVExprContains(distance, [](const SCEV *part) {
      const auto *unknown = dyn_cast<SCEVUnknown>(part);
      return unknown && !isa<Argument>(unknown->getValue());
    });
  };
  for (const Instruction *write : writes_) {
    const auto *step =
        isa<StoreInst>(write) ? dyn_cast<Instruction>(without_conversions(write->getOperand(0))) : nullptr;
    if (!step || write->getFunction() != &item_) continue;
    SmallVector<const Value *> sources(step->operand_values());
    sources.push_back(step);
    for (const Value *source : sources)
      if (const auto *load = dyn_cast<LoadInst>(without_conversions(source));
          load && is_partial(load) && differ(load->getPointerOperand(), write->getOperand(1)))
        refuse(*write,
               "an index sees only a part of each element of " + name() + ", so it cannot update one from another");
  }
}

bool PartialFlow::passes() {
  follow_address(*item_.getArg(position_));
  for (const Instruction *copy : copies_)
    if (!isa<AllocaInst>(getUnderlyingObject(copy->getOperand(0), 0)) && !is_address(copy->getOperand(0)))
      refuse(*copy, wrong_use());
  for (const Instruction *read : reads_) add_partial(*read);

  // What went through a local array, or a pointer that was kept in memory, may come back as anything.
  const auto is_put_aside = [&](const Value *value) {
    return any_of(value->users(), [&](const User *user) {
      const auto *store = dyn_cast<StoreInst>(user);
      return store && store->getValueOperand() == value && !is_address(store->getPointerOperand());
    });
  };
  const bool is_lost = !copies_.empty() || any_of(partials_, is_put_aside) || any_of(addresses_, is_put_aside);
  erase_if(writes_, [&](const Instruction *write) {
    const Value *written = isa<StoreInst>(write) ? without_conversions(write->getOperand(0)) : write;
    return is_lost && !is_partial(written) && !isa<Constant, MemSetInst>(written);
  });
  if (parameter_.count != 1 && !is_compound(parameter_)) check_elements();
  check_updates();
  return !misuse_;
}

void PartialFlow::check(Errors &errors) {
  if (passes()) return;
  Reach(&item_).trail(misuse_, kernel_).report(errors, problem_);
}

void check_partials(Function &item, format::Kernel &kernel, Errors &errors) {
  for (const auto &[position, parameter] : enumerate(kernel.parameters)) {
    if (!parameter.is_reduction()) continue;
    using format::Role;
    const Role role = parameter.role;
    const Argument *partial = item.getArg(position);
    if (!is_compound(parameter)) part_joined_loads(item, [&](const Value *object) { return object == partial; });
    // The sum and the `or` of truth values are their maximum; the product and the `and` are their minimum.
    const bool is_truth = parameter.type.kind == format::TypeKind::bool_ && role != Role::xor_ && role != Role::eqv;
    if (is_compound(parameter))
      check_custom(item, kernel, position, errors);
    else if (role == Role::min || role == Role::max || is_truth)
      check_extreme(item, kernel, position, errors);
    else if ((role != Role::and_ && role != Role::or_) || !adopt_truth(item, kernel, position))
      check_operator(item, kernel, position, errors);
  }
}

} // namespace oclcc::checks
