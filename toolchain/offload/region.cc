#include "offload/region.hpp"

#include "link/join.hpp"
#include "link/reach.hpp"

namespace oclcc::offload {
namespace {

using format::offload::has_distribute;
using format::offload::has_teams;
using format::offload::is_serial;
using format::offload::needs_teams;
using format::offload::no_flags;

format::Parameter integer_parameter(const std::string &name, std::uint64_t size,
                                    format::Role role = format::Role::value) {
  format::Parameter parameter;
  parameter.name = name;
  parameter.role = role;
  parameter.type.kind = format::TypeKind::signed_;
  parameter.type.size = parameter.type.align = size;
  parameter.spelling = parameter.type.name = size == 8   ? "long"
                                             : size == 4 ? "int"
                                             : size == 2 ? "short"
                                                         : "signed char";
  return parameter;
}

/// Appends what an entry takes for one parameter of its body.
void describe(const Parameter &parameter, std::vector<format::Parameter> &list) {
  if (parameter.passing == Passing::none) return;
  if (parameter.passing == Passing::number || parameter.passing == Passing::address)
    return list.push_back(integer_parameter(parameter.name, parameter.passing == Passing::number ? parameter.size : 8));
  format::Parameter pointer;
  pointer.name = parameter.name;
  pointer.role = parameter.reduced ? parameter.reduced->role : format::Role::buffer;
  pointer.read_only = !parameter.is_written && !parameter.reduced;
  if (parameter.reduced) {
    pointer.type = parameter.reduced->type;
    pointer.count = parameter.reduced->count;
    const auto next = static_cast<std::int64_t>(list.size()) + 1;
    if (pointer.count == 0) pointer.extents = {{{format::Term::Op::parameter, next}}};
  }
  pointer.spelling = pointer.type.name + " *";
  list.push_back(pointer);
  if (!parameter.reduced || pointer.count == 0)
    list.push_back(integer_parameter(parameter.name + (parameter.reduced ? ".length" : ".offset"), 8));
}

/// The value of a body's parameter, from the entry's arguments at `next`, which it passes.
Value *receive(IRBuilderBase &builder, const Parameter &parameter, Type *type, Argument *&next) {
  if (parameter.passing == Passing::none) return PoisonValue::get(type);
  Argument *first = next++;
  if (parameter.passing == Passing::number) return builder.CreateZExt(first, type);
  if (parameter.passing == Passing::address) return builder.CreateIntToPtr(first, type);
  if (parameter.passing == Passing::buffer) return builder.CreatePtrAdd(first, next++);
  next += parameter.reduced->count == 0 ? 1 : 0;
  return first;
}

/// Each index has a copy of the region's own variables, which all its teams or threads should share.
bool has_atomics_on_own_variables(Function &body) {
  const auto is_own = [](const Value *pointer) {
    const StringRef name = pointer->getType()->isPointerTy() ? getUnderlyingObject(pointer, 0)->getName() : "";
    // clang hands a number that is not mapped to each inner construct by value, even if that shares it.
    return name.starts_with("of_region.") || name.contains(".addr");
  };
  const bool has_atomics = Reach(&body).find(std::mem_fn(&Instruction::isAtomic)) != nullptr;
  return has_atomics && any_of(instructions(body), [&](const Instruction &step) {
           const Function *callee = callee_of(step);
           return (step.isAtomic() || (callee && !callee->isDeclaration())) && any_of(step.operand_values(), is_own);
         });
}

} // namespace

Region::Region(Function &function) : function(function), id(("." + function.getName() + ".region_id").str()) {
  const DISubprogram *source = function.getSubprogram();
  location = {source->getFilename().str(), source->getLine(), 1};
  read_shape();
}

void Region::read_shape() {
  const Reach reach(&function);
  for (const Function *part : reach.functions())
    if (const auto found = directives::Shape::of(*part)) shape_ = *found;
  const auto calls = [&](std::initializer_list<StringRef> names) {
    return reach.find([&](const Instruction &step) { return is_contained(names, called_name(step)); }) != nullptr;
  };
  if (reach.find(is_users_critical)) shape_.why_serial = "it has a 'critical' construct";
  const bool observes = reach.find(observes_threads) != nullptr;
  if (!shape_.has_teams && observes && shape_.why_serial.empty())
    shape_.why_serial = "it asks for its thread, or has an 'ordered' construct; 'teams' would share it out";
  CallInst *loop = shape_.is_loop ? find_outermost_loop(function, shape_.has_teams) : nullptr;
  if (shape_.is_loop && !loop && shape_.why_serial.empty())
    shape_.why_serial = "its loop is not one that can be shared out";
  if (!shape_.has_teams && !shape_.is_loop) shape_.why_serial.clear();
  const auto shares_a_loop = [&](const Instruction &step) {
    return depends_on_team(step) && !called_name(step).starts_with("omp_");
  };
  flags = (shape_.has_teams ? has_teams : no_flags) | (observes || !shape_.has_threads ? needs_teams : no_flags) |
          (loop || reach.find(shares_a_loop) ? has_distribute : no_flags);
  if (!shape_.has_teams && !shape_.is_loop) flags |= is_serial;
  if (calls({"omp_get_team_num", "omp_get_num_teams"})) {
    if (!shape_.has_teams && shape_.is_loop) shape_.why_serial = "it asks for its team, and has no 'teams' construct";
    shape_.is_loop = false;
  }
  if (loop && shape_.why_serial.empty()) mark_as_outermost(*loop);

  for (const Argument &captured : function.args())
    if (captured.getType()->isPointerTy() && is_contained(shape_.reduced_inside, captured.getName()))
      shape_.why_serial = "an inner construct reduces " + in_quotes(captured.getName()) +
                          ", which the outer ones share; give them that clause too";
  for (const directives::Shape::Reduced &reduced : shape_.reductions) {
    const auto *captured = find_if(function.args(), [&](const Argument &one) { return one.getName() == reduced.name; });
    if (captured == function.arg_end() || (reduced.is_behind_pointer && captured->hasNonNullAttr()))
      shape_.why_serial =
          "it reduces " + in_quotes(reduced.name) + ", which is a global variable or is behind a reference";
  }
}

void Region::find_reductions(Body &body) const {
  if ((flags & is_serial) != 0) return;
  for (const auto &[position, parameter] : enumerate(body.parameters))
    for (const directives::Shape::Reduced &reduced : shape_.reductions)
      if (reduced.name == parameter.name && body.value_of(position)->getType()->isPointerTy())
        parameter.reduced = &reduced;
}

void Region::make_entries(const DenseSet<const Function *> &team_users, ArrayRef<GlobalVariable *> variables) {
  Body teams(function, team_users);
  teams.run_as_teams();
  if ((flags & is_serial) == 0 && shape_.why_serial.empty() && has_atomics_on_own_variables(*teams.function))
    shape_.why_serial = "it has an atomic construct, and shares a variable that is not mapped";
  if (!shape_.why_serial.empty()) {
    warn(location, "this region runs in order, on one thread of the device, since " + shape_.why_serial);
    flags |= is_serial;
  }

  std::optional<Body> body(std::in_place, function, team_users);
  Function *count = nullptr;
  if ((flags & is_serial) == 0 && shape_.is_loop && body->run_as_iterations()) {
    find_reductions(*body);
    pass_fixed_pointers(*body, variables);
    count = make_count(*body, variables);
  }
  if (!count) {
    body.emplace(function, team_users).run_as_teams();
    find_reductions(*body);
    pass_fixed_pointers(*body, variables);
  }
  choose_passing(*body, false);
  usual = make_entry(*body, count, "");
  if (!(count && shape_.has_limits) && all_of(usual.parameters, std::mem_fn(&Parameter::is_always_present))) return;
  find_reductions(teams);
  pass_fixed_pointers(teams, variables);
  choose_passing(teams, true);
  careful = make_entry(teams, nullptr, ".careful");
}

Entry Region::make_entry(Body &body, Function *count, StringRef suffix) const {
  const unsigned indices = (flags & is_serial) != 0 ? 0 : body.indices;
  Entry entry{{}, body.parameters, count, indices, writes_elsewhere(body)};
  format::Function &description = entry.description;
  description.name = ("__oclkit_entry" + function.getName() + suffix).str();
  description.source_name = location.text() + (suffix.empty() ? "" : " (checked)");
  description.location = location;
  description.linkage = format::Linkage::strong;
  description.kernel = true;
  for (unsigned index = 0; index < indices; ++index)
    description.parameters.push_back(
        integer_parameter(count ? "index" + std::to_string(index + 1) : "team", 8, format::Role::index));
  for (const Parameter &parameter : body.parameters) describe(parameter, description.parameters);
  for (const char *name : {"teams", "device"}) description.parameters.push_back(integer_parameter(name, 4));

  IRBuilder<> builder(function.getContext());
  Function *made = start_function(builder, *function.getParent(), description.name,
                                  map_to_vector(description.parameters, [&](const format::Parameter &parameter) {
                                    return passed_type(builder.getContext(), parameter);
                                  }));
  SmallVector<Value *> arguments{
      indices == 0 ? builder.getInt32(0) : builder.CreateTrunc(made->getArg(0), builder.getInt32Ty(), "", true, true),
      made->arg_end() - 2, made->arg_end() - 1};
  Argument *next = made->arg_begin() + indices;
  for (const auto &[position, parameter] : enumerate(body.parameters))
    arguments.push_back(receive(builder, parameter, body.value_of(position)->getType(), next));
  CallInst *call = builder.CreateCall(body.function, arguments);
  inherit_context(*made, *body.function);
  InlineFunctionInfo info;
  InlineFunction(*call, info);
  for (CallInst *stand_in : all_of_kind<CallInst>(*made))
    if (called_name(*stand_in) == Body::range_call) {
      stand_in->eraseFromParent();
    } else if (called_name(*stand_in).starts_with(Body::index_call)) {
      Value *index = made->getArg(body.indices - 1 - cast<ConstantInt>(stand_in->getArgOperand(0))->getZExtValue());
      replace(stand_in, IRBuilder<>(stand_in).CreateTrunc(index, stand_in->getType(), "", true,
                                                          stand_in->hasRetAttr(Attribute::SExt)));
    }
  return entry;
}

} // namespace oclcc::offload
