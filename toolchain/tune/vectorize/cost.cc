// How wide a gang should be, and whether it beats the scalar loop. The unit is one simple scalar instruction.
#include "tune/vectorize/lanes.hpp"

#include <llvm/IR/ProfDataUtils.h>

#include <cmath>

namespace oclcc::vectorize {
namespace {

/// The stack that the lanes' arrays and accumulators may take together.
constexpr std::uint64_t most_private_bytes = 64 << 10;
constexpr double rounds_of_a_loop = 12;
/// A load that must wait for the one before it, or for a branch that no processor predicts.
constexpr double waiting_load = 12;

/// Such as the repair of a NaN after a complex product, or what __builtin_expect says.
bool is_rare(const BasicBlock &block) {
  const BasicBlock *before = block.getSinglePredecessor();
  std::uint64_t taken = 0, other = 0;
  if (!before || !isa<BranchInst>(before->getTerminator()) ||
      !extractBranchWeights(*before->getTerminator(), taken, other))
    return false;
  if (before->getTerminator()->getSuccessor(1) == &block) std::swap(taken, other);
  return taken < other / 1000;
}

unsigned bits_of(const Instruction &instruction) {
  const Value *data = isa<StoreInst, CmpInst>(instruction) ? instruction.getOperand(0) : &instruction;
  return data->getType()->isPointerTy() ? 64 : std::max(data->getType()->getScalarSizeInBits(), 8U);
}

/// Whether the scalar loop would not have an instruction at all.
bool is_for_gangs(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && (is_block_move(*call) || is_requirement(*call) || call->getIntrinsicID() == Intrinsic::prefetch);
}

double scalar_cost(const Instruction &instruction) {
  if (is_for_gangs(instruction)) return 0;
  if (isa<PHINode, GetElementPtrInst, TruncInst, BitCastInst, FreezeInst, AllocaInst, ExtractValueInst>(instruction))
    return 0;
  if (instruction.isIntDivRem()) return isa<Constant>(instruction.getOperand(1)) ? 4 : 20;
  if (instruction.getOpcode() == Instruction::FDiv) return 10;
  if (is_shared_update(instruction)) return 3;
  if (instruction.isAtomic() && !isa<LoadInst, StoreInst>(instruction)) return 30;
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call) return instruction.getType()->isFloatingPointTy() && !isa<LoadInst>(instruction) ? 1.5 : 1;
  if (call->getIntrinsicID() == Intrinsic::sqrt) return 14;
  if (has_vector_form(*call)) return 2;
  const Function *callee = call->getCalledFunction();
  if (callee && is_inner_loop(*callee)) return 10;
  if (callee && !callee->isDeclaration()) return 10 + 4 * callee->getInstructionCount();
  return isa<MemIntrinsic>(call) ? 6 : 50;
}

double access_cost(const Shapes &shapes, Instruction &access, const Machine &machine, double registers) {
  const Shape shape = shapes[getLoadStorePointerOperand(&access)];
  const std::int64_t size = bits_of(access) / 8;
  if (access.isVolatile() || access.isAtomic() || shape.is_uniform() || size > 8) return 6.0 * machine.width;
  if (shape.kind != Shape::varying && shape.stride == size) return 1.5 * registers + (shape.is_strided() ? 0 : 8);
  if (!shape.is_strided()) return 3.5 * machine.width;
  return shape.stride == -size || is_shuffled(shapes, access) ? 8 * registers : 2.5 * machine.width;
}

double group_cost(const Shapes &shapes, const Group &group, const Machine &machine, double registers) {
  if (is_dense(shapes, group)) return 4 * group.length() * registers;
  const double for_lane = shapes[getLoadStorePointerOperand(group.leader)].is_strided() ? 1.5 : 3;
  return for_lane * machine.width + group.length() * Log2_32_Ceil(group.length()) * registers;
}

double gang_cost(const Shapes &shapes, const Groups &groups, Instruction &instruction, const Machine &machine) {
  const double scalar = scalar_cost(instruction);
  if (instruction.isTerminator()) return shapes.parts(instruction.getParent()) ? 8 : 1;
  if (shapes[&instruction].is_strided()) return scalar;
  if (is_for_gangs(instruction)) return is_block_move(instruction) ? 0.6 * rounds_of_a_loop * machine.width : 1;
  const unsigned bits = bits_of(instruction);
  const double registers = std::max(1.0, 1.0 * bits * machine.width / machine.register_bits());
  if (const Group *group = groups.of(instruction))
    return group_cost(shapes, *group, machine, registers) / group->members.size();
  if (isa<LoadInst, StoreInst>(instruction)) return access_cost(shapes, instruction, machine, registers);
  if (isa<GetElementPtrInst, ExtractValueInst>(instruction)) return 1;
  if (is_shared_update(instruction)) return (scalar + 1) * machine.width;
  const double in_turn = (scalar + 5) * machine.width;
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return update->use_empty() && update->getOperation() == AtomicRMWInst::Add &&
                   shapes[update->getPointerOperand()].is_uniform()
               ? scalar + 10
               : in_turn;
  if (auto *call = dyn_cast<CallInst>(&instruction); call && !has_vector_form(*call))
    return vector_math_name(*call).empty() ? in_turn : 1.5 * scalar * registers;
  if (divides_index(instruction, shapes)) return scalar + 10;
  if (bits > 64 || instruction.isAtomic() || instruction.getOpcode() == Instruction::FRem) return in_turn;
  if (is_split_product(instruction)) return 2 * registers;
  // AVX2 neither converts to 64-bit integers nor multiplies them in one instruction.
  if (machine.isa == Isa::avx2 && isa<FPToSIInst, FPToUIInst>(instruction) && bits == 64) return 3.0 * machine.width;
  const bool long_product = bits == 64 && instruction.getOpcode() == Instruction::Mul;
  return std::max(scalar, 0.5) * registers * (long_product ? 4 : instruction.isIntDivRem() ? 2 : 1.2);
}

/// What LLVM's own vectoriser is likely to gain on a block of the scalar code. It takes an innermost loop without
/// branches, calls or a floating-point sum, which is the loop over indices if the kernel has none of its own.
double stock_gain(const Shapes &shapes, BasicBlock &block) {
  const Loop *loop = shapes.schedule().loops().getLoopFor(&block);
  if (loop ? loop->getNumBlocks() != 1 || shapes.parts(loop) : block.getParent()->size() != 1) return 1;
  unsigned bits = 8;
  for (Instruction &instruction : block) {
    if (is_for_gangs(instruction)) continue;
    const auto *call = dyn_cast<CallInst>(&instruction);
    const auto *phi = dyn_cast<PHINode>(&instruction);
    if ((call && !has_vector_form(*call)) || instruction.isAtomic() || instruction.isIntDivRem() ||
        (phi && phi->getType()->isFloatingPointTy() && !phi->hasAllowReassoc()))
      return 1;
    Value *pointer = getLoadStorePointerOperand(&instruction);
    if (!pointer) continue;
    const Shape shape = shapes[pointer];
    // It takes structs of up to eight members, but beyond four its shuffles cost what it gains.
    const bool is_near = shape.is_strided() && std::abs(shape.stride) <= 4 * bits_of(instruction) / 8;
    if (!loop && (!is_near || is_interleaved(instruction))) return 1;
    bits = std::max(bits, bits_of(instruction));
  }
  return bits > 32 ? 2.5 : 4;
}

/// Whether an instruction is a gather that decides where the next round of its loop looks.
bool leads_to_itself(const Shapes &shapes, const Instruction &step) {
  constexpr size_t nearest = 64;
  const LoopInfo &loops = shapes.schedule().loops();
  const Loop *loop = loops.getLoopFor(step.getParent());
  if (!loop || !isa<LoadInst>(step) || shapes[step.getOperand(0)].kind != Shape::varying ||
      isa<AllocaInst>(getUnderlyingObject(step.getOperand(0), 0)))
    return false;
  const auto is_step = [&](const Value *source) { return source == &step; };
  const bool decides_a_branch = is_computed_from(step.getParent()->getTerminator(), is_step, false, nearest);
  const auto depends_on_step = [&](const Value *source) {
    const auto *join = dyn_cast<PHINode>(source);
    return is_step(source) ||
           (decides_a_branch && join && loop->contains(join) && !loops.isLoopHeader(join->getParent()));
  };
  return is_computed_from(step.getOperand(0), depends_on_step, true, nearest);
}

} // namespace

