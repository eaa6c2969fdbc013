#include "link/cxx.hpp"

#include "link/reductions.hpp"

#include <llvm/Transforms/IPO/GlobalDCE.h>

namespace oclcc::cxx {
namespace {

struct Allocation {
  bool is_new, is_aligned, is_nothrow;
  unsigned alignment_position;
};

std::optional<Allocation> allocation_named(StringRef name) {
  const bool is_new = name.consume_front("_Znwm") || name.consume_front("_Znam");
  if (!is_new && !name.consume_front("_ZdlPv") && !name.consume_front("_ZdaPv")) return std::nullopt;
  const bool is_sized = !is_new && name.consume_front("m");
  const bool is_aligned = name.consume_front("St11align_val_t"), is_nothrow = name.consume_front("RKSt9nothrow_t");
  if (!name.empty()) return std::nullopt;
  return Allocation{is_new, is_aligned, is_nothrow, is_sized ? 2U : 1U};
}

IRBuilder<> start_body(Function &declared) {
  declared.setLinkage(GlobalValue::InternalLinkage);
  declared.removeFnAttr(Attribute::NoBuiltin);
  return IRBuilder<>(BasicBlock::Create(declared.getContext(), "start", &declared));
}

/// As in the C++ library, each form calls the plainest one, which the user may have replaced.
void define_allocation(Function &function, const Allocation &form) {
  Function *plain = function.getParent()->getFunction(std::string(form.is_new ? "_Znwm" : "_ZdlPv") +
                                                      (form.is_aligned ? "St11align_val_t" : ""));
  const bool is_replaced = plain && !plain->isDeclaration() && !plain->hasLocalLinkage();
  IRBuilder<> builder = start_body(function);
  SmallVector<Value *> arguments{function.getArg(0)};
  if (form.is_aligned) arguments.push_back(function.getArg(form.alignment_position));
  Value *result = nullptr;
  if (is_replaced)
    result = builder.CreateCall(plain, arguments);
  else if (form.is_new)
    result = call_named(
        builder, "__oclkit_new", builder.getPtrTy(),
        {arguments[0], form.is_aligned ? arguments[1] : builder.getInt64(1), builder.getInt1(form.is_nothrow)});
  else
    call_named(builder, "free", builder.getVoidTy(), {arguments[0]});
  builder.CreateRet(form.is_new ? result : nullptr);
}

void define_faults(Module &module) {
  constexpr std::pair<const char *, const char *> faults[] = {
      {"_ZSt9terminatev", "std::terminate() was called"},
      {"__cxa_pure_virtual", "a pure virtual function was called"},
      {"__cxa_deleted_virtual", "a deleted virtual function was called"},
      {"_ZSt21__glibcxx_assert_failPKciS0_S0_", "an assertion of the C++ library failed"}};
  for (const auto &[name, text] : faults) {
    Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration()) continue;
    IRBuilder<> builder = start_body(*function);
    call_named(builder, "__oclkit_throw", builder.getVoidTy(),
               {builder.CreateGlobalString(""), builder.CreateGlobalString(text)});
    builder.CreateUnreachable();
  }
}

/// std::nothrow, std::bind's placeholders, and the descriptions of the built-in types and of pointers to them.
void define_library_variables(Module &module) {
  IRBuilder<> types(module.getContext());
  for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
    StringRef name = variable.getName();
    if (!variable.isDeclaration()) continue;
    Constant *value = nullptr;
    if (name == "_ZSt7nothrow" || name.starts_with("_ZNSt12placeholders"))
      value = types.getInt8(0);
    else if (name.consume_front("_ZTI") && name.ltrim("PK").size() == (name.ltrim("PK").starts_with("D") ? 2U : 1U))
      value = ConstantStruct::getAnon(
          {Constant::getNullValue(types.getPtrTy()), types.CreateGlobalString(name, "", 0, &module)});
    if (!value) continue;
    variable.replaceAllUsesWith(
        new GlobalVariable(module, value->getType(), true, GlobalValue::InternalLinkage, value, "library"));
    variable.eraseFromParent();
  }
}

