// Replaces throws by calls of __oclkit_throw(place, what), which ends the index with a fault. The exception is never
// made, so the strings and streams from which its message would have been built are not either.
#include "link/cxx.hpp"
#include "link/reach.hpp"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace oclcc::cxx {
namespace {

constexpr const char *throw_function = "__oclkit_throw", *note_function = "__oclkit_note_throw";

/// The class that a function of the C++ library throws, if that is all it does.
std::string class_thrown_by(const Function &function) {
  StringRef name = function.getName();
  if (!function.isDeclaration()) return "";
  if (name == "__cxa_bad_cast" || name == "__cxa_bad_typeid") return ("std::" + name.drop_front(6)).str();
  if (name == "__cxa_throw_bad_array_new_length") return "std::bad_array_new_length";
  size_t length = 0;
  if (!name.consume_front("_ZSt") || name.consumeInteger(10, length)) return "";
  name = name.take_front(length);
  if (!name.consume_front("__throw_")) return "";
  name.consume_back("_fmt");
  return name == "ios_failure" ? "std::ios_base::failure" : ("std::" + name).str();
}

std::string describe_throw(const CallBase &call) {
  std::string type = class_thrown_by(*callee_of(call));
  StringRef text;
  if (type.empty()) {
    type = StringRef(as_written(call.getArgOperand(1)->getName())).split("typeinfo for ").second.str();
    for (const User *user : call.getArgOperand(0)->users())
      if (const auto *constructor = dyn_cast<CallBase>(user); constructor && constructor->arg_size() == 2)
        getConstantStringInfo(constructor->getArgOperand(1), text);
  } else if (!call.arg_empty() && !call.getFunctionType()->isVarArg()) {
    getConstantStringInfo(call.getArgOperand(0), text);
  }
  return "uncaught exception of type '" + type + "'" + (text.empty() ? "" : ": " + text.str());
}

/// What code may change: a function's own variables, also what its parameters point to, or anything.
enum class Effect { local, parameters, any };

Effect effect_of_writing(const Value *pointer, unsigned depth = 4) {
  const Value *object = getUnderlyingObject(pointer, 0);
  if (isa<AllocaInst, Argument>(object)) return isa<Argument>(object) ? Effect::parameters : Effect::local;
  // Until it is optimised, a parameter or a reference passes through a local variable.
  const auto *slot =
      isa<LoadInst>(object) ? dyn_cast<AllocaInst>(cast<LoadInst>(object)->getPointerOperand()) : nullptr;
  if (!slot || depth == 0 || !isAllocaPromotable(slot)) return Effect::any;
  Effect effect = Effect::local;
  for (const User *user : slot->users())
    if (isa<StoreInst>(user)) effect = std::max(effect, effect_of_writing(user->getOperand(0), depth - 1));
  return effect;
}

/// Tells what may be skipped on the way to a throw: whatever changes only local variables, strings and string streams.
class Silence {
public:
  Silence(Module &module, bool has_streams) {
    for (GlobalValue &value : module.global_values()) {
      if (!is_output(value)) continue;
      for (User *user : value.users())
        if (auto *instruction = dyn_cast<Instruction>(user)) {
          printing_.insert(instruction->getFunction());
          if (isa<GlobalVariable>(value)) streaming_.insert(instruction->getFunction());
        }
    }
    for (size_t next = 0; next < printing_.size(); ++next)
      for (User *user : printing_[next]->users())
        if (auto *instruction = dyn_cast<Instruction>(user)) printing_.insert(instruction->getFunction());
    any_stream_is_real_ = has_streams && (!streaming_.empty() || any_of(module, [](const Function &function) {
                            return function.getName().contains("fstream");
                          }));
  }

