// A specialised copy runs only if the pointers in its struct arguments lead to different buffers. If it follows no
// others, they are as good as `restrict` parameters, which this tells the code generator.
#include "tune/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>

namespace oclcc::tune {
namespace {

/// Whether a launch checks a pointer at this offset, as it does outside unions.
bool has_pointer_at(const format::Type &type, std::uint64_t offset) {
  if (offset >= type.size || type.kind == format::TypeKind::union_) return false;
  if (type.kind == format::TypeKind::pointer) return offset == 0;
  if (!type.element.empty()) return has_pointer_at(type.element[0], offset % type.element[0].size);
  return any_of(type.members, [&](const format::Member &member) {
    return offset >= member.offset / 8 && has_pointer_at(member.type, offset - member.offset / 8);
  });
}

/// A parameter's position, and an offset in it.
using Member = std::pair<unsigned, std::uint64_t>;

/// The member that mark_global_pointers has made this pointer of, if any.
std::optional<Member> member_behind(const Value *pointer, ArrayRef<format::Parameter> parameters) {
  while (isa<IntToPtrInst, FreezeInst, PtrToIntInst>(pointer)) pointer = cast<Instruction>(pointer)->getOperand(0);
  const auto *load = dyn_cast<LoadInst>(pointer);
  if (!load || load->getDataLayout().getTypeStoreSize(load->getType()) != 8) return std::nullopt;
  APInt offset(64, 0);
  const auto *parameter = dyn_cast<Argument>(
      load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true));
  if (!parameter || !parameter->hasByValAttr() || !is_only_read(*parameter) ||
      !has_pointer_at(parameters[parameter->getArgNo()].type, offset.getZExtValue()))
    return std::nullopt;
  return Member(parameter->getArgNo(), offset.getZExtValue());
}

} // namespace

bool is_member_pointer(const Value &pointer, ArrayRef<format::Parameter> parameters) {
  return member_behind(&pointer, parameters).has_value();
}

void separate_member_pointers(Function &copy, ArrayRef<format::Parameter> parameters) {
  std::map<Member, MDNode *> scopes;
  std::set<Member> written;
  SmallVector<std::pair<Instruction *, Member>> accesses;
  for (Instruction &access : instructions(copy)) {
    if (!access.mayReadOrWriteMemory() || !builtin_name(access).empty() || !math_name(access).empty()) continue;
    const Value *address =
        isa<AtomicRMWInst, AtomicCmpXchgInst>(access) ? access.getOperand(0) : getLoadStorePointerOperand(&access);
    if (!address) return;
    SmallVector<const Value *> objects;
    getUnderlyingObjects(address, objects, nullptr, 0);
    for (const Value *object : objects) {
      if (isa<Argument, AllocaInst, GlobalVariable>(object)) continue;
      const std::optional<Member> member = member_behind(object, parameters);
      if (!member) return;
      scopes[*member];
      if (access.mayWriteToMemory()) written.insert(*member);
      if (objects.size() == 1) accesses.emplace_back(&access, *member);
    }
  }
  LLVMContext &context = copy.getContext();
  MDBuilder metadata(context);
  MDNode *domain = metadata.createAnonymousAliasScopeDomain();
  for (auto &[member, scope] : scopes) scope = metadata.createAnonymousAliasScope(domain);
  for (const auto &[access, member] : accesses) {
    SmallVector<Metadata *> others;
    for (const auto &[other, scope] : scopes)
      if (other != member) others.push_back(scope);
    access->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(context, scopes[member]));
    access->setMetadata(LLVMContext::MD_noalias, MDNode::get(context, others));
    if (!written.count(member)) access->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(context, {}));
  }
}

} // namespace oclcc::tune
