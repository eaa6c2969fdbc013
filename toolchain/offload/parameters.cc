// A pointer that an entry loads from its data is checked at each access, and may alias anything. One that lies at a
// fixed place, as a member of `this` or a lambda's capture does, is looked up at the launch and passed as a buffer.
// Those in a table are checked at the launch.
#include "link/reach.hpp"
#include "offload/body.hpp"
#include "tune/passes.hpp"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <numeric>

namespace oclcc::offload {
namespace {

constexpr size_t most_parameters = 48;

/// Where an instruction writes; null if it is not known.
const Value *written_object(const Instruction &step) {
  const Value *pointer = isa<StoreInst>(step)                                        ? step.getOperand(1)
                         : isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(step) ? step.getOperand(0)
                                                                                     : nullptr;
  SmallVector<const Value *, 2> objects;
  if (pointer) getUnderlyingObjects(pointer, objects, nullptr, 0);
  return objects.size() == 1 ? objects[0] : nullptr;
}

bool may_write_pointers(const Instruction &step) {
  const bool has_pointer = isa<StoreInst>(step)
                               ? step.getOperand(0)->getType()->isPtrOrPtrVectorTy()
                               : isa<AtomicRMWInst, AtomicCmpXchgInst>(step) && involves(step, Type::PointerTyID) &&
                                     step.getOperand(step.getNumOperands() - 1)->getType()->isPointerTy();
  return has_pointer && !isa_and_present<AllocaInst>(written_object(step));
}

bool may_copy_pointers(const Instruction &step) {
  // The optimiser copies a small struct as an integer.
  const auto *store = dyn_cast<StoreInst>(&step);
  const bool is_word = store && store->getValueOperand()->getType()->isIntegerTy(64) &&
                       isa<LoadInst, PtrToIntInst, PHINode, SelectInst>(store->getValueOperand());
  return ((is_word || isa<MemIntrinsic>(step)) && !isa_and_present<AllocaInst>(written_object(step))) ||
         is_contained({"memcpy", "memmove", "memset"}, called_name(step));
}

class PointerPasser {
public:
  PointerPasser(Body &body, ArrayRef<GlobalVariable *> variables)
      : body_(body), variables_(variables), copies_(Reach(body.function).find(may_copy_pointers) != nullptr) {}

  /// Returns false if it finds none.
  bool pass_next() {
    for (LoadInst *load : all_of_kind<LoadInst>(*body_.function)) {
      if (!load->getType()->isPointerTy() || !load->isSimple()) continue;
      APInt offset(64, 0);
      Value *base = load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true);
      if (copies_ && (!isa<Argument>(base) || !tune::is_only_read(*base))) continue;
      const std::optional<std::int64_t> holder = parameter_for(*base);
      if (!holder) continue;
      const auto [known, is_new] = passed_.try_emplace({*holder, offset.getSExtValue()}, body_.parameters.size());
      if (is_new) {
        Parameter pointer{name_of(*load, *holder), Source::loaded, Passing::none, *holder, offset.getSExtValue()};
        pointer.is_always_present = false;
        body_.add_parameter(pointer);
      }
      replace(load, body_.value_of(known->second));
      return true;
    }
    return false;
  }

