// Removes what the optimiser has concluded about functions. The later passes make it false: a function that "only
// reads" will move the stack, and one that "never returns" will return to report its fault.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

bool is_only_a_hint(const IntrinsicInst &call) {
  return call.isLifetimeStartOrEnd() ||
         is_contained({Intrinsic::assume, Intrinsic::experimental_noalias_scope_decl, Intrinsic::prefetch,
                       Intrinsic::sideeffect, Intrinsic::donothing, Intrinsic::vaend},
                      call.getIntrinsicID());
}

void forget(Function &function) {
  LLVMContext &context = function.getContext();
  AttrBuilder kept(context);
  for (const Attribute attribute : function.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute() ||
        is_contained({Attribute::NoInline, Attribute::NoUnwind}, attribute.getKindAsEnum()))
      kept.addAttribute(attribute);
  SmallVector<AttributeSet> parameters(function.arg_size());
  for (const Argument &parameter : function.args())
    if (parameter.hasByValAttr())
      parameters[parameter.getArgNo()] = AttributeSet::get(
          context, {parameter.getAttribute(Attribute::ByVal), parameter.getAttribute(Attribute::Alignment)});
  function.setAttributes(AttributeList::get(context, AttributeSet::get(context, kept), {}, parameters));
  function.setCallingConv(CallingConv::C);
}

} // namespace

void forget_assumptions(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() || function.getName() == "__oclkit_stop") forget(function);
  for (CallInst *call : all_of_kind<CallInst>(module)) {
    call->setTailCallKind(CallInst::TCK_None);
    const auto *intrinsic = dyn_cast<IntrinsicInst>(call);
    if (intrinsic && is_only_a_hint(*intrinsic)) {
      call->eraseFromParent();
    } else if (!intrinsic) {
      call->setAttributes({});
      call->setCallingConv(CallingConv::C);
    }
  }
  for (GlobalObject &value : module.global_objects())
    if (value.hasExternalWeakLinkage()) value.replaceAllUsesWith(Constant::getNullValue(value.getType()));
}

} // namespace oclcc
