#include "targets/portable/printer.hpp"

#include "format/needs.hpp"
#include "link/reach.hpp"
#include "targets/portable/cpu_drivers.hpp"
#include "targets/portable/expressions.hpp"
#include "targets/portable/guards.hpp"
#include "targets/portable/kept_values.hpp"
#include "tune/compact.hpp"

#include <llvm/Support/FormatVariadic.h>

namespace oclcc::portable {
namespace {

/// Drivers tend to inline everything, which a deep call tree does not survive. A function that is called from several
/// places and would expand to more instructions than this is marked noinline.
constexpr std::uint64_t max_inlined_size = 1500;

/// A compact function that is longer than this is optimised only once. The shorter ones tend to be the hot ones.
constexpr std::uint64_t max_reoptimized_size = 250;

/// NVIDIA's compiler has made code that ends the queue of a kernel with many small calls, so it may inline a compact
/// function that expands to no more than this.
constexpr std::uint64_t max_small_size = 100;
constexpr const char *compact_definition = R"(#ifdef __NV_CL_C_VERSION
#define OCLKIT_COMPACT
#else
#define OCLKIT_COMPACT __attribute__((noinline))
#endif
)";

/// C's memory orders. OpenCL C's mem_fence orders memory within a work-group at most, so the runtime chooses one of the
/// other branches by its options, or refuses the device. The last is for a simulator, which reorders nothing.
constexpr const char *ordering =
    R"(#if __OPENCL_C_VERSION__ >= 200 && !defined __NV_CL_C_VERSION && !defined OCLKIT_FENCE_BY_BUILTIN
#define oclkit_fence() atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device)
#define oclkit_load_uint(p) atomic_load_explicit((volatile __global atomic_uint *)(p), memory_order_relaxed, memory_scope_device)
#define oclkit_store_uint(p, v) atomic_store_explicit((volatile __global atomic_uint *)(p), v, memory_order_relaxed, memory_scope_device)
#if defined cl_khr_int64_base_atomics && defined cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define oclkit_load_ulong(p) atomic_load_explicit((volatile __global atomic_ulong *)(p), memory_order_relaxed, memory_scope_device)
#define oclkit_store_ulong(p, v) atomic_store_explicit((volatile __global atomic_ulong *)(p), v, memory_order_relaxed, memory_scope_device)
#endif
#else
static void oclkit_fence(void) {
#if defined __NV_CL_C_VERSION
  __asm__ volatile("membar.gl;" ::: "memory");
#elif defined OCLKIT_FENCE_BY_BUILTIN
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#else
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}
#define oclkit_load_uint(p) (*(volatile __global oclkit_uint *)(p))
#define oclkit_store_uint(p, v) (oclkit_load_uint(p) = (v))
#endif
#ifndef oclkit_load_ulong
#define oclkit_load_ulong(p) (*(volatile __global oclkit_ulong *)(p))
#define oclkit_store_ulong(p, v) (oclkit_load_ulong(p) = (v))
#endif
)";

std::string aligned(Align align) { return " __attribute__((aligned(" + std::to_string(align.value()) + ")))"; }

std::string declaration(const std::string &type, const std::string &name) {
  return type + (type.back() == '*' ? "" : " ") + name;
}

/// A block that repeats itself is printed as a loop statement. PoCL unrolls a loop made of goto, and no other, which
/// slows one with few rounds.
bool is_loop(const BasicBlock *block) {
  return isa<BranchInst>(block->getTerminator()) && is_contained(successors(block), block);
}

bool has_variable(const Instruction &instruction) {
  return !instruction.use_empty() || isa<LoadInst, InsertValueInst, InsertElementInst, AtomicCmpXchgInst>(instruction);
}

/// A loop statement declares nothing: its values outlive it, and clang forgets that it is one if a goto ends their
/// lives.
bool is_declared_ahead(const Instruction &instruction) {
  return isa<PHINode>(instruction) || (is_loop(instruction.getParent()) && has_variable(instruction));
}

