#include "checks/accesses.hpp"

#include "checks/expressions.hpp"
#include "checks/variation.hpp"
#include "support/ir.hpp"

namespace oclcc::checks {
namespace {

class AccessFinder {
public:
  explicit AccessFinder(const GlobalVariable &variable) : layout_(variable.getParent()->getDataLayout()) {
    follow(variable, {nullptr, 0, true});
  }

  std::vector<Access> found;

private:
  struct Place {
    const Function *origin;
    std::uint64_t offset;
    bool exact;
  };

  void follow(const Value &address, Place start) {
    if (!seen_.emplace(&address, start.origin, start.offset, start.exact).second) return;
    for (const Use &use : address.uses()) {
      const auto *user = dyn_cast<Instruction>(use.getUser());
      Place place = start;
      if (!place.origin && user) place.origin = user->getFunction();
      if (const auto *element = dyn_cast<GEPOperator>(use.getUser()))
        follow(*element, step(*element, place));
      else if (user)
        visit(*user, use, place);
      else if (isa<GlobalValue>(use.getUser()) || cast<Constant>(use.getUser())->isConstantUsed())
        found.push_back({Access::unknown, nullptr, nullptr, 0, 0});
    }
  }

  Place step(const GEPOperator &element, Place place) const {
    OffsetTerms terms;
    APInt constant(64, 0);
    if (!place.exact || !element.collectOffset(layout_, 64, terms, constant))
      return {place.origin, place.offset, false};
    return {place.origin, place.offset + constant.getZExtValue(), terms.empty()};
  }

  void visit(const Instruction &user, const Use &use, Place place) {
    const auto add = [&](Access::Kind kind, std::uint64_t size) {
      found.push_back({kind, &user, place.origin, place.offset, place.exact ? size : 0});
    };
    const auto size_of = [&](const Value *value) { return layout_.getTypeStoreSize(value->getType()); };
    const auto *call = dyn_cast<CallBase>(&user);
    const Function *callee = callee_of(user);
    const unsigned position = use.getOperandNo();
    if (isa<PHINode, SelectInst>(user)) {
      follow(user, {place.origin, place.offset, false});
    } else if (isa<LoadInst>(user)) {
      add(Access::read, size_of(&user));
    } else if (isa<StoreInst>(user) && position == 1) {
      add(is_update(*cast<StoreInst>(&user)) ? Access::update : Access::write, size_of(user.getOperand(0)));
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(user) && position == 0) {
      for (const Access::Kind kind : {Access::read, Access::update}) add(kind, size_of(user.getOperand(1)));
    } else if (const auto *copy = dyn_cast<MemIntrinsic>(&user)) {
      const auto *length = dyn_cast<ConstantInt>(copy->getLength());
      add(position == 0 ? Access::write : Access::read, length ? length->getZExtValue() : 0);
    } else if (callee && !callee->isDeclaration() && position < callee->arg_size()) {
      // Recursion could add to an exact offset without end.
      follow(*callee->getArg(position), {place.origin, place.offset, place.exact && ++calls_ < 1000});
    } else if (callee && position < call->arg_size() && written_address(user) == use.get()) {
      add(Access::write, 0);
    } else if (callee && position < call->arg_size() &&
               (call->onlyReadsMemory() || call->onlyReadsMemory(position) || callee->getName().ends_with("printf"))) {
      add(Access::read, 0);
    } else if (!isa<ICmpInst>(user) && !(isa<PtrToIntInst>(user) && all_of(user.users(), IsaPred<ICmpInst>))) {
      add(Access::unknown, 0);
    }
  }

  bool is_update(const StoreInst &store) {
    const auto reads_place = [&](const Value *source) {
      return isa<LoadInst>(source) && expressions_.same(getLoadStorePointerOperand(source), store.getPointerOperand());
    };
    return is_computed_from(store.getValueOperand(), reads_place, false, 64);
  }

  Expressions expressions_;
  const DataLayout &layout_;
  std::set<std::tuple<const Value *, const Function *, std::uint64_t, bool>> seen_;
  unsigned calls_ = 0;
};

} // namespace

std::vector<Access> accesses_to(const GlobalVariable &variable) { return std::move(AccessFinder(variable).found); }

} // namespace oclcc::checks
