// LLVM's analysis of how numbers and addresses change, with all that it needs.
#pragma once

#include "support/ir.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace oclcc {

class Evolution {
public:
  explicit Evolution(Function &function)
      : library_(Triple(function.getParent()->getTargetTriple())), names_(library_), assumptions_(function),
        dominators(function), loops(dominators), scalars(function, names_, assumptions_, dominators, loops) {}

  static std::optional<std::int64_t> constant(const SCEV *value) {
    const auto *number = dyn_cast<SCEVConstant>(value);
    return number ? number->getAPInt().trySExtValue() : std::nullopt;
  }

  /// The low 32 bits of an address less its base. In an object below 2 GiB they tell places apart, and they come out
  /// alike whether the source computes in `int` or in `long`.
  const SCEV *offset_in_object(Value *address) {
    return scalars.getTruncateExpr(scalars.removePointerBase(scalars.getSCEV(address)),
                                   Type::getInt32Ty(address->getContext()));
  }

private:
  TargetLibraryInfoImpl library_;
  TargetLibraryInfo names_;
  AssumptionCache assumptions_;

public:
  DominatorTree dominators;
  LoopInfo loops;
  ScalarEvolution scalars;
};

} // namespace oclcc