class FunctionPrinter {
public:
  FunctionPrinter(Function &function, Spelling &spelling, bool ordered, raw_ostream &out)
      : function_(function), spelling_(spelling), values_(spelling, ordered), out_(out) {
    append_range(blocks_, ReversePostOrderTraversal<Function *>(&function));
    for (const auto &[position, block] : enumerate(blocks_)) positions_[block] = position;
  }

  /// `inlining` is an attribute and a space, or nothing.
  void print(StringRef inlining, bool optimize_once, const KeptValues &kept) {
    if (const Attribute group = function_.getFnAttribute(root::group); group.isValid())
      out_ << "__attribute__((reqd_work_group_size(" << group.getValueAsString() << ", 1, 1)))\n";
    if (function_.hasFnAttribute(root::kernel))
      out_ << "__kernel " << signature("") << " {\n";
    else if (optimize_once)
      print_head_to_optimize_once(inlining);
    else
      out_ << "static " << inlining << signature("") << " {\n";
    print_variables();
    for (BasicBlock *block : blocks_) {
      if (!pred_empty(block)) out_ << label(block) << ":;\n";
      if (is_loop(block)) out_ << "  for (;;) {\n";
      for (const PHINode &phi : block->phis())
        if (kept.contains(&phi)) out_ << "  OCLKIT_KEPT(" << values_.operand(&phi) << ");\n";
      for (const Instruction &instruction : *block)
        if (!isa<PHINode, AllocaInst>(instruction)) print_statement(instruction);
      if (is_loop(block)) out_ << "  }\n";
    }
    out_ << "}\n\n";
  }

private:
  std::string typed(const Value &value) {
    return declaration(spelling_.type(value.getType()), values_.operand(&value));
  }

  std::string label(const BasicBlock *block) const {
    std::string name = block->getName().take_front(24).str();
    erase_if(name, [](char c) { return !isAlpha(c); });
    return (name.empty() ? "block" : name) + "_" + std::to_string(positions_.lookup(block));
  }

  std::string parameter_name(const Argument &parameter) {
    return values_.operand(&parameter) + (parameter.hasByValAttr() ? "_memory" : "");
  }

  std::string signature(const char *suffix) {
    SmallVector<std::string> parameters;
    for (const Argument &parameter : function_.args()) {
      const std::string type =
          parameter.hasByValAttr()
              ? spelling_.bytes_type(parameter.getParamByValType()->getArrayNumElements(), *parameter.getParamAlign())
              : spelling_.type(parameter.getType()) + (parameter.hasNoAliasAttr() ? "restrict" : "");
      parameters.push_back(declaration(type, parameter_name(parameter)));
    }
    return declaration(spelling_.type(function_.getReturnType()), spelling_.global(function_) + suffix) + "(" +
           (parameters.empty() ? "void" : join(parameters, ", ")) + ")";
  }

  void print_head_to_optimize_once(StringRef inlining) {
    const std::string body = "static __attribute__((always_inline)) " + signature("_body");
    const auto names = map_to_vector(function_.args(), [&](const Argument &value) { return parameter_name(value); });
    out_ << can_optimize_once << body << ";\n"
         << "static __attribute__((noinline, optnone)) " << signature("") << " {\n"
         << (function_.getReturnType()->isVoidTy() ? "  " : "  return ") << spelling_.global(function_) << "_body("
         << join(names, ", ") << ");\n}\n"
         << body << "\n#else\nstatic " << inlining << signature("") << "\n#endif\n{\n";
  }