  bool is_silent(const Instruction &instruction) { return effect_of(instruction) == Effect::local; }

private:
  Effect effect_of(const Instruction &instruction) {
    if (const auto *store = dyn_cast<StoreInst>(&instruction)) return effect_of_writing(store->getPointerOperand());
    if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction)) return effect_of_writing(fill->getDest());
    if (!instruction.mayWriteToMemory() || instruction.isLifetimeStartOrEnd()) return Effect::local;
    Function *callee = callee_of(instruction);
    if (!callee || printing_.contains(callee)) return Effect::any;
    if (is_contained({"snprintf", "sprintf"}, callee->getName())) return effect_of_writing(instruction.getOperand(0));
    const std::string name = as_written(callee->getName());
    const auto mentions = [&](std::initializer_list<StringRef> words) {
      return is_mangled(*callee) && any_of(words, [&](StringRef word) { return StringRef(name).contains(word); });
    };
    if (mentions({"ostream", "basic_ios", "ios_base"}))
      return any_stream_is_real_ || streaming_.contains(instruction.getFunction()) ? Effect::any : Effect::local;
    if (mentions({"basic_string", "stringstream", "[abi:cxx11]", "std::__cxx11::to_string", "std::allocator<char>::"}))
      return Effect::local;
    if (effect_of(*callee) != Effect::parameters) return effect_of(*callee);
    Effect effect = Effect::local;
    for (const Value *argument : cast<CallBase>(instruction).args())
      if (argument->getType()->isPointerTy()) effect = std::max(effect, effect_of_writing(argument));
    return effect;
  }

  Effect effect_of(const Function &function) {
    if (const auto [known, is_new] = known_.try_emplace(&function, Effect::any); !is_new) return known->second;
    Effect effect = function.isDeclaration() ? Effect::any : Effect::local;
    for (const Instruction &instruction : instructions(function))
      if (effect != Effect::any) effect = std::max(effect, effect_of(instruction));
    return known_[&function] = effect;
  }

  SetVector<Function *> printing_;
  SmallPtrSet<const Function *, 8> streaming_; ///< those that name std::cout or its kin
  bool any_stream_is_real_ = false;
  DenseMap<const Function *, Effect> known_;
};

SmallVector<BasicBlock *, 2> normal_successors(BasicBlock &block) {
  if (auto *call = dyn_cast<InvokeInst>(block.getTerminator())) return {call->getNormalDest()};
  return SmallVector<BasicBlock *, 2>(successors(&block));
}

/// The earliest places from which the code goes to `end` whatever happens, and does nothing that could be seen.
SmallVector<Instruction *> find_cuts(Instruction &end, Silence &silence) {
  const auto after_last_effect = [&](BasicBlock &block) {
    Instruction *cut = &block == end.getParent() ? &end : nullptr;
    for (Instruction *step = cut ? cut->getPrevNode() : block.getTerminator();
         step && !isa<PHINode, AllocaInst, LandingPadInst>(step) && silence.is_silent(*step);
         step = step->getPrevNode())
      cut = step;
    return cut;
  };
  MapVector<BasicBlock *, Instruction *> cuts;
  cuts[end.getParent()] = after_last_effect(*end.getParent());
  const auto is_whole = [&](BasicBlock *block) { return cuts.lookup(block) == &*block->getFirstInsertionPt(); };
  for (size_t next = 0; next < cuts.size(); ++next)
    if (BasicBlock *block = (cuts.begin() + static_cast<std::ptrdiff_t>(next))->first; is_whole(block))
      for (BasicBlock *before : predecessors(block))
        if (Instruction *cut = cuts.count(before) ? nullptr : after_last_effect(*before)) cuts[before] = cut;
  for (size_t before = 0; before != cuts.size();) {
    before = cuts.size();
    for (BasicBlock *block : to_vector(make_first_range(cuts)))
      if (block != end.getParent() && !all_of(normal_successors(*block), is_whole)) cuts.erase(block);
  }
  return to_vector(make_second_range(cuts));
}

class ThrowReplacer {
public:
  ThrowReplacer(Module &module, bool has_streams) : module_(module), silence_(module, has_streams) {}

  void run(function_ref<Handler(const CallBase &)> handler_of) {
    for (Function &function : module_) {
      if (!is_throw(function)) continue;
      for (const Use &use : function.uses()) {
        if (!is_callee(use)) continue;
        auto *call = cast<CallBase>(use.getUser());
        const Handler handler = handler_of(*call);
        const char *remark =
            handler == Handler::removed ? " (a library's 'catch' recovers only in the native image)" : "";
        const Site site{call, own_place(*call), text(describe_throw(*call) + remark)};
        if (handler == Handler::kept)
          emit(note_function, *call, site, call->getDebugLoc());
        else
          pending_.push_back(site);
      }
    }
    while (!pending_.empty()) replace_site(pending_.pop_back_val());
    pass_places();
  }

private:
  struct Site {
    WeakVH call;
    Constant *place; ///< null in a library, whose callers give theirs
    Constant *what;
  };

  Constant *text(const std::string &value) {
    Constant *&known = texts_[value];
    if (!known) known = IRBuilder<>(module_.getContext()).CreateGlobalString(value, "thrown", 0, &module_);
    return known;
  }

  static bool takes_place(const Function &function) {
    return function.getSubprogram() && is_cxx_library(*function.getSubprogram()) && is_mangled(function) &&
           function.hasLocalLinkage() && !function.isVarArg() && !function.hasAddressTaken();
  }

