#include "support/effort.hpp"

#include "support/ir.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc {
namespace {

constexpr unsigned most_inlined_levels = 16;
constexpr unsigned most_vectorized_accesses = 160, most_vectorized_instructions = 3000;
constexpr unsigned most_unrolled_loops = 64;
constexpr unsigned long_block = 512, block_piece = 128;
constexpr unsigned long_function = 1000;

/// This attribute stays on its function, so that a later pipeline stops at the same places.
constexpr const char *inlining_stop = "oclkit-inlining-stop";
constexpr const char *large_loop = "oclkit-large-loop";

void mark_inlining_stops(Module &module) {
  CallGraph graph(module);
  DenseMap<const CallGraphNode *, unsigned> levels;
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component)
    for (const CallGraphNode *node : *component) {
      Function *function = node->getFunction();
      if (!function || function->isDeclaration() || function->hasFnAttribute(Attribute::NoInline)) continue;
      unsigned level = 0;
      for (const CallGraphNode::CallRecord &call : *node) level = std::max(level, levels.lookup(call.second));
      if (level >= most_inlined_levels && !function->hasFnAttribute(Attribute::AlwaysInline))
        function->addFnAttr(inlining_stop);
      if (!function->hasFnAttribute(inlining_stop)) levels[node] = level + 1;
    }
}

bool is_too_large(const Loop &loop) {
  size_t accesses = 0, size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    accesses += count_if(*block, [](const Instruction &step) { return isa<LoadInst, StoreInst>(step); });
    size += block->sizeWithoutDebug();
  }
  return accesses > most_vectorized_accesses || size > most_vectorized_instructions;
}

void split_block(BasicBlock &block) {
  const SmallVector<Instruction *> all(make_pointer_range(make_range(block.getFirstInsertionPt(), block.end())));
  // From the end, so that each instruction moves once. An alloca outside the first block would be a dynamic one.
  for (size_t position = all.size(); position-- > 0 && !isa<AllocaInst>(all[position]);)
    if (position % block_piece == 0 && position != 0 && position + block_piece / 2 < all.size())
      // The code generator would join the pieces again, were their addresses not taken.
      BlockAddress::get(block.splitBasicBlock(all[position]));
}

} // namespace

InliningBound::InliningBound(Module &module) : module_(module) {
  for (Function &function : module)
    if (function.hasFnAttribute(Attribute::NoInline) || function.hasFnAttribute(Attribute::AlwaysInline))
      function.removeFnAttr(inlining_stop);
  mark_inlining_stops(module);
  for (Function &function : module)
    if (function.hasFnAttribute(inlining_stop)) function.addFnAttr(Attribute::NoInline);
}

InliningBound::~InliningBound() {
  for (Function &function : module_)
    if (function.hasFnAttribute(inlining_stop)) function.removeFnAttr(Attribute::NoInline);
}

void bound_loop_passes(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    const LoopInfo nest{DominatorTree(function)};
    const auto loops = nest.getLoopsInPreorder();
    for (Loop *loop : loops) {
      if (!loop->isInnermost()) continue;
      // Each loop that is unrolled costs a walk over the whole function.
      if (loops.size() > most_unrolled_loops) addStringMetadataToLoop(loop, "llvm.loop.unroll.runtime.disable", 1);
      // LLVM compares each access in a loop with every other.
      if (!is_too_large(*loop)) continue;
      addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
      function.addFnAttr(large_loop);
    }
  }
}

void skip_costly_passes(PassInstrumentationCallbacks &callbacks) {
  callbacks.registerShouldRunOptionalPassCallback([](StringRef pass, Any unit) {
    const auto *function = any_cast<const Function *>(&unit);
    return !function || pass != "LoopLoadEliminationPass" || !(*function)->hasFnAttribute(large_loop);
  });
}

void bound_code_generation(Module &module) {
  for (Function &function : module) {
    if (function.getInstructionCount() > long_function)
      if (cl::Option *option = cl::getRegisteredOptions().lookup("disable-x86-domain-reassignment"))
        option->addOccurrence(0, option->ArgStr, "true");
    for (BasicBlock *block : SmallVector<BasicBlock *>(make_pointer_range(function)))
      if (block->size() > long_block) split_block(*block);
  }
}

} // namespace oclcc