  void print_variables() {
    const DataLayout &layout = function_.getDataLayout();
    SetVector<const GlobalVariable *> locals;
    for (const Instruction &instruction : instructions(function_))
      for (const Value *operand : instruction.operand_values())
        if (isa<GlobalVariable>(operand) && operand->getType()->getPointerAddressSpace() == local_space)
          locals.insert(cast<GlobalVariable>(operand));
    for (const GlobalVariable *local : locals)
      out_ << "  __local ulong " << spelling_.global(*local) << "["
           << layout.getTypeAllocSize(local->getValueType()) / 8 << "]" << aligned(local->getAlign().valueOrOne())
           << ";\n";

    const auto point_to_memory = [&](const Value &pointer, const char *how) {
      out_ << "  " << typed(pointer) << " = (__private uchar *)" << how << values_.operand(&pointer) << "_memory;\n";
    };
    for (const Argument &parameter : function_.args())
      if (parameter.hasByValAttr()) point_to_memory(parameter, "&");
    for (const AllocaInst *memory : all_of_kind<AllocaInst>(function_)) {
      const std::uint64_t word = std::min<std::uint64_t>(memory->getAlign().value(), 8);
      const std::uint64_t size = std::max<std::uint64_t>(memory->getAllocationSize(layout)->getFixedValue(), 1);
      out_ << "  u" << signed_type(8 * word) << " " << values_.operand(memory) << "_memory[" << divideCeil(size, word)
           << "]" << (memory->getAlign() > 8 ? aligned(memory->getAlign()) : "") << ";\n";
      point_to_memory(*memory, "");
    }
    for (const Instruction &instruction : instructions(function_))
      if (is_declared_ahead(instruction)) out_ << "  " << typed(instruction) << ";\n";
  }

  void print_line_comment(const Instruction &instruction) {
    const DILocation *at = instruction.getDebugLoc();
    if (!at || at->getLine() == 0 ||
        std::exchange(line_, {at->getFile(), at->getLine()}) == std::pair(at->getFile(), at->getLine()))
      return;
    std::string file = sys::path::filename(at->getFilename()).str();
    replace_if(file.begin(), file.end(), [](char c) { return !isPrint(c); }, '?');
    out_ << "  // " << file << ":" << at->getLine() << "\n";
  }

  void print_statement(const Instruction &instruction) {
    print_line_comment(instruction);
    if (instruction.isTerminator()) return print_terminator(instruction);
    const auto part = [&](unsigned position) { return values_.operand(instruction.getOperand(position)); };
    const auto target = [&] {
      return is_declared_ahead(instruction) ? values_.operand(&instruction) : typed(instruction);
    };
    if (isa<InsertValueInst, InsertElementInst>(instruction)) {
      const auto *insertion = dyn_cast<InsertValueInst>(&instruction);
      out_ << "  " << target() << " = " << part(0) << "; " << values_.operand(&instruction)
           << (insertion ? Spelling::member_path(insertion->getType(), insertion->getIndices()) : ".e[" + part(2) + "]")
           << " = " << part(1) << ";\n";
    } else if (isa<AtomicCmpXchgInst>(instruction)) {
      const std::string name = values_.operand(&instruction);
      out_ << "  " << target() << "; " << name << ".m0 = " << values_.atomic(instruction, "cmpxchg") << "; " << name
           << ".m1 = " << name << ".m0 == " << part(1) << ";\n";
    } else {
      const std::string expression = values_.expression(instruction);
      out_ << "  " << (has_variable(instruction) ? target() + " = " : "") << expression << ";\n";
    }
  }

  bool comes_next(const BasicBlock *from, const BasicBlock *to) const {
    return is_loop(from) ? to == from : positions_.lookup(to) == positions_.lookup(from) + 1;
  }

  /// The assignments to a block's phis, which happen all at once, and the jump to it.
  std::string edge(const BasicBlock *from, const BasicBlock *to, bool may_fall_through) {
    std::string saves, assignments;
    for (const PHINode &phi : to->phis()) {
      const Value *value = phi.getIncomingValueForBlock(from);
      if (value == &phi || isa<PoisonValue>(value)) continue;
      std::string source = values_.operand(value);
      if (isa<PHINode>(value) && cast<PHINode>(value)->getParent() == to) {
        saves += typed(phi) + "_next = " + source + "; ";
        source = values_.operand(&phi) + "_next";
      }
      assignments += values_.operand(&phi) + " = " + source + "; ";
    }
    const bool falls = may_fall_through && comes_next(from, to);
    const std::string text = saves + assignments + (falls ? "" : "goto " + label(to) + "; ");
    return !saves.empty() || (!may_fall_through && !assignments.empty()) ? "{ " + text + "}"
                                                                         : StringRef(text).rtrim().str();
  }

