// Fortran stubs. Each is a generic subroutine whose dummies have the parameters' own types, and launches by name.
// The compiler has then checked the types, so arguments go to the runtime as bytes.
#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/fortran_types.hpp"
#include "stubs/stubs.hpp"

#include <algorithm>

namespace oclcc {
namespace {

using namespace oclkit::format;
using namespace stubs;

// As in <oclkit/oclkit.h>.
enum Form { value_form = 0, host_form = 1, local_form = 3, image_form = 4, sampler_form = 5 };

// What the text of a stub refers to, and so no dummy may hide.
const std::vector<std::string> own_names{"device",
                                         "range",
                                         "stat",
                                         "errmsg",
                                         "size",
                                         "int",
                                         "c_loc",
                                         "c_funloc",
                                         "c_ptr",
                                         "c_null_ptr",
                                         "c_size_t",
                                         "c_bool",
                                         "c_float",
                                         "c_double",
                                         "c_long_double",
                                         "c_float_complex",
                                         "c_double_complex",
                                         "c_int8_t",
                                         "c_int16_t",
                                         "c_int32_t",
                                         "c_int64_t",
                                         "ocl_device",
                                         "ocl_range",
                                         "ocl_arg",
                                         "ocl_raw_arg",
                                         "ocl_argument",
                                         "ocl_module",
                                         "ocl_buffer",
                                         "ocl_own",
                                         "ocl_link",
                                         "ocl_symbol"};

std::string raw_argument(Form form, std::uint64_t bytes, const std::string &address, const std::string &count) {
  return fill("ocl_raw_arg($1, 0, $2, $3, int($4, c_size_t))",
              {std::to_string(form), std::to_string(bytes), address, count});
}

/// One specific subroutine, as its parts are collected.
struct Specific {
  FortranNames names;
  std::vector<std::string> dummies{}, arguments{};
  std::string declarations{}, locals{}, before{}, after{};

  std::string add_dummy(const std::string &wish, const std::string &type, const std::string &shape = "") {
    const std::string &name = dummies.emplace_back(names.claim_like(wish));
    declarations += fill("    $1 :: $2$3\n", {type, name, shape});
    return name;
  }

  void add_value(const std::string &wish, const FortranType &type, std::uint64_t bytes) {
    const std::string shape = type.count == 1 ? "" : "(" + std::to_string(type.count) + ")";
    arguments.push_back(raw_argument(value_form, bytes, address_of(wish, type, "in", shape), "1"));
  }

  // An array goes through a copy, since it may be a section.
  void add_host_data(const std::string &wish, const FortranType &type, std::uint64_t bytes, std::size_t rank,
                     const std::string &intent) {
    const std::string shape = deferred_shape(std::min<std::size_t>(rank + (type.count != 1), 15));
    if (shape.empty())
      return arguments.push_back(raw_argument(host_form, bytes, address_of(wish, type, intent, ""), "1"));
    const std::string name = add_dummy(wish, fill("$1, intent($2)", {type.name, intent}), shape);
    const std::string copy = names.claim_like("ocl_copy");
    locals += fill("    $1, allocatable, target :: $2$3\n", {type.name, copy, shape});
    before += fill("    allocate($1, source=$2)\n", {copy, name});
    if (intent != "in") after += fill("    $1 = $2\n", {name, copy});
    arguments.push_back(raw_argument(host_form, bytes / type.count, "c_loc(" + copy + ")", "size(" + copy + ")"));
  }

  std::string text(const std::string &name, const std::string &call) const {
    return fill("\n  subroutine $1(device, $2stat, errmsg)\n    type(ocl_device), intent(in) :: device\n$3$4$5$6$7"
                "  end subroutine\n",
                {name, dummies.empty() ? "" : joined(dummies) + ", ", declarations, fortran_status, locals + before,
                 call, after});
  }

private:
  std::string address_of(const std::string &wish, const FortranType &type, const std::string &intent,
                         const std::string &shape) {
    return "c_loc(" + add_dummy(wish, fill("$1, intent($2), target", {type.name, intent}), shape) + ")";
  }
};

class Writer {
public:
  Writer(const Module &module, std::vector<Omission> &omissions)
      : module_(module), omissions_(omissions), names_(own_names), name_(names_.claim_like(module.name)),
        types_(name_, names_) {
    names_.claim(name_ + "_types");
  }

  std::string write() {
    // The stubs' names are claimed first, since those of types can give way.
    std::vector<const Kernel *> kernels;
    std::vector<const Export *> variables;
    for (const Kernel &kernel : module_.kernels)
      if (claim(kernel.name, kernel.name, kernel.location)) kernels.push_back(&kernel);
    for (const Export &variable : module_.exports)
      if (claim("set_" + variable.name, variable.name, variable.location) &&
          claim("get_" + variable.name, variable.name, variable.location))
        variables.push_back(&variable);
    const std::string accessor = names_.claim_like(name_ + "_module");
    for (const Kernel *kernel : kernels) add_kernel(*kernel);
    for (const Export *variable : variables) add_variable(*variable);
    return wrap_fortran(fill(
        R"(! Stubs generated by oclcc: do not edit.
$3
module $1
  use, intrinsic :: iso_c_binding
  use oclkit
$4  implicit none
  private
$5  public :: $8

  ! It is data, but a variable with a binding name would define it again.
  interface
    subroutine ocl_symbol() bind(c, name='oclkit_module_$2')
    end subroutine
  end interface
$6
contains

  subroutine ocl_link(ocl_own)
    type(ocl_module), intent(inout) :: ocl_own
    type(c_funptr) :: ocl_address
    ! As an argument, gfortran would put the address in read-only data, which the loader would have to patch.
    ocl_address = c_funloc(ocl_symbol)
    call ocl_own%link_raw(ocl_address)
  end subroutine

  ! For launches by name.
  function $8() result(ocl_own)
    type(ocl_module) :: ocl_own
    call ocl_link(ocl_own)
  end function
$7end module
)",
        {name_, module_.name, types_.text(), types_.uses(), types_.exports(), interfaces_, procedures_, accessor}));
  }

private:
  bool claim(const std::string &stub, const std::string &subject, const Location &location) {
    if (names_.claim(name_ + "_" + stub)) return true;
    omissions_.push_back({location, fill("'$1' has no Fortran stub: '$2_$3' is not a name of at most 63 letters, "
                                         "digits and underscores, or Fortran cannot tell it from another",
                                         {subject, name_, stub})});
    return false;
  }

