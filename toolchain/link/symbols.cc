#include "link/entries.hpp"
#include "link/link.hpp"
#include "link/prototypes.hpp"
#include "support/system.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Object/Archive.h>

namespace oclcc {
namespace {

using format::Linkage;

template <class Visitor> void each_symbol(Object &object, Visitor visitor) {
  for (format::Function &function : object.unit.functions) visitor(function);
  for (format::Variable &variable : object.unit.variables) visitor(variable);
}

bool is_shared_definition(Linkage linkage) { return linkage == Linkage::strong || linkage == Linkage::weak; }

/// The names that are common symbols or weak references in an object's code, which its manifest does not tell.
StringMap<GlobalValue::LinkageTypes> special_symbols(const Object &object) {
  StringMap<GlobalValue::LinkageTypes> found;
  for (const Side side : {Side::host, Side::neutral}) {
    if (object.ir(side) < 0) continue;
    LLVMContext context;
    const auto module =
        value_or_fail(getLazyBitcodeModule({object.blobs[object.ir(side)], object.unit.source}, context, true),
                      "cannot read the code of " + object.unit.source + ", made by " + object.unit.producer);
    for (const GlobalValue &value : module->global_values())
      if (value.hasCommonLinkage() || value.hasExternalWeakLinkage()) found[value.getName()] = value.getLinkage();
  }
  return found;
}

/// Chooses the members of archives as ld does, input by input. What is still missing then is looked for in all
/// archives, so order cannot make a link fail. A member with a kernel always joins, since nothing in the link would ask
/// for it.
class MemberChoice {
public:
  MemberChoice(std::vector<Input> inputs, const Options &options) {
    has_archives_ = any_of(inputs, [](const Input &input) { return input.is_archive; });
    for (const EntryOption &entry : options.entries) wanted_.insert(entry.name);
    for (const std::string &name : options.exports) wanted_.insert(name);
    for (Input &input : inputs)
      for (Object &object : input.objects)
        each_symbol(object, [&](const auto &symbol) {
          if (!input.is_archive && symbol.linkage == Linkage::strong) strong_.insert(symbol.name);
        });
    std::vector<Object> left;
    for (Input &input : inputs) {
      if (input.is_archive) search(input.objects);
      for (Object &object : input.objects)
        input.is_archive ? left.push_back(std::move(object)) : add(std::move(object));
    }
    search(left);
  }

  std::vector<Object> objects;

private:
  void add(Object object) {
    const auto special = has_archives_ ? special_symbols(object) : StringMap<GlobalValue::LinkageTypes>();
    each_symbol(object, [&](const auto &symbol) {
      const GlobalValue::LinkageTypes linkage = special.lookup(symbol.name);
      if (symbol.linkage == Linkage::internal || linkage == GlobalValue::ExternalWeakLinkage) return;
      (linkage == GlobalValue::CommonLinkage ? common_
       : symbol.linkage == Linkage::strong   ? strong_
       : symbol.linkage == Linkage::weak     ? weak_
                                             : wanted_)
          .insert(symbol.name);
    });
    objects.push_back(std::move(object));
  }

  bool is_needed(Object &member) const {
    const auto is_defined = [&](StringRef name) {
      return strong_.count(name) || weak_.count(name) || common_.count(name);
    };
    bool needed = any_of(member.unit.functions, [&](const auto &f) { return f.kernel && !is_defined(f.name); });
    each_symbol(member, [&](const auto &symbol) {
      needed |= is_shared_definition(symbol.linkage) && wanted_.count(symbol.name) && !is_defined(symbol.name);
    });
    // A common symbol takes its value from a member, such as a BLOCK DATA, that defines it outright.
    return needed || any_of(member.unit.variables, [&](const format::Variable &variable) {
             return variable.linkage == Linkage::strong && common_.count(variable.name) &&
                    !strong_.count(variable.name);
           });
  }

  /// Goes through the members again and again, until none is needed.
  void search(std::vector<Object> &members) {
    for (size_t before = members.size() + 1; members.size() != before;) {
      before = members.size();
      std::vector<Object> left;
      for (Object &member : members) is_needed(member) ? add(std::move(member)) : left.push_back(std::move(member));
      members = std::move(left);
    }
  }

  bool has_archives_ = false;
  StringSet<> wanted_, strong_, weak_, common_;
};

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
    if (!function.object->is_opencl())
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
                           "file's name must end in .c, .cc, .cl or .f90");
  return input;
}

void resolve_symbols(Link &link, std::vector<Input> inputs) {
  link.objects = std::move(MemberChoice(std::move(inputs), link.options).objects);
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
