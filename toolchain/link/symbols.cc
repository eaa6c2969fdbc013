#include "link/entries.hpp"
#include "link/link.hpp"
#include "link/prototypes.hpp"
#include "support/system.hpp"

#include <llvm/Object/Archive.h>

namespace oclcc {
namespace {

using format::Linkage;

template <class Visitor> void each_symbol(Object &object, Visitor visitor) {
  for (format::Function &function : object.unit.functions) visitor(function);
  for (format::Variable &variable : object.unit.variables) visitor(variable);
}

bool is_shared_definition(Linkage linkage) { return linkage == Linkage::strong || linkage == Linkage::weak; }

/// As with ld, a member joins if it defines something that is missing; but order does not matter, and a member with a
/// kernel always joins, since nothing in the link would ask for it.
std::vector<Object> choose_objects(std::vector<Input> inputs, const Options &options) {
  std::vector<Object> chosen, members;
  for (Input &input : inputs)
    for (Object &object : input.objects) (input.is_archive ? members : chosen).push_back(std::move(object));
  StringSet<> wanted, defined;
  for (const EntryOption &entry : options.entries) wanted.insert(entry.name);
  for (const std::string &name : options.exports) wanted.insert(name);
  for (size_t seen = 0;;) {
    for (; seen < chosen.size(); ++seen)
      each_symbol(chosen[seen], [&](const auto &symbol) {
        if (symbol.linkage != Linkage::internal)
          (is_shared_definition(symbol.linkage) ? defined : wanted).insert(symbol.name);
      });
    const auto member = find_if(members, [&](Object &object) {
      bool needed = any_of(object.unit.functions, [&](const auto &f) { return f.kernel && !defined.count(f.name); });
      each_symbol(object, [&](const auto &symbol) {
        needed |= is_shared_definition(symbol.linkage) && wanted.count(symbol.name) && !defined.count(symbol.name);
      });
      return needed;
    });
    if (member == members.end()) return chosen;
    chosen.push_back(std::move(*member));
    members.erase(member);
  }
}

template <class Symbol> void define(StringMap<Defined<Symbol>> &table, Symbol &symbol, Object &object, Errors &errors) {
  if (!is_shared_definition(symbol.linkage)) return;
  Defined<Symbol> &known = table[symbol.name];
  if (known && known.symbol->linkage == Linkage::strong && symbol.linkage == Linkage::strong)
    errors.add(symbol.location, "duplicate definition of " + in_quotes(symbol.name) + " in " + object.unit.source +
                                    "\n  it is also defined at " + known.symbol->location.text() + ", in " +
                                    known.object->unit.source);
  else if (!known || symbol.linkage == Linkage::strong)
    known = {&symbol, &object};
}

template <class Symbol, class Other>
void report_mismatch(const Symbol &seen, const Other &definition, const std::string &problem, Errors &errors) {
  if (problem.empty()) return;
  errors.add(seen.location, "the declaration of " + in_quotes(seen.name) + " disagrees with its definition: " +
                                problem + "\n  it is declared as " + in_quotes(seen.spelling) + "\n  and defined as " +
                                in_quotes(definition.spelling) + " at " + definition.location.text());
}

void check_declarations(Link &link, Errors &errors) {
  for (const Object &object : link.objects) {
    for (const format::Function &function : object.unit.functions) {
      // Programs replace library functions, and inline functions of one name need not be the same.
      if (function.linkage != Linkage::undefined) continue;
      if (const auto other = link.variables.lookup(function.name))
        report_mismatch(function, *other.symbol, "it is a variable", errors);
      else if (const auto known = link.functions.lookup(function.name))
        report_mismatch(function, *known.symbol,
                        disagreement(function, *known.symbol, object.unit.language != known.object->unit.language),
                        errors);
    }
    for (const format::Variable &variable : object.unit.variables) {
      if (variable.linkage == Linkage::internal) continue;
      if (const auto other = link.functions.lookup(variable.name))
        report_mismatch(variable, *other.symbol, "it is a function", errors);
      else if (const auto known = link.variables.lookup(variable.name))
        report_mismatch(variable, *known.symbol, disagreement(variable, *known.symbol), errors);
    }
  }
}

template <class Symbol> std::string suggestion(const StringMap<Defined<Symbol>> &table, StringRef name) {
  for (const auto &entry : table)
    if (name.edit_distance(entry.getKey()) <= name.size() / 3)
      return "; did you mean " + in_quotes(entry.getKey()) + "?";
  return "";
}

void apply_entries(Link &link) {
  for (const EntryOption &entry : link.options.entries) {
    const auto function = link.functions.lookup(entry.name);
    if (!function)
      fail("--entry=" + entry.name + ": no input defines a function " + in_quotes(entry.name) + " that is not static" +
           suggestion(link.functions, entry.name));
    if (function.object->unit.language != format::Language::opencl)
      make_entry(*function.symbol, entry.indices);
    else if (!function.symbol->kernel)
      fail(function.symbol->location, "--entry=" + entry.name + " names OpenCL C; mark it __kernel instead");
  }
}

/// A variable that is exported but only declared is the host's own; the device gets a copy that starts as zero.
void apply_exports(Link &link) {
  for (Object &object : link.objects)
    for (format::Variable &variable : object.unit.variables) {
      if (variable.linkage == Linkage::internal) continue;
      if (!variable.exported && !is_contained(link.options.exports, variable.name)) continue;
      const auto known = link.variables.try_emplace(variable.name, Defined<format::Variable>{&variable, &object});
      known.first->second.symbol->exported = true;
      check_export(*known.first->second.symbol);
    }
  for (const std::string &name : link.options.exports)
    if (!link.variables.count(name))
      fail("--export=" + name + ": no input has a global variable " + in_quotes(name) + " that is not static" +
           suggestion(link.variables, name));
}

/// A thin archive holds only the names of its members.
std::string read_members(StringRef bytes, StringRef path) {
  const std::string context = "cannot read the archive " + in_quotes(path);
  const auto archive = value_or_fail(object::Archive::create({bytes, path}), context);
  std::string members;
  Error error = Error::success();
  std::vector<object::Archive::Child> children;
  for (const object::Archive::Child &child : archive->children(error)) children.push_back(child);
  if (error) fail(context + ": " + toString(std::move(error)));
  for (const object::Archive::Child &child : children) members += value_or_fail(child.getBuffer(), context);
  return members;
}

} // namespace

Input read_input(const std::string &path) {
  std::string bytes = read_file(path);
  const bool thin = StringRef(bytes).starts_with(object::ThinArchiveMagic);
  Input input;
  input.is_archive = thin || StringRef(bytes).starts_with(object::ArchiveMagic);
  if (bytes == object::ArchiveMagic) return input;
  if (thin) bytes = read_members(bytes, path);
  try {
    for (const format::Record &record : format::find_records(bytes))
      if (record.kind == format::RecordKind::unit)
        input.objects.push_back({format::read_unit(record), {record.blobs.begin(), record.blobs.end()}});
  } catch (const format::FormatError &error) {
    fail("cannot use " + in_quotes(path) + ": " + error.what());
  }
  if (input.objects.empty())
    fail(in_quotes(path) + " holds no device object to link. It is damaged, or was not made by 'oclcc -c'; a source "
                           "file's name must end in .c, .cl or .f90");
  return input;
}

void resolve_symbols(Link &link, std::vector<Input> inputs) {
  link.objects = choose_objects(std::move(inputs), link.options);
  Errors errors;
  for (Object &object : link.objects) {
    for (format::Function &function : object.unit.functions) define(link.functions, function, object, errors);
    for (format::Variable &variable : object.unit.variables) define(link.variables, variable, object, errors);
  }
  check_declarations(link, errors);
  errors.fail_if_any();
  apply_entries(link);
  apply_exports(link);
  for (Object &object : link.objects)
    for (format::Function &function : object.unit.functions)
      if (function.kernel && link.functions.lookup(function.name).symbol == &function)
        link.kernels.push_back({&function, &object});
}

} // namespace oclcc