  void print_terminator(const Instruction &terminator) {
    const BasicBlock *block = terminator.getParent();
    if (const auto *choice = dyn_cast<SwitchInst>(&terminator)) {
      const bool is_bool = choice->getCondition()->getType()->isIntegerTy(1);
      out_ << "  switch (" << (is_bool ? "(uint)" : "") << values_.operand(choice->getCondition()) << ") {\n";
      for (const auto &option : choice->cases())
        out_ << "  case " << values_.operand(option.getCaseValue()) << ": "
             << edge(block, option.getCaseSuccessor(), false) << "\n";
      out_ << "  default: " << edge(block, choice->getDefaultDest(), false) << "\n  }\n";
    } else if (const auto *branch = dyn_cast<BranchInst>(&terminator)) {
      const bool invert = branch->isConditional() && comes_next(block, branch->getSuccessor(0));
      if (branch->isConditional())
        out_ << "  if (" << (invert ? "!" : "") << values_.operand(branch->getCondition()) << ") "
             << edge(block, branch->getSuccessor(invert), false) << "\n";
      const std::string last = edge(block, branch->getSuccessor(branch->isConditional() && !invert), true);
      if (!last.empty()) out_ << "  " << last << "\n";
    } else if (function_.getReturnType()->isVoidTy()) {
      out_ << "  return;\n";
    } else {
      const Value *result =
          isa<ReturnInst>(terminator) ? terminator.getOperand(0) : UndefValue::get(function_.getReturnType());
      out_ << "  return " << values_.operand(result) << ";\n";
    }
  }

  Function &function_;
  Spelling &spelling_;
  Expressions values_;
  raw_ostream &out_;
  std::vector<BasicBlock *> blocks_;
  DenseMap<const BasicBlock *, size_t> positions_;
  std::pair<DIFile *, unsigned> line_;
};

void print_table(GlobalVariable &table, Spelling &spelling, raw_ostream &out) {
  const DataLayout &layout = table.getDataLayout();
  const std::uint64_t word = std::min<std::uint64_t>(table.getAlign()->value(), 4);
  std::string bytes(alignTo(std::max<std::uint64_t>(layout.getTypeAllocSize(table.getValueType()), 1), word), 0);
  write_constant(layout, table.getInitializer(), bytes, 0, [](Constant *part, std::uint64_t) { unprintable(*part); });
  out << "__constant u" << signed_type(8 * word) << " " << spelling.global(table) << "[]" << aligned(*table.getAlign())
      << " = {";
  for (size_t at = 0; at < bytes.size(); at += word) {
    std::uint32_t number = 0;
    std::memcpy(&number, &bytes[at], word);
    out << (at % (8 * word) == 0 ? "\n  0x" : " 0x") << utohexstr(number, true) << ",";
  }
  out << "\n};\n\n";
}

/// It includes the loop that the lowering has made of a recursive function.
std::uint64_t own_size(Function &function) {
  std::uint64_t size = function.getInstructionCount();
  for (const CallInst *call : all_of_kind<CallInst>(function))
    if (Function *callee = callee_of(*call); callee->hasOneUse() && !callee->hasFnAttribute(Attribute::NoInline))
      size += callee->getInstructionCount();
  return size;
}

class ProgramPrinter {
public:
  explicit ProgramPrinter(Spelling &spelling) : spelling_(spelling) {}