  /// The same for the pointers that lie at regular places.
  bool list_next() {
    for (LoadInst *load : all_of_kind<LoadInst>(*body_.function)) {
      if (!load->getType()->isPointerTy() || !load->isSimple() || tables_.contains(load)) continue;
      OffsetTerms terms;
      APInt offset(64, 0);
      Value *base = load->getPointerOperand();
      for (GEPOperator *step = nullptr; (step = dyn_cast<GEPOperator>(base)); base = step->getPointerOperand())
        if (!step->collectOffset(load->getDataLayout(), 64, terms, offset)) break;
      std::int64_t stride = 0;
      for (const auto &[index, scale] : terms)
        stride = std::gcd(stride, scale.getSExtValue() << std::min(
                                      computeKnownBits(index, load->getDataLayout()).countMinTrailingZeros(), 12U));
      if (stride % 8 != 0 || (copies_ && !tune::is_only_read(*base))) continue;
      const std::optional<std::int64_t> holder = tables_.contains(base) ? tables_[base] : parameter_for(*base);
      if (!holder) continue;
      Parameter table{"what " + body_.parameters[*holder].name + " holds",       Source::table, Passing::none, *holder,
                      stride == 0 ? offset.getSExtValue() : offset.srem(stride), stride};
      table.is_always_present = false;
      const auto [known, is_new] = listed_.try_emplace({*holder, table.offset, stride}, body_.parameters.size());
      if (is_new) body_.add_parameter(table);
      tables_[load] = known->second;
      load->setMetadata(checked_pointer, MDNode::get(load->getContext(), {}));
      return true;
    }
    return false;
  }

private:
  /// clang names the address of a member after it.
  std::string name_of(const LoadInst &load, std::int64_t holder) const {
    const std::string &outer = body_.parameters[holder].name;
    const Value *address = load.getPointerOperand();
    const StringRef member =
        isa<GetElementPtrInst>(address) ? address->getName().split('.').first.rtrim("0123456789") : "";
    return body_.parameters[holder].source == Source::variable && member.empty() ? outer
           : member.empty()                                                      ? "a member of " + outer
                                                                                 : outer + "." + member.str();
  }

  std::optional<std::int64_t> parameter_for(Value &base) {
    if (const auto *argument = dyn_cast<Argument>(&base)) return argument->getArgNo() - Body::first_parameter;
    const auto *variable = find(variables_, &base);
    return variable == variables_.end() ? std::nullopt : std::optional(body_.parameter_for(variables_, *variable));
  }

  Body &body_;
  ArrayRef<GlobalVariable *> variables_;
  bool copies_;
  std::map<std::pair<std::int64_t, std::int64_t>, size_t> passed_;
  std::map<std::array<std::int64_t, 3>, std::int64_t> listed_;
  DenseMap<const Value *, std::int64_t> tables_; ///< the parameter that stands for each listed load
};

/// clang passes every number in 64 bits, of which the rest have no value.
unsigned bits_in_use(const Argument &number) {
  unsigned bits = 8;
  for (const User *user : number.users()) {
    const auto *mask = isa<BinaryOperator>(user) && cast<BinaryOperator>(user)->getOpcode() == Instruction::And
                           ? dyn_cast<ConstantInt>(user->getOperand(1))
                           : nullptr;
    const APInt *shift = nullptr;
    PatternMatch::match(user, PatternMatch::m_Shl(PatternMatch::m_Specific(&number), PatternMatch::m_APInt(shift)));
    bits = std::max(bits, isa<TruncInst>(user) ? user->getType()->getIntegerBitWidth()
                          : shift              ? 64 - static_cast<unsigned>(shift->getLimitedValue(63))
                          : mask               ? mask->getValue().getActiveBits()
                                               : 64);
  }
  return PowerOf2Ceil(bits);
}

bool is_named_after(const Value &copy, const Body &body, const Value &parameter) {
  return copy.getName().starts_with(body.parameters[cast<Argument>(parameter).getArgNo() - Body::first_parameter].name);
}

} // namespace