  std::string add_specific(const Specific &specific, const std::string &call) {
    const std::string name = names_.claim_like("ocl_stub");
    procedures_ += specific.text(name, call);
    return name;
  }

  std::string add_caller(Specific specific, const std::string &call) {
    specific.locals += "    type(ocl_module) :: ocl_own\n";
    return add_specific(specific,
                        "    call ocl_link(ocl_own)\n    call ocl_own%" + call + ", stat=stat, errmsg=errmsg)\n");
  }

  void add_generic(const std::string &stub, const std::vector<std::string> &specifics) {
    interfaces_ += fill("\n  public :: $1_$2\n  interface $1_$2\n    module procedure $3\n  end interface\n",
                        {name_, stub, joined(specifics)});
  }

  void add_parameter(Specific &specific, const Parameter &parameter, bool reduces_on_host) {
    const std::string &name = parameter.name;
    const Type &type = parameter.type;
    if (parameter.role == Role::value) return specific.add_value(name, types_.of(type), type.size);
    if (parameter.is_reduction() && reduces_on_host)
      return specific.add_host_data(name, types_.of(type), type.size, parameter.extents.size(), "inout");
    std::string argument;
    if (parameter.role == Role::local) {
      const std::string count = specific.add_dummy(name, "integer, intent(in)");
      argument = raw_argument(local_form, as_element(type).size, "c_null_ptr", count);
    } else if (parameter.is_pointer()) {
      argument = "ocl_arg(" + specific.add_dummy(name, types_.of_stored(type).buffer + ", intent(in)") + ")";
    } else {
      const std::string handle = specific.add_dummy(name, "type(c_ptr), intent(in)");
      argument = raw_argument(parameter.role == Role::image ? image_form : sampler_form, 1, handle, "1");
    }
    specific.arguments.push_back(argument);
  }

  // `range` is its declaration, or empty.
  Specific specific_for(const Kernel &kernel, const std::string &range, bool reduces_on_host) {
    Specific specific{names_};
    if (!range.empty()) specific.dummies.emplace_back("range");
    specific.declarations = range;
    for (const Parameter *parameter : passed_parameters(kernel)) add_parameter(specific, *parameter, reduces_on_host);
    return specific;
  }

  void add_kernel(const Kernel &kernel) {
    const std::vector<Parameter> &all = kernel.parameters;
    const bool reduces = std::any_of(all.begin(), all.end(), [](const Parameter &p) { return p.is_reduction(); });
    std::vector<std::string> specifics;
    for (const bool on_host : {false, true}) {
      if (on_host && !reduces) break;
      const Specific main =
          specific_for(kernel, has_range(kernel) ? "    type(ocl_range), intent(in) :: range\n" : "", on_host);
      const std::string launcher =
          add_caller(main, fill("launch(device, '$1', $2arguments=[ocl_argument :: $3]",
                                {kernel.name, has_range(kernel) ? "range, " : "", joined(main.arguments)}));
      specifics.push_back(launcher);
      for (const char *shape : {"", "(:)"}) {
        if (!has_range(kernel) || (!*shape && kernel.index_count() > 1)) continue;
        for (const char *bits : {"32", "64"}) {
          Specific counted =
              specific_for(kernel, fill("    integer(c_int$1_t), intent(in) :: range$2\n", {bits, shape}), on_host);
          std::vector<std::string> passed = counted.dummies;
          passed[0] = "ocl_range(range)";
          counted.before = counted.after = counted.locals = "";
          specifics.push_back(
              add_specific(counted, fill("    call $1(device, $2, stat, errmsg)\n", {launcher, joined(passed)})));
        }
      }
    }
    add_generic(kernel.name, specifics);
  }

  void add_variable(const Export &variable) {
    const Type &item = innermost(variable.type);
    std::size_t rank = 0;
    for (const Type *array = &variable.type; array != &item; array = &array->element.front()) ++rank;
    const FortranType type = types_.of(item);
    for (const bool sets : {true, false}) {
      Specific specific{names_};
      specific.add_host_data("value", type, item.size, rank, sets ? "in" : "inout");
      const std::string call =
          fill("$1(device, '$2', $3", {sets ? "set" : "get_raw", variable.name, specific.arguments[0]});
      add_generic((sets ? "set_" : "get_") + variable.name, {add_caller(specific, call)});
    }
  }

  const Module &module_;
  std::vector<Omission> &omissions_;
  FortranNames names_;
  std::string name_;
  FortranTypes types_;
  std::string interfaces_, procedures_;
};

} // namespace

std::string fortran_module(const oclkit::format::Module &module, std::vector<Omission> &omissions) {
  return Writer(module, omissions).write();
}

} // namespace oclcc
