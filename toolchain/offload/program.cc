// Whether a region's iterations can be indices depends on all the code that it calls, so entries are made at the link.
#include "frontend/frontend.hpp"
#include "link/join.hpp"
#include "link/reach.hpp"
#include "lower/passes.hpp"
#include "offload/offload.hpp"
#include "offload/symbols.hpp"
#include "offload/table_file.hpp"
#include "offload/threads.hpp"
#include "support/target.hpp"

#include <llvm/Linker/Linker.h>

namespace oclcc::offload {
namespace {

/// Whether it is a common block, or a variable of a module. The names of flang's own tables have dots or an X.
bool is_shared_with_host(const GlobalVariable &variable) {
  const StringRef name = variable.getName();
  return !variable.isConstant() &&
         (variable.hasCommonLinkage() || (name.starts_with("_QM") && name.find_first_of(".XCF") == StringRef::npos));
}

void refuse_unsupported(const Region &region, const Surroundings &program, Errors &errors) {
  const Reach reach(&region.function);
  format::Kernel kernel;
  kernel.name = region.location.text();
  kernel.location = region.location;
  if (const Instruction *call =
          reach.find([](const Instruction &step) { return !unsupported_construct(step).empty(); }))
    reach.trail(call, kernel).report(errors, unsupported_construct(*call));
  for (GlobalValue *value : reach.values())
    if (const auto *variable = dyn_cast<GlobalVariable>(value);
        variable && is_fortran(region.function) && is_shared_with_host(*variable))
      reach.trail(reach.use_of(value), kernel)
          .report(errors, "a procedure on the device cannot use " + in_quotes(variable->getName().rsplit('E').second) +
                              " if it is recursive or is called through a pointer, or if the variable is polymorphic "
                              "or in an 'equivalence'; pass it as an argument");
  for (const Function *function : reach.functions())
    if (program.team_users.contains(function) && (program.recursive.contains(function) || function->hasAddressTaken()))
      return errors.add(region.location,
                        in_quotes(function->getName()) +
                            " asks for its team or its limit of threads, or has a 'distribute' loop, "
                            "which is not supported in a function that is recursive or is called through a pointer");
}

/// The host only ever copies its bytes, and may leave pointers there that no kernel follows.
format::Variable as_export(const GlobalVariable &variable) {
  format::Variable described;
  described.name = variable.getName();
  described.linkage = format::Linkage::strong;
  described.exported = true;
  format::Type byte;
  byte.kind = format::TypeKind::unsigned_;
  byte.name = "unsigned char";
  byte.size = 1;
  format::Type &type = described.type;
  type.kind = format::TypeKind::array;
  type.element = {byte};
  type.count = type.size = variable.getDataLayout().getTypeAllocSize(variable.getValueType());
  type.align = variable.getPointerAlignment(variable.getDataLayout()).value();
  described.spelling = type.name = "unsigned char[" + std::to_string(type.size) + "]";
  return described;
}

/// Gives those entries their own copies of the functions that they pass pointers to, so that no check slows the others.
void separate_callees(SmallVector<Function *> waiting) {
  DenseMap<Function *, Function *> copies;
  const auto is_pointer = [](const Argument &parameter) { return parameter.getType()->isPointerTy(); };
  while (!waiting.empty())
    for (CallBase *call : all_of_kind<CallBase>(*waiting.pop_back_val())) {
      Function *callee = callee_of(*call);
      if (!callee || callee->isDeclaration() || none_of(callee->args(), is_pointer)) continue;
      Function *&copy = copies[callee];
      if (!copy) {
        ValueToValueMapTy map;
        copy = waiting.emplace_back(CloneFunction(callee, map));
        copy->setName(callee->getName() + careful_suffix);
        copy->setLinkage(GlobalValue::InternalLinkage);
        copy->setComdat(nullptr);
      }
      call->setCalledOperand(copy);
    }
}

} // namespace

struct Program::Parts {
  const Options &options;
  LLVMContext context{};
  std::unique_ptr<Module> module = std::make_unique<Module>("regions", context);
  format::Unit unit{};
  std::list<Region> regions{};
  std::vector<format::Variable> exports{};

  void join(const Object &object) {
    std::unique_ptr<Module> code = load_ir(object, Side::host, context);
    call_own_inline_functions(*code);
    if (Linker::linkModules(*module, std::move(code)))
      fail("cannot link the device's code of " + in_quotes(object.unit.source));
    const format::Unit &added = object.unit;
    if (unit.source.empty())
      std::tie(unit.source, unit.producer, unit.machine) = std::tie(added.source, added.producer, added.machine);
    unit.contracts |= added.contracts;
    unit.fast_math |= added.fast_math;
    for (const std::string &feature : added.cpu_features)
      if (!is_contained(unit.cpu_features, feature)) unit.cpu_features.push_back(feature);
    append_range(unit.functions, added.functions);
    append_range(unit.variables, added.variables);
  }

