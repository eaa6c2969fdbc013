// -fsanitize=bounds. Each pointer is followed by the bounds of the buffer or array that it came from, and each access
// is compared with those. Across a call the bounds travel in thread-local slots, so that no function's type changes.
#include "bounds/bounds.hpp"
#include "bounds/touches.hpp"
#include "link/join.hpp"
#include "link/reductions.hpp"

namespace oclcc::bounds {
namespace {

/// An address and a size as integers, and the text that names the object.
struct Limits {
  Value *begin, *size, *name;
};

/// clang calls a static variable "function.name", and flang a module's "_QMmoduleEname".
std::string variable_name(const Value &variable) {
  StringRef name = variable.getName();
  if (name.starts_with("_Q"))
    name = name.substr(name.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 1);
  else if (isa<GlobalVariable>(variable) && name.contains('.'))
    name = name.rsplit('.').second;
  if (name.empty() || !(isAlpha(name[0]) || name[0] == '_') || name.contains('.') || name.starts_with("vla"))
    return isa<AllocaInst>(variable) ? "a local array" : "a static array";
  return in_quotes(name);
}

class Checker {
public:
  Checker(Module &module, unsigned most_buffers) : module_(module), builder_(module.getContext()) {
    Type *number = builder_.getInt64Ty();
    record_ = StructType::get(number, number, number, builder_.getPtrTy());
    size_t slots = 1;
    for (const Function &function : module)
      if (!function.isDeclaration())
        slots = std::max<size_t>(slots, count_if(function.args(), [](auto &one) { return is_pointer(&one); }));
    slots_ = make_thread_local(ArrayType::get(record_, slots), "__oclkit_bounds_slots");
    buffers_ = make_thread_local(ArrayType::get(record_, std::max(most_buffers, 1U)), "__oclkit_bounds_buffers");
    buffer_count_ = make_thread_local(number, "__oclkit_bounds_count");
  }

  /// `kernel` is null unless the function is its item.
  void check(Function &function, const format::Kernel *kernel) {
    EliminateUnreachableBlocks(function);
    // Until now even a parameter is kept in memory. SROA would also delete accesses that are out of bounds.
    while (promote_variables(function)) continue;
    limits_.clear();
    found_ = nullptr;
    SmallVector<Instruction *> original;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      append_range(original, make_pointer_range(*block));
    BasicBlock &entry = function.getEntryBlock();
    // A check splits its block, and a variable that leaves the entry block is no longer part of the fixed frame.
    for (Instruction *instruction : reverse(original))
      if (auto *memory = dyn_cast<AllocaInst>(instruction);
          memory && memory->isStaticAlloca() && memory != &entry.front())
        memory->moveBefore(entry, entry.begin());
    move_to(&*entry.getFirstNonPHIOrDbgOrAlloca());
    kernel ? enter_item(function, *kernel) : enter_helper(function);

    SmallVector<PHINode *> phis;
    for (Instruction *instruction : original) {
      if (auto *phi = dyn_cast<PHINode>(instruction)) {
        if (is_pointer(phi)) start_phi(*phis.emplace_back(phi));
        continue;
      }
      move_to(instruction);
      for (const Touch &touch : touches_of(*instruction)) check_access(*instruction, touch);
      if (auto *call = dyn_cast<CallInst>(instruction)) pass_arguments(*call);
      if (auto *leave = dyn_cast<ReturnInst>(instruction)) {
        if (kernel) builder_.CreateStore(builder_.getInt64(0), buffer_count_);
        if (Value *result = leave->getReturnValue(); result && is_pointer(result)) store(slots_, 0, result);
      }
      if (is_pointer(instruction) && !instruction->isTerminator()) limits_[instruction] = derive(*instruction);
    }
    for (PHINode *phi : phis) finish_phi(*phi);
  }

private:
  static bool is_pointer(const Value *value) { return value->getType() == PointerType::getUnqual(value->getContext()); }