  Constant *own_place(const Instruction &instruction) {
    if (takes_place(*instruction.getFunction())) return nullptr;
    const DILocation *at = instruction.getDebugLoc();
    return text(at && at->getLine() != 0 ? (at->getFilename() + ":" + Twine(at->getLine()) + ": ").str() : "");
  }

  void emit(const char *name, Instruction &before, const Site &site, const DebugLoc &location) {
    IRBuilder<> builder(&before);
    builder.SetCurrentDebugLocation(location);
    CallInst *call = call_named(builder, name, builder.getVoidTy(),
                                {site.place ? site.place : PoisonValue::get(builder.getPtrTy()), site.what});
    call->getCalledFunction()->setDoesNotThrow();
    if (name != throw_function) return;
    call->getCalledFunction()->setDoesNotReturn();
    call->getCalledFunction()->addFnAttr(Attribute::Cold);
  }

  void replace_site(const Site &site) {
    auto *call = cast_or_null<CallBase>(site.call);
    if (!call) return;
    Function &function = *call->getFunction();
    const DebugLoc location = call->getDebugLoc();
    Instruction *end = call;
    // The operand of `throw` is evaluated between these two calls.
    if (callee_of(*call)->getName() == "__cxa_throw" && isa<CallInst>(call->getArgOperand(0)))
      end = cast<CallInst>(call->getArgOperand(0));
    for (Instruction *cut : find_cuts(*end, silence_)) {
      emit(throw_function, *cut, site, location);
      changeToUnreachable(cut);
    }
    EliminateUnreachableBlocks(function);

    // A function that now only throws is itself a throw, before which its callers may build messages.
    const auto first = find_if_not(function.getEntryBlock(), IsaPred<AllocaInst>);
    if (const Function *callee = callee_of(*first); !callee || callee->getName() != throw_function) return;
    for (const Use &use : function.uses())
      if (auto *caller = dyn_cast<CallBase>(use.getUser());
          caller && is_callee(use) && caller->getFunction() != &function)
        pending_.push_back({caller, site.place ? site.place : own_place(*caller), site.what});
  }

  /// Gives each function of a library that may throw one more parameter, for the place in the user's code.
  void pass_places() {
    SmallVector<Use *> open;
    for (const char *name : {throw_function, note_function})
      for (CallInst *call : calls_to(module_, name))
        if (isa<PoisonValue>(call->getArgOperand(0))) open.push_back(&call->getArgOperandUse(0));
    SetVector<Function *> takers;
    for (Use *use : open) takers.insert(cast<CallInst>(use->getUser())->getFunction());
    for (size_t next = 0; next < takers.size(); ++next)
      for (const Use &use : takers[next]->uses())
        if (is_callee(use) && takes_place(*cast<CallBase>(use.getUser())->getFunction()))
          takers.insert(cast<CallBase>(use.getUser())->getFunction());

    SetVector<Function *> widened;
    for (Function *function : takers)
      widened.insert(append_parameters(*function, {PointerType::getUnqual(module_.getContext())}));
    const auto place_at = [&](Instruction &instruction) -> Value * {
      Function *function = instruction.getFunction();
      if (widened.contains(function)) return function->getArg(function->arg_size() - 1);
      return own_place(instruction);
    };
    for (Use *use : open) use->set(place_at(*cast<CallInst>(use->getUser())));
    for (Function *function : widened)
      for (User *user : to_vector(function->users()))
        if (auto *call = dyn_cast<CallBase>(user)) append_argument(*call, *function, place_at(*call));
  }

  static void append_argument(CallBase &call, Function &callee, Value *last) {
    SmallVector<Value *> arguments(call.args());
    arguments.push_back(last);
    IRBuilder<> builder(&call);
    auto *invoke = dyn_cast<InvokeInst>(&call);
    CallBase *wider = invoke
                          ? builder.CreateInvoke(&callee, invoke->getNormalDest(), invoke->getUnwindDest(), arguments)
                          : static_cast<CallBase *>(builder.CreateCall(&callee, arguments));
    wider->setAttributes(call.getAttributes());
    replace(&call, wider);
  }

  Module &module_;
  Silence silence_;
  SmallVector<Site> pending_;
  StringMap<Constant *> texts_;
};

} // namespace

bool is_throw(const Function &function) {
  return function.getName() == "__cxa_throw" || !class_thrown_by(function).empty();
}

void replace_throws(Module &module, function_ref<Handler(const CallBase &)> handler_of, bool has_streams) {
  if (any_of(module, is_throw)) ThrowReplacer(module, has_streams).run(handler_of);
}

} // namespace oclcc::cxx
