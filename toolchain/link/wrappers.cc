#include "link/wrappers.hpp"

#include "link/entries.hpp"
#include "link/link.hpp"
#include "link/prototypes.hpp"

namespace oclcc {
namespace {

/// OpenCL C can overload a name.
auto definitions(const format::Unit &unit, StringRef name) {
  return make_filter_range(unit.functions, [name](const format::Function &function) {
    return function.name == name && format::is_definition(function.linkage);
  });
}

ArrayRef<format::Unit> units_of(const Object &object) {
  return object.unit.readings.empty() ? ArrayRef(object.unit) : ArrayRef(object.unit.readings);
}

/// Why a .cl file cannot call a C function as it declares it; else empty.
std::string problem_with_call(const format::Function &declaration, const format::Function &definition) {
  const std::string name = in_quotes(declaration.name);
  if (definition.variadic || declaration.parameters.size() != definition.parameters.size())
    return "OpenCL C must call " + name + " with exactly the parameters of its definition (" +
           definition.location.text() + "), and it cannot be variadic";
  if (const std::string difference = disagreement(declaration, definition, true); !difference.empty())
    return "the declaration of " + name + " disagrees with its definition (" + definition.location.text() +
           "): " + difference;
  // In memory, C's pointers carry their space with them. Only a global one looks the same in both languages.
  const auto not_global = [](const format::Type &pointer) { return pointer.space != format::Space::global; };
  for (const format::Parameter &parameter : declaration.parameters)
    if (find_pointer(parameter.type, not_global))
      return in_quotes(parameter.spelling) + " cannot be passed to the C function " + name +
             ": a pointer inside it is not __global; pass that pointer by itself";
  if (declaration.result.is_record() && find_pointer(declaration.result, not_global))
    return "the result of the C function " + name + " holds a pointer that is not __global";
  return "";
}

} // namespace

const format::Function *kernel_in(const format::Unit &unit, StringRef name) {
  const auto found = definitions(unit, name);
  return found.empty() || !found.begin()->kernel ? nullptr : &*found.begin();
}

Wrappers::Wrappers(const Link &link) : link_(&link) {
  const auto files = make_filter_range(link.objects, [](const Object &object) { return object.is_opencl(); });
  Errors errors;
  // A mistake in another reading than the first costs only the devices that take it.
  for (const Object &object : files)
    for (const format::Unit &unit : units_of(object))
      add_shims(object, unit, [&](const format::Location &where, const Twine &message) {
        if (&unit == units_of(object).data())
          errors.add(where, message);
        else
          problems_.emplace(&unit, (where.text(true) + ": " + message).str());
      });
  errors.fail_if_any();
  for (const Object &object : files) {
    add_readings(object, files_of(object).getArrayRef(), {});
    for (const Reading &reading : readings_of(object))
      for (const format::Function &function : reading.files.lookup(&object)->functions) {
        std::vector<const format::Function *> path;
        if (format::is_definition(function.linkage)) refuse_recursion(reading, object, function, path);
      }
  }
}

const Object *Wrappers::owner(const Object &object, const format::Unit &unit, StringRef name) const {
  if (!definitions(unit, name).empty()) return &object;
  const Object *other = link_->functions.lookup(name).object;
  return other && other->is_opencl() ? other : nullptr;
}

void Wrappers::add_shims(const Object &object, const format::Unit &unit,
                         function_ref<void(const format::Location &, const Twine &)> refuse) {
  for (const format::Function &declaration : unit.functions) {
    if (owner(object, unit, declaration.name)) continue;
    const format::Function *definition = link_->functions.lookup(declaration.name).symbol;
    if (!definition) {
      const auto caller =
          find_if(unit.functions, [&](const auto &f) { return is_contained(f.calls, declaration.name); });
      refuse(declaration.location, "undefined function " + in_quotes(declaration.name) + "\n  called from " +
                                       in_quotes(caller->name) + " (" + caller->location.text() + ")");
    } else if (const std::string problem = problem_with_call(declaration, *definition); !problem.empty()) {
      refuse(declaration.location, problem);
    } else {
      shims_.push_back(
          {&unit, &declaration, definition, "__oclkit_call_" + declaration.name + "." + std::to_string(shims_.size())});
    }
  }
}

/// Decides one extension after another, for and then against, until each file's branch is known.
void Wrappers::add_readings(const Object &object, ArrayRef<const Object *> files,
                            const std::map<std::string, bool> &answers) {
  Reading reading;
  for (const Object *file : files) {
    const auto branch = find_if(file->unit.branches, [&](const format::Branch &one) {
      return none_of(one.extensions, [&](const std::string &name) { return answers.count(name) && !answers.at(name); });
    });
    reading.files[file] = &file->unit;
    if (branch == file->unit.branches.end()) continue;
    for (const std::string &name : branch->extensions) {
      if (answers.count(name)) continue;
      for (const bool present : {true, false}) {
        std::map<std::string, bool> more = answers;
        more[name] = present;
        add_readings(object, files, more);
      }
      return;
    }
    const format::Unit *unit = reading.files[file] = &file->unit.readings[branch->reading];
    reading.is_main &= branch->reading == 0 && branch->problem.empty();
    if (reading.problem.empty()) reading.problem = problems_.count(unit) ? problems_.at(unit) : branch->problem;
  }
  for (const auto &[name, present] : answers)
    if (present) reading.extensions.push_back(name);
  std::vector<Reading> &readings = readings_[&object];
  readings.push_back(std::move(reading));
  if (readings.size() > format::max_branches)
    fail(object.unit.source + " and the files that it calls test over " + Twine(format::max_branches) +
         " combinations of extensions; settle some with -D or -U, as in -Ucl_khr_fp16");
}

void Wrappers::refuse_recursion(const Reading &reading, const Object &object, const format::Function &function,
                                std::vector<const format::Function *> &path) {
  if (is_contained(path, &function))
    fail(function.location,
         in_quotes(function.name) + " is recursive, which OpenCL C does not allow; move it to a C file");
  if (!checked_.insert(&function).second) return;
  path.push_back(&function);
  for (const std::string &name : function.calls)
    if (const Object *file = owner(object, *reading.files.lookup(&object), name))
      if (const auto callees = definitions(*reading.files.lookup(file), name); hasSingleElement(callees))
        refuse_recursion(reading, *file, *callees.begin(), path);
  path.pop_back();
}

Wrappers::Reached Wrappers::reach(const Reading &reading, const Object &object, StringRef function) const {
  Reached found;
  SetVector<std::pair<const Object *, StringRef>> uses;
  uses.insert({&object, function});
  for (size_t next = 0; next < uses.size(); ++next) {
    const auto [user, name] = uses[next];
    const format::Unit *unit = reading.files.lookup(user);
    if (const Object *file = owner(*user, *unit, name)) {
      found.files.insert(reading.files.lookup(file));
      for (const format::Function &definition : definitions(*reading.files.lookup(file), name))
        for (const std::string &callee : definition.calls) uses.insert({file, callee});
    } else {
      for (const Shim &shim : shims_)
        if (shim.caller == unit && shim.declaration->name == name) found.shims.insert(&shim);
    }
  }
  return found;
}

SetVector<const Shim *> Wrappers::shims_of(const Object &object, StringRef function) const {
  SetVector<const Shim *> found;
  if (shims_.empty()) return found;
  for (const Reading &reading : readings_of(object))
    if (reading.problem.empty()) found.set_union(reach(reading, object, function).shims);
  return found;
}

SetVector<const Object *> Wrappers::files_of(const Object &object) const {
  SetVector<const Object *> files;
  files.insert(&object);
  for (size_t next = 0; next < files.size(); ++next)
    for (const format::Unit &unit : units_of(*files[next]))
      for (const format::Function &function : unit.functions)
        if (const Object *file = owner(*files[next], unit, function.name)) files.insert(file);
  return {files.rbegin(), files.rend()};
}

} // namespace oclcc
