// Gives each kernel a function like those that clang makes of regions, so that the link treats both alike.
#include "frontend/directives/subscripts.hpp"
#include "frontend/fortran/steps.hpp"
#include "frontend/outline/device.hpp"
#include "frontend/outline/outline.hpp"
#include "frontend/outline/reductions.hpp"

namespace oclcc::outline {
namespace {

/// A call of libomp's, for a loop that teams share.
void share_loop(CallInst &call) {
  IRBuilder<> builder(&call);
  Type *word = builder.getInt64Ty();
  const auto *level = cast<StoreInst>(*find_if(call.getArgOperand(0)->users(), IsaPred<StoreInst>));
  Value *count = builder.CreateBinaryIntrinsic(Intrinsic::smax, builder.CreateLoad(word, call.getArgOperand(1)),
                                               builder.getInt64(0));
  builder.CreateStore(builder.getInt64(0), call.getArgOperand(2));
  builder.CreateStore(builder.CreateNSWSub(count, builder.getInt64(1)), call.getArgOperand(3));
  constexpr unsigned teams_in_blocks = 92, in_blocks = 34;
  const unsigned number = cast<ConstantInt>(level->getValueOperand())->getZExtValue();
  CallInst *start = call_named(builder, "__kmpc_for_static_init_8", builder.getVoidTy(),
                               {Constant::getNullValue(builder.getPtrTy()), builder.getInt32(0),
                                builder.getInt32(number == 0 ? teams_in_blocks : in_blocks), allocate(builder, word),
                                call.getArgOperand(2), call.getArgOperand(3), allocate(builder, word),
                                builder.getInt64(1), builder.getInt64(1)});
  directives::mark_level(*start, number);
  call.eraseFromParent();
}

void wrap(Function &code, const Kernel &kernel) {
  IRBuilder<> builder(code.getContext());
  SmallVector<Type *> types{builder.getPtrTy()};
  for (const directives::Capture &capture : kernel.captures)
    append_range(types, capture.parameter_types(code.getContext()));
  Function *region =
      start_function(builder, *code.getParent(), directives::fortran_region_prefix + Twine(kernel.id), types);
  SmallVector<Value *> arguments, lengths;
  Argument *next = region->arg_begin() + 1;
  for (const directives::Capture &capture : kernel.captures) {
    const SmallVector<Value *> words = capture.take_words(next);
    arguments.push_back(capture.receive(builder, words));
    if (capture.form != capture.value) arguments.push_back(capture.receive_bounds(builder, words));
    if (capture.form == capture.address && capture.is_character())
      lengths.push_back(builder.CreateUDiv(words[2], builder.getInt64(capture.type_code == 44 ? 4 : 1)));
  }
  append_range(arguments, lengths);
  if (arguments.size() != code.arg_size())
    fail(kernel.heading.location, "flang passes this region's variables in a way that oclcc does not know");
  builder.CreateCall(&code, arguments);
  inherit_context(*region, code, kernel.heading.location.line);
  kernel.shape.store_in(*region);
  code.setLinkage(GlobalValue::InternalLinkage);
  code.setName(code.getName() + ".omp_outlined");
}

} // namespace

void make_regions(Module &module, const HostFile &host) {
  StringMap<Function *> kernels;
  for (Function &function : module)
    if (const size_t at = function.getName().rfind("oclkit_region_"); at != StringRef::npos &&
                                                                      !function.getName().starts_with("_QF") &&
                                                                      !function.getName().drop_front(at).contains('P'))
      kernels[function.getName().drop_front(at).rtrim('_')] = &function;
  for (const Kernel &kernel : host.kernels) wrap(*kernels.lookup(kernel.name), kernel);
  for (Function &function : module)
    for (const auto &[ours, clangs] :
         {std::pair(combiner_name, ".omp_combiner."), std::pair(initializer_name, ".omp_initializer.")})
      if (function.getName().contains(ours)) function.setName(Twine(clangs) + "fortran");
  for (CallInst *call : calls_to(module, share_call + std::string("_"))) share_loop(*call);
  SetVector<Function *> with_counters;
  for (CallInst *call : calls_to(module, narrow_call + std::string("_"))) {
    with_counters.insert(call->getFunction());
    IRBuilder<> builder(call);
    replace(call, builder.CreateTrunc(builder.CreateLoad(builder.getInt64Ty(), call->getArgOperand(0)), call->getType(),
                                      "", false, true));
  }
  for (Function *function : with_counters)
    directives::widen_subscripts(*function, [](const Value *source) {
      return isa<TruncInst>(source) && cast<TruncInst>(source)->hasNoSignedWrap();
    });
  for (CallInst *stop : calls_to(module, "_FortranAStopStatementText"))
    if (const auto *text = dyn_cast<GlobalVariable>(stop->getArgOperand(0));
        text && text->hasInitializer() &&
        text->getInitializer() == ConstantDataArray::getString(module.getContext(), stub_message, false)) {
      IRBuilder<> builder(stop);
      fortran::forbid(builder,
                      in_quotes(stop->getFunction()->getSubprogram()->getName()) +
                          " is only for the host: it needs '!$acc routine' or '!$omp declare target', and no name from "
                          "a module that oclkit-fc has not compiled");
      stop->eraseFromParent();
    }
  for (const directives::HostVariable &variable : host.variables) variable.store_in(module);
}

} // namespace oclcc::outline