  GlobalVariable *make_thread_local(Type *type, StringRef name) {
    return new GlobalVariable(module_, type, false, GlobalValue::InternalLinkage, Constant::getNullValue(type), name,
                              nullptr, GlobalValue::LocalDynamicTLSModel);
  }

  void move_to(Instruction *instruction) { prepare_call_at(builder_, instruction); }

  Value *text(const std::string &words) {
    Value *&known = texts_[words];
    return known ? known : known = builder_.CreateGlobalString(words, "bounds", 0, &module_);
  }
  Value *address(Value *pointer) { return builder_.CreatePtrToInt(pointer, builder_.getInt64Ty()); }
  Value *wide(Value *number) { return builder_.CreateZExtOrTrunc(number, builder_.getInt64Ty()); }
  Limits unlimited() { return {builder_.getInt64(0), builder_.getInt64(UINT64_MAX), text("memory")}; }

  Value *field(Value *records, unsigned position, unsigned member) {
    return builder_.CreateConstInBoundsGEP2_32(record_, records, position, member);
  }
  Limits load(Value *records, unsigned position) {
    const auto member = [&](unsigned n) {
      return builder_.CreateLoad(record_->getElementType(n), field(records, position, n));
    };
    return {member(1), member(2), member(3)};
  }
  void store(Value *records, unsigned position, Value *pointer) {
    const Limits limits = limits_of(pointer);
    for (const auto &[member, value] : enumerate(std::array{address(pointer), limits.begin, limits.size, limits.name}))
      builder_.CreateStore(value, field(records, position, member));
  }
  Limits choose(Value *condition, const Limits &a, const Limits &b) {
    return {builder_.CreateSelect(condition, a.begin, b.begin), builder_.CreateSelect(condition, a.size, b.size),
            builder_.CreateSelect(condition, a.name, b.name)};
  }

  Limits look_up(Value *pointer) {
    if (!found_) found_ = allocate(builder_, record_, "found");
    builder_.CreateStore(text("memory"), field(found_, 0, 3));
    call_named(builder_, "__oclkit_bounds_find", builder_.getVoidTy(),
               {found_, address(pointer), buffers_, builder_.CreateLoad(builder_.getInt64Ty(), buffer_count_)});
    return load(found_, 0);
  }

  /// Code without checks, such as qsort, fills no slot. So a slot counts only once, and only for its own pointer.
  Limits take_slot(unsigned position, Value *pointer) {
    Value *owner = field(slots_, position, 0);
    Value *is_ours = builder_.CreateICmpEQ(builder_.CreateLoad(builder_.getInt64Ty(), owner), address(pointer));
    Value *name = field(slots_, position, 3);
    const Limits given = load(slots_, position);
    builder_.CreateStore(Constant::getNullValue(builder_.getPtrTy()), name);
    return choose(builder_.CreateAnd(is_ours, builder_.CreateIsNotNull(given.name)), given, unlimited());
  }

  void enter_item(Function &item, const format::Kernel &kernel) {
    const size_t first_size = item.arg_size() - kernel.size_count();
    unsigned buffers = 0;
    for (const auto &[parameter, argument] : zip(ArrayRef(kernel.parameters).take_front(first_size), item.args())) {
      if (!is_pointer(&argument)) continue;
      const bool is_buffer = parameter.role == format::Role::buffer;
      Value *size =
          is_buffer ? static_cast<Value *>(item.getArg(first_size + buffers)) : builder_.getInt64(parameter.type.size);
      if (parameter.is_reduction())
        size = builder_.CreateMul(size, emit_element_count(builder_, item, kernel.parameters, argument.getArgNo()));
      limits_[&argument] = {address(&argument), size, text(in_quotes(parameter.name))};
      if (is_buffer) store(buffers_, buffers++, &argument);
    }
    builder_.CreateStore(builder_.getInt64(buffers), buffer_count_);
  }