void drop_unchanged_copies(const Body &body) {
  const auto is_kept = [](const Value &array, const MemCpyInst *filling) {
    return all_of(array.users(), [&](const User *user) {
      const auto *copy = dyn_cast<MemCpyInst>(user);
      return copy ? copy == filling || copy->getRawDest() != &array
                  : isa<LoadInst>(user) || cast<Instruction>(user)->isLifetimeStartOrEnd() ||
                        (isa<GetElementPtrInst>(user) && tune::is_only_read(*user));
    });
  };
  for (MemCpyInst *copy : all_of_kind<MemCpyInst>(*body.function)) {
    auto *own = dyn_cast<AllocaInst>(copy->getRawDest());
    Value *source = copy->getRawSource();
    // clang names the copy of a `firstprivate` array after it. No other may stand for what another pointer changes.
    if (!own || !isa<Argument>(source) || !is_named_after(*own, body, *source) || !is_kept(*own, copy) ||
        !is_kept(*source, nullptr))
      continue;
    copy->eraseFromParent();
    for (User *user : to_vector(own->users()))
      if (cast<Instruction>(user)->isLifetimeStartOrEnd()) cast<Instruction>(user)->eraseFromParent();
    replace(own, source);
  }
}

void pass_fixed_pointers(Body &body, ArrayRef<GlobalVariable *> variables) {
  if (Reach(body.function).find(may_write_pointers)) return;
  PointerPasser passer(body, variables);
  const size_t before = body.parameters.size();
  while (body.parameters.size() < most_parameters && passer.pass_next()) continue;
  if (body.parameters.size() != before) body.simplify();
}

void list_pointer_tables(Body &body, ArrayRef<GlobalVariable *> variables) {
  if (Reach(body.function).find(may_write_pointers)) return;
  for (PointerPasser passer(body, variables); body.parameters.size() < 2 * most_parameters && passer.list_next();)
    continue;
}

void expect_usual_values(Body &body, bool expects) {
  for (CallInst *call : all_of_kind<CallInst>(*body.function)) {
    if (called_name(*call) != directives::usually_call) continue;
    Parameter &parameter = body.parameters[cast<Argument>(call->getArgOperand(0))->getArgNo() - Body::first_parameter];
    if (expects)
      parameter.passing = Passing::expected, parameter.size = cast<ConstantInt>(call->getArgOperand(1))->getSExtValue();
    parameter.is_always_present = !expects;
    replace(call, call->getArgOperand(expects ? 1 : 0));
  }
}

void choose_passing(Body &body, Addresses addresses) {
  for (const auto &[position, parameter] : enumerate(body.parameters)) {
    if (parameter.passing == Passing::expected) continue;
    const Argument &value = *body.value_of(position);
    const bool is_pointer = value.getType()->isPointerTy();
    const bool by_address =
        addresses == Addresses::all || (addresses != Addresses::none && !parameter.is_always_present);
    parameter.is_written = is_pointer && !tune::is_only_read(value);
    if (!is_pointer && parameter.size == 0) parameter.size = bits_in_use(value) / 8;
    parameter.passing = !is_pointer         ? (value.use_empty() ? Passing::spare : Passing::number)
                        : parameter.reduced ? Passing::reduction
                        : value.use_empty() ? Passing::none
                        : by_address        ? Passing::address
                                            : Passing::buffer;
  }
}

bool writes_elsewhere(const Body &body) {
  return Reach(body.function).find([&](const Instruction &step) {
    const Function *callee = callee_of(step);
    if (!step.mayWriteToMemory() || isa<LoadInst, FenceInst>(step) || step.isLifetimeStartOrEnd() ||
        (callee && !callee->isDeclaration()))
      return false;
    if (callee &&
        none_of(cast<CallBase>(step).args(), [](const Value *value) { return value->getType()->isPointerTy(); }))
      return false;
    const Value *object = written_object(step);
    return !object || !(isa<AllocaInst>(object) || (isa<Argument>(object) && step.getFunction() == body.function));
  }) != nullptr;
}

bool is_quiet(const Body &body) {
  return !Reach(body.function).find([](const Instruction &step) {
    const Function *callee = callee_of(step);
    const auto is_pointer = [](const Value *value) { return value->getType()->isPointerTy(); };
    return callee && callee->isDeclaration() && !callee->isIntrinsic() && !callee->doesNotReturn() &&
           (any_of(cast<CallBase>(step).args(), is_pointer) || callee->getName() == "putchar");
  });
}

} // namespace oclcc::offload
