#include "offload/body.hpp"

#include "offload/symbols.hpp"
#include "offload/threads.hpp"
#include "support/diagnostics.hpp"
#include "support/target.hpp"

namespace oclcc::offload {
namespace {

/// The steps of the link that prepare C++ look for the code that clang has made, so they must still find it.
bool is_plain_code(const Function &function) {
  return none_of(instructions(function), [](const Instruction &step) {
    return isa<ResumeInst>(step) || called_name(step).starts_with("__cxa_") ||
           (isa<CallBase>(step) && !callee_of(step));
  });
}

} // namespace

Body::Body(Function &region, const Surroundings &program, bool has_threads) {
  IRBuilder<> builder(region.getContext());
  SmallVector<Type *> types(first_parameter, builder.getInt32Ty());
  // The first parameter is for memory that OpenMP's own runtime for GPUs needs.
  for (Argument &captured : drop_begin(region.args())) {
    types.push_back(captured.getType());
    Parameter &parameter = parameters.emplace_back();
    parameter.name = captured.getName();
    parameter.position = captured.getArgNo() - 1;
    parameter.is_always_present = !captured.getType()->isPointerTy() || is_fortran(region) ||
                                  (captured.hasNonNullAttr() && parameter.name != "this");
  }
  function = start_function(builder, *region.getParent(), "__oclkit_region_body", types);
  SmallVector<Value *> arguments{Constant::getNullValue(builder.getPtrTy())};
  append_range(arguments, make_pointer_range(drop_begin(function->args(), first_parameter)));
  builder.CreateCall(&region, arguments);
  inherit_context(*function, region);
  for (Instruction &step : instructions(region))
    if (isa<AllocaInst>(step) && !step.getName().starts_with("of_region.")) step.setName("of_region." + step.getName());
  inline_calls(*function, [&](const Function &callee) {
    return &callee == &region || program.team_users.contains(&callee) || callee.getName().contains(".omp_outlined");
  });
  keep_thread_limit(*function, has_threads);

  // The bodies of lambdas, and the accessors of classes, hide which pointers a loop follows. And the optimiser would
  // not see that a function has one caller, since a region has two entries.
  constexpr unsigned most_small = 80, most_in_all = 3000;
  unsigned size = function->getInstructionCount();
  inline_calls(*function, [&](const Function &callee) {
    const unsigned own = callee.getInstructionCount();
    const bool may_follow_pointers =
        callee.getName().starts_with("_Z") ||
        any_of(callee.args(), [](const Argument &one) { return one.getType()->isPointerTy(); });
    const bool is_wanted = may_follow_pointers &&
                           (own <= most_small || program.called_once.contains(&callee) ||
                            (callee.isDiscardableIfUnused() && callee.getName().contains("clE"))) &&
                           size + own <= most_in_all && !callee.getName().starts_with(".omp_") &&
                           !callee.isInterposable() && !callee.hasFnAttribute(Attribute::NoInline) &&
                           !program.recursive.contains(&callee) && is_plain_code(callee);
    size += is_wanted ? own : 0;
    return is_wanted;
  });
}

Argument *Body::add_parameter(const Parameter &parameter) {
  function = append_parameters(*function, {PointerType::getUnqual(function->getContext())});
  parameters.push_back(parameter);
  return value_of(parameters.size() - 1);
}

std::int64_t Body::parameter_for(ArrayRef<GlobalVariable *> variables, GlobalVariable *variable) {
  const Parameter wanted{as_written(variable->getName()), Source::variable, Passing::none,
                         find(variables, variable) - variables.begin()};
  const auto known = find_if(
      parameters, [&](const Parameter &one) { return one.source == wanted.source && one.position == wanted.position; });
  return known != parameters.end() ? known - parameters.begin() : add_parameter(wanted)->getArgNo() - first_parameter;
}

// It leaves a loop's tests apart, as the passes that unroll it want them.
void Body::simplify() const {
  run_passes(*function->getParent(),
             "function(sroa,early-cse<memssa>,simplifycfg<no-speculate-blocks>,instcombine<no-verify-fixpoint>,"
             "correlated-propagation,"
             "loop-mssa(loop-rotate,loop-deletion),gvn<no-pre;no-load-pre>,instcombine<no-verify-fixpoint>,simplifycfg<"
             "no-speculate-blocks>,adce)",
             {nullptr, false, [](StringRef) { return false; }, function});
}

void Body::run_as_teams() const {
  for (CallInst *call : all_of_kind<CallInst>(*function)) {
    if (!depends_on_team(*call)) continue;
    const StringRef name = called_name(*call);
    if (name.starts_with("omp_"))
      replace(call, function->getArg(name == "omp_get_team_num" ? 0 : name == "omp_get_num_teams" ? 1 : 2));
    else if (level_of(*call) > 0U)
      LoopCall(*call).give_all();
    else
      LoopCall(*call).give_share(function->getArg(0), function->getArg(1));
  }
  simplify();
  // The frames of a known number of threads need no room on the stack, which is small.
  for (AllocaInst *frames : all_of_kind<AllocaInst>(*function))
    if (frames->getName().starts_with("frames") && isa<ConstantInt>(frames->getArraySize()) &&
        frames != &function->front().front())
      frames->moveBefore(function->front(), function->front().begin());
  simplify();
}

} // namespace oclcc::offload