  void enter_helper(Function &function) {
    unsigned position = 0;
    for (Argument &argument : function.args()) {
      if (!is_pointer(&argument)) continue;
      Limits limits = take_slot(position++, &argument);
      if (Type *copy = argument.getParamByValType())
        limits = {address(&argument), builder_.getInt64(module_.getDataLayout().getTypeAllocSize(copy)),
                  text(variable_name(argument))};
      limits_[&argument] = limits;
    }
  }

  static bool may_have_checks(const CallInst &call) {
    const Function *callee = callee_of(call);
    return !call.isInlineAsm() && !(callee && callee->isDeclaration());
  }

  void pass_arguments(CallInst &call) {
    if (!may_have_checks(call)) return;
    unsigned position = 0;
    for (Value *argument : call.args())
      if (is_pointer(argument) && position < slots_->getValueType()->getArrayNumElements())
        store(slots_, position++, argument);
  }

  Limits limits_of(Value *pointer) {
    if (const auto known = limits_.find(pointer); known != limits_.end()) return known->second;
    if (!isa<Constant>(pointer)) return unlimited();
    if (isa<ConstantPointerNull>(pointer)) return {builder_.getInt64(0), builder_.getInt64(0), text("a null pointer")};
    auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer));
    if (!variable || variable->isDeclaration() || variable->isThreadLocal()) return unlimited();
    return whole(*variable, variable);
  }

  Limits whole(const GlobalVariable &variable, Value *start) {
    return {address(start), builder_.getInt64(module_.getDataLayout().getTypeAllocSize(variable.getValueType())),
            text(variable_name(variable))};
  }

  Limits derive(Instruction &pointer) {
    if (isa<GetElementPtrInst, FreezeInst>(pointer)) return limits_of(pointer.getOperand(0));
    Instruction *next = pointer.getNextNode();
    while (isa<AllocaInst>(next) && cast<AllocaInst>(next)->isStaticAlloca()) next = next->getNextNode();
    auto *call = dyn_cast<CallInst>(&pointer);
    if (call && call->isMustTailCall()) call->setTailCallKind(CallInst::TCK_None);
    move_to(next);
    if (auto *choice = dyn_cast<SelectInst>(&pointer))
      return choose(choice->getCondition(), limits_of(choice->getTrueValue()), limits_of(choice->getFalseValue()));
    if (auto *memory = dyn_cast<AllocaInst>(&pointer))
      return {address(memory), allocated_bytes(builder_, *memory), text(variable_name(*memory))};
    if (!call) return look_up(&pointer);
    if (may_have_checks(*call)) return take_slot(0, call);
    if (call->getIntrinsicID() == Intrinsic::threadlocal_address)
      if (auto *variable = dyn_cast<GlobalVariable>(call->getArgOperand(0)); variable && !variable->isDeclaration())
        return whole(*variable, call);
    if (isa<IntrinsicInst>(call)) return unlimited();
    const Attribute allocation = call->getFnAttr(Attribute::AllocSize);
    if (!allocation.isValid()) return look_up(call);
    const auto [first, second] = allocation.getAllocSizeArgs();
    Value *size = wide(call->getArgOperand(first));
    if (second) size = builder_.CreateMul(size, wide(call->getArgOperand(*second)));
    return {address(call), size, text("a block of the heap")};
  }

  void start_phi(PHINode &phi) {
    move_to(&phi);
    const auto make = [&](Type *type) { return builder_.CreatePHI(type, phi.getNumIncomingValues()); };
    limits_[&phi] = {make(builder_.getInt64Ty()), make(builder_.getInt64Ty()), make(builder_.getPtrTy())};
  }

  void finish_phi(PHINode &phi) {
    const Limits merged = limits_[&phi];
    for (const auto &[value, block] : zip(phi.incoming_values(), phi.blocks())) {
      const Limits one = limits_of(value);
      for (const auto member : {&Limits::begin, &Limits::size, &Limits::name})
        cast<PHINode>(merged.*member)->addIncoming(one.*member, block);
    }
  }