double frequency(const Shapes &shapes, const BasicBlock &block) {
  if (is_dead_end(&block) || is_rare(block)) return 0;
  return std::pow(rounds_of_a_loop, std::min(shapes.schedule().loops().getLoopDepth(&block), 4U));
}

unsigned choose_width(const Shapes &shapes, Function &body, Isa target, std::uint64_t private_bytes, unsigned wanted) {
  if (wanted != 0 && wanted * private_bytes <= most_private_bytes) return wanted;
  if (wanted != 0) throw Refusal{"its arrays are too large to give each lane a copy"};
  std::map<unsigned, double, std::greater<>> work;
  double total = 0;
  unsigned varying = 0;
  for (Instruction &instruction : instructions(body)) {
    if (shapes[&instruction].kind != Shape::varying || isa<GetElementPtrInst>(instruction)) continue;
    ++varying;
    if (instruction.getType()->isIntegerTy(1) && !isa<CmpInst>(instruction)) continue;
    // Long integers are mostly addresses and the halves of products, which do not stay in registers for long.
    const bool is_long =
        instruction.getType()->isIntOrPtrTy() && bits_of(instruction) > 32 && !isa<LoadInst, PHINode>(instruction);
    work[is_long ? 32 : std::min(bits_of(instruction), 64U)] += frequency(shapes, *instruction.getParent());
    total += frequency(shapes, *instruction.getParent());
  }
  unsigned bits = 32;
  double wider = 0;
  for (const auto &[size, amount] : work) {
    bits = size;
    if ((wider += amount) >= 0.35 * total) break;
  }
  // Two registers for each value hide latency. Long code has enough to do without, and takes half as long to compile.
  // A search needs four, since each of its gathers waits for the one before.
  const bool is_search = varying <= 100 && bits >= 32 &&
                         any_of(instructions(body), [&](Instruction &step) { return leads_to_itself(shapes, step); });
  const unsigned registers = is_search ? 4 : varying > 250 ? 1 : 2;
  unsigned width =
      std::min(registers * Machine{target, 0}.register_bits() / bits, is_search ? most_lanes : usual_lanes);
  while (width * private_bytes > most_private_bytes) width /= 2;
  if (width < 4) throw Refusal{"its arrays are too large to give each lane a copy"};
  return width;
}