void lower_thread_destructors(Module &module, bool is_image) {
  for (CallInst *call : calls_to(module, "__cxa_thread_atexit")) {
    if (!is_image) {
      replace(call, Constant::getNullValue(call->getType()));
      continue;
    }
    IRBuilder<> builder(call);
    Type *type = ArrayType::get(builder.getPtrTy(), 3); // as libc/src/at_exit.c lays it out
    auto *entry = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, Constant::getNullValue(type),
                                     "cleanup", nullptr, GlobalValue::GeneralDynamicTLSModel);
    replace(call,
            call_named(builder, "__oclkit_at_thread_exit", call->getType(),
                       {call->getArgOperand(0), call->getArgOperand(1), builder.CreateThreadLocalAddress(entry)}));
  }
}

/// A module has no end at which destructors could run, unless it is a whole program.
void lower_destructors(Module &module, bool is_program) {
  const SmallVector<CallInst *> calls = calls_to(module, "__cxa_atexit");
  for (CallInst *call : calls) {
    IRBuilder<> builder(call);
    const bool is_needed = is_program && call->getArgOperand(0)->getName() != "_ZNSt8ios_base4InitD1Ev";
    replace(call, is_needed ? call_named(builder, "__oclkit_at_exit", call->getType(),
                                         {call->getArgOperand(0), call->getArgOperand(1)})
                            : static_cast<Value *>(Constant::getNullValue(call->getType())));
  }
}

void run_destructors_at_exit(Module &module) {
  Function *exit = module.getFunction("exit");
  const bool has_any =
      !calls_to(module, "__oclkit_at_exit").empty() || !calls_to(module, "__oclkit_at_thread_exit").empty();
  if (exit && exit->isDeclaration() && has_any) exit->setName("__oclkit_exit");
}

SmallVector<Function *> find_roots(const Link &link, Module &module, bool with_thunks) {
  SetVector<Function *> roots;
  const auto add = [&](const format::Function &symbol) {
    Function *function = module.getFunction(symbol.name), *thunk = module.getFunction(symbol.thunk);
    if (function && !function->isDeclaration()) roots.insert(function);
    if (thunk && !thunk->isDeclaration() && (with_thunks || !function)) roots.insert(thunk);
    for (Function *part : reduction_thunks(module, symbol.parameters)) roots.insert(part);
  };
  for (const auto &[symbol, object] : link.kernels)
    if (!object->is_opencl()) add(*symbol);
  if (link.wrappers)
    for (const Shim &shim : link.wrappers->shims()) add(*shim.definition);
  return roots.takeVector();
}

/// Lets what no root reaches be dropped. Functions with C's names stay, since the libc may call those.
void internalize_cxx(Module &module, ArrayRef<Function *> roots) {
  const SmallPtrSet<const GlobalValue *, 16> kept(roots.begin(), roots.end());
  for (GlobalObject &value : module.global_objects()) {
    if (value.isDeclaration() || value.hasLocalLinkage() || kept.contains(&value)) continue;
    const StringRef name = value.getName();
    const auto *function = dyn_cast<Function>(&value);
    if (function ? (is_mangled(value) && !is_allocation(*function)) || name == "main" ||
                       name.starts_with("__oclkit_thunk__Z")
                 : name.starts_with("_ZT")) {
      value.setVisibility(GlobalValue::DefaultVisibility);
      value.setLinkage(GlobalValue::InternalLinkage);
    }
  }
}

/// That includes the virtual functions which nothing calls, though their classes are in use.
void drop_unreached(Module &module) {
  module.setModuleFlag(Module::Max, "Virtual Function Elim",
                       ConstantAsMetadata::get(IRBuilder<>(module.getContext()).getInt32(1)));
  ModuleAnalysisManager unused;
  GlobalDCEPass(true).run(module, unused);
}