  bool is_plainly_inside(const Touch &touch, const Limits &limits) {
    APInt offset(64, 0);
    const Value *object = touch.pointer->stripAndAccumulateConstantOffsets(module_.getDataLayout(), offset, true);
    const auto *size = dyn_cast<ConstantInt>(limits.size), *bytes = dyn_cast<ConstantInt>(touch.bytes);
    if (size && size->isMinusOne()) return true;
    return isa<AllocaInst, GlobalVariable>(object) && size && bytes && bytes->getZExtValue() <= size->getZExtValue() &&
           offset.ule(size->getZExtValue() - bytes->getZExtValue());
  }

  void check_access(Instruction &access, const Touch &touch) {
    if (!is_pointer(touch.pointer)) return;
    const Limits limits = limits_of(touch.pointer);
    if (is_plainly_inside(touch, limits)) return;
    Value *bytes = wide(touch.bytes), *offset = builder_.CreateSub(address(touch.pointer), limits.begin);
    Value *outside = builder_.CreateOr(builder_.CreateICmpUGT(offset, limits.size),
                                       builder_.CreateICmpUGT(bytes, builder_.CreateSub(limits.size, offset)));
    move_to(SplitBlockAndInsertIfThen(builder_.CreateAnd(outside, builder_.CreateIsNotNull(bytes)), &access, true));
    const std::string what = users_location(access).text() + (touch.writes ? ": a write" : ": a read");
    call_named(builder_, "__oclkit_bounds_fail", builder_.getVoidTy(),
               {text(what), limits.name, offset, bytes, limits.size});
    move_to(&access);
  }

  Module &module_;
  IRBuilder<> builder_;
  StructType *record_; ///< `struct bounds` of libc/bounds
  GlobalVariable *slots_, *buffers_, *buffer_count_;
  StringMap<Value *> texts_;
  DenseMap<const Value *, Limits> limits_;
  Value *found_ = nullptr;
};

} // namespace

bool is_checked(const Link &link) {
  return link.options.checks_bounds || any_of(link.objects, [](const Object &one) { return one.unit.checks_bounds; });
}

void add_size_parameters(Link &link) {
  if (!is_checked(link)) return;
  for (format::Kernel &kernel : link.manifest.kernels) {
    kernel.takes_sizes = kernel.language != format::Language::opencl;
    format::Parameter size;
    size.type.kind = format::TypeKind::unsigned_;
    size.type.size = size.type.align = sizeof(std::uint64_t);
    size.name = "size";
    kernel.parameters.resize(kernel.parameters.size() + kernel.size_count(), size);
  }
}

void remove_size_parameters(Link &link) {
  for (format::Kernel &kernel : link.manifest.kernels)
    kernel.parameters.resize(kernel.parameters.size() - kernel.size_count());
}

void insert_checks(const Link &link, Module &module, Side side) {
  if (!is_checked(link)) return;
  DenseMap<const Function *, const format::Kernel *> kernels;
  unsigned most_buffers = 0;
  for (const auto &[entry, kernel] : zip(link.kernels, link.declared)) {
    if (!kernel.takes_sizes) continue;
    Function *item = make_item(module, *entry.symbol);
    inline_thunk(*item, *entry.symbol);
    const SmallVector<Type *> sizes(kernel.size_count(), Type::getInt64Ty(module.getContext()));
    kernels[append_parameters(*item, sizes)] = &kernel;
    most_buffers = std::max(most_buffers, kernel.size_count());
  }
  Checker checker(module, most_buffers);
  for (Function &function : module)
    if (!function.isDeclaration()) checker.check(function, kernels.lookup(&function));
  verify(module, "inserting the checks of -fsanitize=bounds");
  join_library(module, side, "libbounds.a");
}

} // namespace oclcc::bounds