double estimate_gain(const Shapes &shapes, const Groups &groups, Function &body, const Machine &machine) {
  double scalar = 0.5, gang = 2.0 / machine.width;
  for (BasicBlock &block : body) {
    const Loop *innermost = shapes.schedule().loops().getLoopFor(&block);
    // Some lanes idle in a loop that they leave one by one.
    double waste = 1;
    for (const Loop *loop = innermost; loop; loop = loop->getParentLoop())
      if (shapes.parts(loop)) waste *= 1.4;
    const double times = frequency(shapes, block), stock = stock_gain(shapes, block);
    const bool is_staged = any_of(block, is_whole);
    for (Instruction &instruction : block) {
      // The scalar loop has no stage to find its place in.
      if (is_staged && shapes[&instruction].is_strided() && isa<BinaryOperator, CastInst, ICmpInst>(instruction) &&
          instruction.getOperand(0)->getType()->isIntegerTy())
        continue;
      // Both loops hoist what is uniform, and step what is strided.
      if (!innermost && shapes[&instruction].is_strided()) continue;
      scalar += times * (leads_to_itself(shapes, instruction) ? waiting_load : scalar_cost(instruction) / stock);
      gang += times * waste * gang_cost(shapes, groups, instruction, machine) / machine.width;
    }
  }
  return scalar / gang;
}

} // namespace oclcc::vectorize