/// Removes the marks by which drop_unreached knows virtual calls.
void lower_virtual_calls(Module &module) {
  for (const char *name : {"llvm.type.test", "llvm.public.type.test"})
    for (CallInst *test : calls_to(module, name)) {
      for (User *user : to_vector(test->users()))
        if (auto *assumption = dyn_cast<AssumeInst>(user)) assumption->eraseFromParent();
      replace(test, ConstantInt::getTrue(module.getContext()));
    }
  for (CallInst *call : calls_to(module, "llvm.type.checked.load")) {
    IRBuilder<> builder(call);
    Value *slot = builder.CreateInBoundsPtrAdd(call->getArgOperand(0), call->getArgOperand(1));
    Value *target = builder.CreateLoad(builder.getPtrTy(), slot, "virtual");
    for (User *user : to_vector(call->users()))
      replace(cast<Instruction>(user), cast<ExtractValueInst>(user)->getIndices()[0] == 0 ? target : builder.getTrue());
    call->eraseFromParent();
  }
  for (GlobalVariable &variable : module.globals()) {
    variable.eraseMetadata(LLVMContext::MD_type);
    variable.eraseMetadata(LLVMContext::MD_vcall_visibility);
  }
}

} // namespace

bool is_allocation(const Function &function) { return allocation_named(function.getName()).has_value(); }

bool is_output(const GlobalValue &value) {
  static const StringSet<> names{"printf",  "fprintf",   "vprintf",   "vfprintf", "puts",   "fputs",
                                 "putchar", "putc",      "fputc",     "fwrite",   "perror", "exit",
                                 "abort",   "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog"};
  return names.contains(value.getName());
}

void call_through_imports(const Link &link, const Object &object, Module &file) {
  const auto is_cxx = [](const Object &one) { return one.unit.language == format::Language::cxx; };
  const auto is_argument_list = [](const format::Parameter &one) {
    return StringRef(one.type.name).ends_with("__va_list_tag");
  };
  for (const format::Function &declared : object.unit.functions) {
    const auto [definition, owner] = link.functions.lookup(declared.name);
    Function *import = file.getFunction((import_prefix + declared.name).str());
    Function *function = file.getFunction(declared.name);
    if (!function || !owner || is_cxx(*owner) == is_cxx(object) || owner->unit.neutral_ir < 0) continue;
    if (function->hasFnAttribute(lends_argument_list) || any_of(declared.parameters, is_argument_list) ||
        any_of(definition->parameters, is_argument_list))
      function->replaceAllUsesWith(
          Function::Create(function->getFunctionType(), GlobalValue::ExternalLinkage,
                           unsupported_prefix + "passing a va_list between C and C++." + declared.name, file));
    else if (import && !definition->thunk.empty())
      function->replaceAllUsesWith(import);
  }
}

void complete(const Link &link, Module &module, Side side, Purpose purpose) {
  const bool is_image = purpose == Purpose::image;
  for (CallInst *call : calls_to(module, "llvm.invariant.start.p0")) replace(call, PoisonValue::get(call->getType()));
  lower_thread_destructors(module, is_image);
  lower_destructors(module, link.options.action == Action::run);
  if (is_image) {
    internalize_cxx(module, find_roots(link, module, true));
    drop_unreached(module);
    schedule_initializers(link, module, find_roots(link, module, false));
    drop_unreached(module);
    run_destructors_at_exit(module);
  } else {
    hide_initializers(module);
    remove_dead_code(module);
  }
  const bool is_for_host = is_image && side == Side::host;
  const bool has_library = lower_exceptions(module, find_roots(link, module, false), is_for_host);
  if (is_image) drop_unreached(module);
  lower_virtual_calls(module);
  lower_guards(module);
  define_faults(module);
  if (side == Side::neutral) define_library_variables(module);
  // A block that the library's own code may free must come from the host's operator new.
  if (has_library || (is_for_host && link.manifest.sanitized)) return;
  for (Function &function : module)
    if (const auto form = allocation_named(function.getName()); form && function.isDeclaration())
      define_allocation(function, *form);
}

} // namespace oclcc::cxx
