#include "offload/region.hpp"

#include "link/join.hpp"
#include "link/reach.hpp"
#include "offload/declared_reductions.hpp"
#include "offload/symbols.hpp"
#include "offload/threads.hpp"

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
  if (is_contained({Passing::none, Passing::spare, Passing::expected}, parameter.passing)) return;
  if (parameter.passing == Passing::number || parameter.passing == Passing::address)
    return list.push_back(integer_parameter(parameter.name, parameter.passing == Passing::number ? parameter.size : 8));
  format::Parameter pointer;
  pointer.name = parameter.name;
  pointer.role = parameter.reduced ? parameter.reduced->role : format::Role::buffer;
  pointer.read_only = !parameter.is_written && !parameter.reduced;
  if (parameter.reduced) {
    pointer.type = parameter.reduced->type;
    pointer.count = parameter.reduced->count;
    pointer.thunks = parameter.thunks;
    const auto next = static_cast<std::int64_t>(list.size()) + 1;
    if (pointer.count == 0) pointer.extents = {{{format::Term::Op::parameter, next}}};
  }
  pointer.spelling = pointer.type.name + " *";
  list.push_back(pointer);
  if (!parameter.reduced || pointer.count == 0)
    list.push_back(integer_parameter(parameter.name + (parameter.reduced ? ".length" : ".offset"), 8));
  list.back().is_offset = !parameter.reduced;
}

