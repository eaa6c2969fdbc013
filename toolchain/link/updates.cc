// What kernels do to values that all indices share. These checks read the IR, so they hold for C and Fortran alike.
// They report only what is certain.
#include "link/join.hpp"
#include "link/reach.hpp"
#include "passes/passes.hpp"
#include "support/target.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc {
namespace {

using format::Role;

const Value *without_casts(const Value *value) {
  while (isa<FPExtInst, FPTruncInst, SExtInst, ZExtInst, TruncInst>(value))
    value = cast<CastInst>(value)->getOperand(0);
  return value;
}

bool is_loaded_from(const Value *value, const Value *object) {
  const auto *load = dyn_cast<LoadInst>(without_casts(value));
  return load && getUnderlyingObject(load->getPointerOperand()) == object;
}

bool may_depend_on(const Value *value, const Value *object) {
  SetVector<const Value *> sources;
  sources.insert(value);
  for (size_t next = 0; next < sources.size(); ++next) {
    const Value *source = sources[next];
    const auto *load = dyn_cast<LoadInst>(source);
    const auto *call = dyn_cast<CallInst>(source);
    if (source == object || isa<AllocaInst>(source) || (call && !call->doesNotAccessMemory()) ||
        (load && !isa<Argument, GlobalVariable>(getUnderlyingObject(load->getPointerOperand()))))
      return true;
    if (const auto *step = dyn_cast<Instruction>(source)) sources.insert(step->value_op_begin(), step->value_op_end());
  }
  return false;
}

enum class Update { unknown, add, scale, minimum, maximum };

Update update_by(const SelectInst &choice) {
  const auto *test = dyn_cast<CmpInst>(choice.getCondition());
  if (!test) return Update::unknown;
  const auto chooses = [&](unsigned side) {
    return test->getOperand(side) == choice.getTrueValue() && test->getOperand(1 - side) == choice.getFalseValue();
  };
  if (!chooses(0) && !chooses(1)) return Update::unknown;
  const StringRef relation = CmpInst::getPredicateName(chooses(0) ? test->getPredicate() : test->getSwappedPredicate());
  return relation.drop_front().starts_with("g")   ? Update::maximum
         : relation.drop_front().starts_with("l") ? Update::minimum
                                                  : Update::unknown;
}

/// How the stored value comes from what `object` held.
Update update_by(const StoreInst &store, const Value *object) {
  const auto *step = dyn_cast<Instruction>(without_casts(store.getValueOperand()));
  if (!step || none_of(step->operand_values(), [&](const Value *operand) { return is_loaded_from(operand, object); }))
    return Update::unknown;
  if (const auto *choice = dyn_cast<SelectInst>(step)) return update_by(*choice);
  if (const StringRef name = math_name(*step); name == "fmin" || name == "fmax")
    return name == "fmin" ? Update::minimum : Update::maximum;
  StringRef operation = step->getOpcodeName();
  operation.consume_front("f");
  if (operation == "add" || operation == "sub") return Update::add;
  return operation == "mul" || operation.ends_with("div") ? Update::scale : Update::unknown;
}

std::string problem_with(const StoreInst &store, const Argument &reduction, const format::Parameter &parameter) {
  const Update update = update_by(store, &reduction);
  const std::string name = in_quotes(parameter.name);
  if (parameter.role != Role::sum) {
    const bool is_minimum = parameter.role == Role::min;
    if (update == Update::unknown || update == (is_minimum ? Update::minimum : Update::maximum)) return "";
    return name + (is_minimum ? " is a minimum, so an index can only replace it by a smaller value"
                              : " is a maximum, so an index can only replace it by a larger value");
  }
  if (!may_depend_on(store.getValueOperand(), &reduction))
    return "assigning to the sum " + name + " would lose what other indices have added; add to it";
  if (update == Update::unknown || update == Update::add) return "";
  return "an index sees only a part of the sum " + name + ", so it can only add to it";
}

void check_item(Function &item, const format::Kernel &kernel, Errors &errors) {
  const Reach reach{ArrayRef<Function *>(&item)};
  const PostDominatorTree always(item);
  for (const StoreInst *store : all_of_kind<StoreInst>(item)) {
    const Value *object = getUnderlyingObject(store->getPointerOperand());
    if (const auto *argument = dyn_cast<Argument>(object)) {
      const format::Parameter &parameter = kernel.parameters[argument->getArgNo()];
      if (const std::string problem = parameter.is_reduction() ? problem_with(*store, *argument, parameter) : "";
          !problem.empty())
        errors.add(reach.trail(store, kernel).location, problem);
    } else if (kernel.language == format::Language::fortran && isa<GlobalVariable>(object) &&
               isa<Constant>(store->getPointerOperand()) && update_by(*store, object) == Update::add &&
               always.dominates(store->getParent(), &item.getEntryBlock())) {
      // For C, the front end has said so.
      warn(reach.trail(store, kernel).location, "every index of " + in_quotes(kernel.name) +
                                                    " updates this variable at the same time, so updates will be "
                                                    "lost; make it an argument, with 'reduce(+:...)'");
    }
  }
}

} // namespace

void check_updates(const Link &link) {
  SmallVector<size_t> kernels;
  for (const auto &[position, kernel] : enumerate(link.manifest.kernels))
    if (kernel.index_count() != 0 && (kernel.partial_size != 0 || kernel.language == format::Language::fortran))
      kernels.push_back(position);
  if (kernels.empty()) return;
  LLVMContext context;
  const auto module = join_objects(link, link.options.wants_neutral() ? Side::neutral : Side::host, context);
  const auto items = map_to_vector(kernels, [&](size_t i) { return make_item(*module, *link.kernels[i].symbol); });
  keep_only(link, *module, [&](const GlobalValue &value) { return is_contained(items, &value); });
  for (Function *item : items)
    for (unsigned depth = 0; depth < 2; ++depth) // a Fortran kernel is behind a thunk
      for (CallInst *call : all_of_kind<CallInst>(*item))
        if (const Function *callee = callee_of(*call); callee && !callee->isDeclaration()) {
          InlineFunctionInfo unused;
          InlineFunction(*call, unused);
        }
  run_passes(*module, "globaldce,function(sroa,early-cse)");
  Errors errors;
  for (const auto &[position, item] : zip(kernels, items)) check_item(*item, link.manifest.kernels[position], errors);
  errors.fail_if_any();
}

} // namespace oclcc