  /// Callees come first. Returns the function's size with all that a driver may inline.
  std::uint64_t add(Function &function) {
    if (const auto known = sizes_.find(&function); known != sizes_.end()) return known->second;
    std::uint64_t size = function.getInstructionCount();
    for (const CallInst *call : all_of_kind<CallInst>(function)) {
      Function *callee = callee_of(*call);
      if (!callee->isDeclaration()) size += add(*callee);
      if (call->getIntrinsicID() == Intrinsic::fmuladd) fused_.insert(call->getType());
      whole_groups_ |= builtin_name(*call) == whole_group;
      one_space_ |= builtin_name(*call) == "one_space";
    }
    for (const LoadInst *load : all_of_kind<LoadInst>(function))
      misaligned_ |= is_loaded_as_bytes(load->getType(), load->getAlign(), load->isVolatile());
    const bool is_compact = tune::is_compact(function), is_marked = function.hasFnAttribute(Attribute::NoInline);
    const bool optimize_once = is_compact && own_size(function) > max_reoptimized_size;
    const bool keep_apart =
        (is_compact ? size > max_small_size : is_marked) || (size > max_inlined_size && function.hasNUsesOrMore(2));
    const bool prefer_apart = !keep_apart && is_marked;
    compact_ |= prefer_apart;
    const char *inlining = keep_apart ? "__attribute__((noinline)) " : prefer_apart ? "OCLKIT_COMPACT " : "";
    const KeptValues kept = find_kept_values(function);
    keeps_values_ |= !kept.empty();
    FunctionPrinter(function, spelling_, ordered_, out_).print(inlining, optimize_once, kept);
    return sizes_[&function] = keep_apart ? 0 : size;
  }

  std::string print(ArrayRef<Function *> roots) {
    const Reach reach(roots);
    const std::vector<std::string> needs = extensions_of(roots);
    ordered_ = is_contained(needs, format::needs_memory_order);
    for (GlobalValue *value : reach.values())
      if (value->getAddressSpace() == constant_space) print_table(*cast<GlobalVariable>(value), spelling_, out_);
    for (Function *root : roots) add(*root);

    std::string head = "#pragma clang diagnostic ignored \"-Weverything\"\n";
    for (const std::string &extension : needs)
      if (extension != format::needs_memory_order) head += "#pragma OPENCL EXTENSION " + extension + " : enable\n";
    for (Type *type : fused_)
      head += formatv("static {0} {1}({0} a, {0} b, {0} c) {{ return a * b + c; }\n", spelling_.type(type),
                      multiply_add_name(type));
    if (ordered_) head += ordering;
    if (whole_groups_) head += whole_group_definition;
    if (one_space_) head += one_space_definition;
    if (compact_) head += compact_definition;
    if (keeps_values_) head += kept_definition;
    if (misaligned_) head += misaligned_definitions;
    return head + "#pragma OPENCL FP_CONTRACT OFF\n\n" + spelling_.declarations() + "\n" + body_;
  }

private:
  Spelling &spelling_;
  std::string body_;
  raw_string_ostream out_{body_};
  DenseMap<const Function *, std::uint64_t> sizes_;
  SetVector<Type *> fused_;
  bool ordered_ = false, whole_groups_ = false, one_space_ = false, misaligned_ = false, compact_ = false,
       keeps_values_ = false;
};

} // namespace

std::string print_program(ArrayRef<Function *> roots, Spelling &spelling) {
  return ProgramPrinter(spelling).print(roots);
}

std::vector<std::string> extensions_of(ArrayRef<Function *> roots) {
  const std::function<bool(Type *)> has_double = [&](Type *type) {
    return type->isDoubleTy() || any_of(type->subtypes(), has_double);
  };
  bool doubles = false, long_atomics = false, fences = false;
  for (Function *function : Reach(roots).functions()) {
    doubles |= has_double(function->getFunctionType());
    for (const Instruction &instruction : instructions(*function)) {
      doubles |= has_double(instruction.getType()) ||
                 any_of(instruction.operands(), [](const Use &use) { return use->getType()->isDoubleTy(); });
      long_atomics |= instruction.isAtomic() && !instruction.getOperand(1)->getType()->isIntegerTy(32);
      fences |= builtin_name(instruction) == "mem_fence";
    }
  }
  std::vector<std::string> extensions;
  if (doubles) extensions.emplace_back("cl_khr_fp64");
  if (long_atomics) extensions.emplace_back("cl_khr_int64_base_atomics");
  if (fences) extensions.emplace_back(format::needs_memory_order);
  return extensions;
}

} // namespace oclcc::portable