  SmallVector<GlobalVariable *> export_variables() {
    SmallVector<GlobalVariable *> variables = take_listed_variables(*module);
    erase_if(variables, [](const GlobalVariable *variable) { return variable->hasLocalLinkage(); });
    StringSet<> names;
    for (const GlobalVariable *variable : variables) names.insert(exports.emplace_back(as_export(*variable)).name);
    erase_if(unit.variables, [&](const format::Variable &variable) { return names.contains(variable.name); });
    append_range(unit.variables, exports);
    return variables;
  }

  void find_regions() {
    const std::vector<directives::HostVariable> known = directives::HostVariable::of(*module);
    const DenseSet<const Function *> recursive = recursive_functions(*module);
    for (Function *function : to_vector(make_pointer_range(make_filter_range(*module, is_region)))) {
      std::vector<Getter> getters = capture_host_variables(function, known, recursive);
      regions.emplace_back(*function).getters = std::move(getters);
    }
  }

  void make_entries(ArrayRef<GlobalVariable *> variables) {
    SmallVector<Function *> with_threads;
    for (Region &region : regions)
      if (region.has_threads) with_threads.push_back(&region.function);
    run_threads_in_turn(*module, with_threads);
    lower_for_one_thread(*module);
    Surroundings program{
        find_users(*module, depends_on_team), recursive_functions(*module), {}, variables, shares_memory()};
    for (const Function &function : *module)
      if (function.hasOneUse()) program.called_once.insert(&function);
    Errors errors;
    for (const Region &region : regions) refuse_unsupported(region, program, errors);
    errors.fail_if_any();
    StringMap<unsigned> namesakes;
    for (Region &region : regions) {
      region.make_entries(program);
      // The instances of a template have one line.
      const unsigned nth = ++namesakes[region.location.text()];
      for (Entry *entry : {&region.usual, region.careful ? &*region.careful : nullptr}) {
        if (!entry) continue;
        if (nth > 1) entry->description.source_name += " #" + std::to_string(nth);
        unit.functions.push_back(entry->description);
      }
      region.function.setLinkage(GlobalValue::InternalLinkage);
    }
    SmallVector<Function *> careful;
    for (const Region &region : regions)
      if (region.careful && !program.shares_memory)
        careful.push_back(module->getFunction(region.careful->description.name));
    separate_callees(careful);
    verify(*module, "making entries of regions");
  }

  bool shares_memory() const { return module->getNamedMetadata(directives::shares_memory_mark) != nullptr; }
  bool is_count(const GlobalValue *value) const { return value->getName().starts_with("__oclkit_region_count"); }
};

Program::Program(const std::vector<Object> &objects, const Options &options) : parts_(new Parts{options}) {
  // Like C++, it was compiled with the host's headers.
  parts_->unit.language = format::Language::cxx;
  for (const Object &object : objects) parts_->join(object);
  const SmallVector<GlobalVariable *> variables = parts_->export_variables();
  simplify_calls(*parts_->module);
  parts_->find_regions();
  parts_->make_entries(variables);
}

Program::~Program() = default;

bool Program::has_entries() const { return !parts_->regions.empty(); }

bool Program::shares_memory() const { return parts_->shares_memory(); }

Object Program::object() const {
  Object object{parts_->unit, {}};
  for (const Side side : {Side::host, Side::neutral}) {
    if (!parts_->options.wants(side)) continue;
    ValueToValueMapTy map;
    const auto copy =
        CloneModule(*parts_->module, map, [&](const GlobalValue *value) { return !parts_->is_count(value); });
    remove_dead_code(*copy);
    if (side == Side::neutral) adopt_host_code(*copy);
    (side == Side::host ? object.unit.host_ir : object.unit.neutral_ir) =
        object.add_blob(finish_ir(*copy, side, parts_->options));
  }
  return object;
}

std::string Program::table(const Link &link) const {
  ValueToValueMapTy map;
  const auto counts =
      CloneModule(*parts_->module, map, [&](const GlobalValue *value) { return parts_->is_count(value); });
  StripDebugInfo(*counts);
  for (GlobalVariable &variable : make_early_inc_range(counts->globals())) variable.eraseFromParent();
  remove_dead_code(*counts);
  return table_file(*counts, link, parts_->regions, parts_->exports);
}

} // namespace oclcc::offload
