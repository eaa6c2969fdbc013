// Follows an address through a procedure, its callees, descriptors, and the frames that internal procedures share.
#include "link/writes.hpp"

#include "support/ir.hpp"

namespace oclcc {
namespace {

/// How a value carries the address: it is the address, or a descriptor that starts with it; or else the address is
/// stored this many bytes after where the value points.
using Place = std::optional<std::int64_t>;

class Follower {
public:
  explicit Follower(KnownWrites &known) : known_(known) {}

  Writes writes;

  void follow(const Value &value, Place place) {
    if (!seen_.emplace(&value, place).second) return;
    for (const Use &use : value.uses())
      if (const auto *user = dyn_cast<Instruction>(use.getUser())) {
        if (isa<PHINode, SelectInst>(user))
          follow(*user, place);
        else if (const auto *call = dyn_cast<CallInst>(user); call && !isa<MemIntrinsic>(call))
          passed(*call, use.getOperandNo(), place);
        else if (place)
          used_as_holder(*user, use, *place);
        else
          used_directly(*user, use);
      }
  }

private:
  void wrote(const Instruction &instruction) {
    if (!writes.first) writes.first = &instruction;
  }

  void stored(const Instruction &by, const Value &holder, std::int64_t offset) {
    APInt start(64, 0);
    const Value *object = holder.stripAndAccumulateConstantOffsets(by.getDataLayout(), start, true);
    writes.unknown |= !isa<AllocaInst>(object);
    follow(*object, start.getSExtValue() + offset);
  }

  void used_directly(const Instruction &user, const Use &use) {
    if (const auto *store = dyn_cast<StoreInst>(&user))
      return use.getOperandNo() == 1 ? wrote(user) : stored(user, *store->getPointerOperand(), 0);
    if (isa<MemIntrinsic, AtomicRMWInst, AtomicCmpXchgInst>(user))
      return use.getOperandNo() == 0 ? wrote(user) : void();
    if (isa<GetElementPtrInst, InsertValueInst>(user)) return follow(user, std::nullopt);
    if (const auto *part = dyn_cast<ExtractValueInst>(&user))
      return part->getIndices()[0] == 0 ? follow(user, std::nullopt) : void();
    // flang tests whether an optional argument is present by way of an integer.
    const bool compared = isa<PtrToIntInst>(user) && all_of(user.users(), IsaPred<ICmpInst>);
    writes.unknown |= !compared && !isa<LoadInst, ICmpInst>(user);
  }

  void used_as_holder(const Instruction &user, const Use &use, std::int64_t offset) {
    if (const auto *element = dyn_cast<GEPOperator>(&user)) {
      if (APInt step(64, 0); element->accumulateConstantOffset(user.getDataLayout(), step) && step.sle(offset))
        follow(user, offset - step.getSExtValue());
    } else if (isa<LoadInst>(user)) {
      if (offset == 0) follow(user, std::nullopt);
    } else if (isa<MemTransferInst>(user)) {
      if (use.getOperandNo() == 1) stored(user, *user.getOperand(0), offset);
    } else {
      writes.unknown |= isa<StoreInst>(user) && use.getOperandNo() == 0;
    }
  }

  void passed(const CallInst &call, unsigned position, Place place) {
    const Function *callee = callee_of(call);
    if (callee && !callee->isDeclaration() && position < callee->arg_size())
      return enter(*callee->getArg(position), place);
    StringRef name = callee ? callee->getName() : "";
    if (!name.consume_front("_FortranA"))
      writes.unknown |= !isa<IntrinsicInst>(call);
    else if (position == 0 && (name.starts_with("Assign") || name == "CopyOutAssign" || name == "Initialize"))
      wrote(call);
    else
      writes.unknown |= name == "PushDescriptor";
  }

  void enter(const Argument &argument, Place place) {
    // An argument that is listed with no result is still being followed, so this call is recursive.
    if (const auto known = known_.find(&argument); place || (known != known_.end() && !known->second))
      return follow(argument, place);
    const Writes inner = find_writes(argument, known_);
    if (inner.first) wrote(*inner.first);
    writes.unknown |= inner.unknown;
  }

  KnownWrites &known_;
  std::set<std::pair<const Value *, Place>> seen_;
};

} // namespace

Writes find_writes(const Value &address, KnownWrites &known) {
  if (const std::optional<Writes> found = known[&address]) return *found;
  Follower follower(known);
  follower.follow(address, std::nullopt);
  known[&address] = follower.writes;
  return follower.writes;
}

Writes find_writes(const Value &address) {
  KnownWrites known;
  return find_writes(address, known);
}

} // namespace oclcc