/// The value of a body's parameter, from the entry's arguments at `next`, which it passes.
Value *receive(IRBuilderBase &builder, const Parameter &parameter, Type *type, Argument *&next) {
  if (is_contained({Passing::none, Passing::spare, Passing::expected}, parameter.passing))
    return PoisonValue::get(type);
  Argument *first = next++;
  if (parameter.passing == Passing::number) return builder.CreateZExt(first, type);
  if (parameter.passing == Passing::address) return builder.CreateIntToPtr(first, type);
  if (parameter.passing == Passing::buffer) return builder.CreatePtrAdd(first, next++);
  next += parameter.reduced->count == 0 ? 1 : 0;
  return builder.CreatePtrAdd(first, builder.getInt64(-parameter.offset));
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

Region::Region(Function &function)
    : function(function), id(("." + function.getName() + ".region_id").str()),
      has_threads(counts_on_threads(function)) {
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
  CallInst *loop = shape_.is_loop && shape_.levels == 0 ? find_shared_loop(function, shape_.has_teams) : nullptr;
  if (shape_.is_loop && shape_.levels == 0 && !loop && shape_.why_serial.empty())
    shape_.why_serial = "its loop is not one that can be shared out";
  if (!shape_.has_teams && !shape_.is_loop)
    shape_.why_serial = reach.find(is_static_loop) ? "a loop that threads share is not all that it holds; give each "
                                                     "such loop a 'target' directive of its own"
                                                   : "";
  const auto shares_a_loop = [&](const Instruction &step) {
    return is_static_loop(step) && distributes(cast<CallInst>(step));
  };
  flags = (shape_.has_teams ? has_teams : no_flags) | (observes || !shape_.has_threads ? needs_teams : no_flags) |
          (loop || reach.find(shares_a_loop) ? has_distribute : no_flags);
  if (!shape_.has_teams && !shape_.is_loop) flags |= is_serial;
  if (calls({"omp_get_team_num", "omp_get_num_teams"})) {
    if (!shape_.has_teams && shape_.is_loop) shape_.why_serial = "it asks for its team, and has no 'teams' construct";
    shape_.is_loop = false;
  }
  shape_.is_loop &= !has_threads;
  if (loop && shape_.why_serial.empty()) mark_level(*loop, 0);
  CallInst *inner = loop && shape_.is_loop && shape_.has_inner_loop && !observes
                        ? find_shared_loop(*loop->getFunction(), false)
                        : nullptr;
  if (inner) mark_level(*inner, 1);
  if (shape_.levels == 0) shape_.levels = inner ? 2 : 1;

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

void Region::check_reductions(const Body &teams, bool shares_memory) {
  for (const auto &[position, parameter] : enumerate(teams.parameters))
    for (const directives::Shape::Reduced &reduced : shape_.reductions) {
      if (reduced.name != parameter.name) continue;
      if (reduced.count == 0 && shares_memory)
        shape_.why_serial = "it reduces a section whose length varies, in memory that it shares with the host";
      if (reduced.role == format::Role::custom && !DeclaredReduction::of(*teams.value_of(position), reduced))
        shape_.why_serial = "the initializer of its reduction depends on 'omp_orig'";
    }
}

void Region::find_reductions(Body &body) const {
  if ((flags & is_serial) != 0) return;
  for (const auto &[position, parameter] : enumerate(body.parameters))
    for (const directives::Shape::Reduced &reduced : shape_.reductions) {
      if (reduced.name != parameter.name || !body.value_of(position)->getType()->isPointerTy()) continue;
      parameter.reduced = &reduced;
      parameter.offset = reduced.first * static_cast<std::int64_t>(reduced.type.size);
      if (reduced.role == format::Role::custom) parameter.thunks = (function.getName() + "." + Twine(position)).str();
    }
}

bool Region::make_iterations_entry(const Surroundings &program, unsigned levels) {
  const bool with_inner_loop = levels > 1;
  Body body(function, program, false);
  expect_usual_values(body, true);
  if (!run_as_iterations(body, levels, shape_.has_signed_counters)) return false;
  // The threads of a team may share its variables through atomic constructs.
  if (with_inner_loop && !is_fortran(function) && !all_of_kind<AllocaInst>(*body.function).empty() &&
      Reach(body.function).find(std::mem_fn(&Instruction::isAtomic)))
    return false;
  find_reductions(body);
  drop_unchanged_copies(body);
  pass_fixed_pointers(body, program.variables);
  const std::optional<bool> reads_ahead = with_inner_loop ? reads_before_inner_loop(body) : false;
  // The host's own pointers do not tell which memory they lead to.
  if (!reads_ahead || (*reads_ahead && program.shares_memory)) return false;
  Function *count = make_count(body, program.variables);
  if (!count) return false;
  assume_iterations(body);
  if (!program.shares_memory) list_pointer_tables(body, program.variables);
  choose_passing(body, program.shares_memory ? Addresses::all : Addresses::none);
  usual = make_entry(body, count, "");
  usual.flags |= with_inner_loop ? +format::offload::has_inner_loop : 0;
  usual.flags |= *reads_ahead ? +format::offload::reads_ahead : 0;
  return true;
}

void Region::make_entries(const Surroundings &program) {
  const auto as_teams = [&](Body &body, Addresses addresses, StringRef suffix) {
    find_reductions(body);
    pass_fixed_pointers(body, program.variables);
    if (addresses == Addresses::none) list_pointer_tables(body, program.variables);
    choose_passing(body, addresses);
    return make_entry(body, nullptr, suffix);
  };
  Body teams(function, program, has_threads);
  expect_usual_values(teams, false);
  teams.run_as_teams();
  if ((flags & is_serial) == 0 && shape_.why_serial.empty()) {
    if (!is_fortran(function) && has_atomics_on_own_variables(*teams.function))
      shape_.why_serial = "it has an atomic construct, and shares a variable that is not mapped";
    check_reductions(teams, program.shares_memory);
  }
  if (!shape_.why_serial.empty()) {
    warn(location, "this region runs in order, in one work-item of the device, since " + shape_.why_serial);
    flags |= is_serial;
  }
  find_reductions(teams);
  for (const auto &[position, parameter] : enumerate(teams.parameters))
    if (!parameter.thunks.empty())
      DeclaredReduction::of(*teams.value_of(position), *parameter.reduced)->add_thunks(parameter.thunks);

  const bool has_iterations =
      (flags & is_serial) == 0 && shape_.is_loop &&
      ((shape_.levels > 1 && make_iterations_entry(program, shape_.levels)) || make_iterations_entry(program, 1));
  if (!has_iterations) {
    Body body(function, program, has_threads);
    expect_usual_values(body, true);
    body.run_as_teams();
    usual = as_teams(body, program.shares_memory ? Addresses::all : Addresses::none, "");
  }
  const bool may_need_order =
      has_iterations && (shape_.has_limits || (usual.flags & format::offload::reads_ahead) != 0);
  if (may_need_order ||
      !(program.shares_memory || all_of(usual.parameters, std::mem_fn(&Parameter::is_always_present))))
    careful = as_teams(teams, program.shares_memory ? Addresses::all : Addresses::that_may_stray, careful_suffix);
}

Entry Region::make_entry(Body &body, Function *count, StringRef suffix) const {
  const unsigned indices = (flags & is_serial) != 0 ? 0 : body.indices;
  Entry entry{{}, body.parameters, count, indices};
  entry.flags = (writes_elsewhere(body) ? +format::offload::writes_elsewhere : 0) |
                (suffix.empty() && is_quiet(body) ? +format::offload::is_quiet : 0);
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
  CallInst *call = nullptr;
  if (indices == 0 && shape_.has_teams)
    emit_loop(builder, arguments[1],
              [&](Value *team) { arguments[0] = team, call = builder.CreateCall(body.function, arguments); });
  else
    call = builder.CreateCall(body.function, arguments);
  inherit_context(*made, *body.function);
  InlineFunctionInfo info;
  InlineFunction(*call, info);
  for (CallInst *stand_in : all_of_kind<CallInst>(*made))
    if (called_name(*stand_in) == range_call) {
      stand_in->eraseFromParent();
    } else if (called_name(*stand_in).starts_with(index_call)) {
      Value *index = made->getArg(body.indices - 1 - cast<ConstantInt>(stand_in->getArgOperand(0))->getZExtValue());
      replace(stand_in, IRBuilder<>(stand_in).CreateTrunc(index, stand_in->getType(), "", true,
                                                          stand_in->hasRetAttr(Attribute::SExt)));
    }
  return entry;
}

} // namespace oclcc::offload
