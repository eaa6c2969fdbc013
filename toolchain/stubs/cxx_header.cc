// C++ stubs. Each is a template that asserts what its arguments' types must be, and then launches by name.
// User headers need not be valid C++, so a struct is whatever type the caller passes, if its layout is the same.
#include "format/element.hpp"
#include "stubs/common.hpp"
#include "stubs/host_names.hpp"
#include "stubs/stubs.hpp"

#include <map>
#include <set>

namespace oclcc {
namespace {

using namespace oclkit::format;
using namespace stubs;
using oclkit::Element;

std::string element_text(const Type &type) {
  static const char *const kinds[] = {"any",      "boolean", "signed_integer", "unsigned_integer", "enumeration",
                                      "floating", "complex", "record",         "pointer"};
  const auto half = [](Element e) {
    return "::oclkit::Element::" + std::string(kinds[e.kind]) + ", " + std::to_string(e.size);
  };
  const Element element = as_element(type);
  const bool has_parts = element.part_kind != element.kind || element.part_size != element.size;
  return "{" + half(element) + (has_parts ? ", " + half(element.part()) : "") + "}";
}

// Empty unless C++ has the type without the user's help.
std::string builtin_name(const Type &type) {
  // These differ from the <cstdint> types of their size.
  if (type.name == "char" || type.name == "long long" || type.name == "unsigned long long") return type.name;
  return std::string(scalar_of(as_element(type)).cxx);
}

std::string assertion(const std::string &condition, const std::string &message) {
  return "  static_assert(" + condition + ",\n                " + literal(message) + ");\n";
}

/// Whether a struct has members that the host cannot name, so that only the same class is known to have its layout.
bool has_hidden_members(const Type &record) {
  return std::any_of(record.members.begin(), record.members.end(), [](const Member &member) { return member.hidden; });
}

/// For a struct with members that are aligned to 16, since that may be all that a device's flags allow them.
std::string alignment_hint(const Type &type) {
  return !type.is_record() || type.align < 16 ? ""
                                              : "; with -mavx or -march=, Eigen and its kin align more widely, which "
                                                "-DEIGEN_MAX_STATIC_ALIGN_BYTES=16 undoes";
}

/// Whether a struct has a hidden vector that would move if it were aligned to its size.
bool hides_a_movable_vector(const Type &record) {
  return std::any_of(record.members.begin(), record.members.end(), [](const Member &member) {
    const Type &type = innermost(member.type);
    return member.hidden && type.align == 16 && type.size % 32 == 0 &&
           member.offset / 8 % (type.size % 64 == 0 ? 64 : 32) != 0;
  });
}

/// What the host's type stands for, if `count` of `type` are wanted.
std::string meant_for(const std::string &host, const Type &type, std::uint64_t count = 1) {
  if (!type.is_record() && type.kind != TypeKind::pointer) return host;
  return fill("::oclkit::detail::Meant<$1, ::oclkit::Element::$2, $3, $4>",
              {host, type.is_record() ? "record" : "pointer", std::to_string(type.size),
               count == 1 && type.holds_pointers() ? "true" : "false"});
}

std::string meant_for(const std::string &host, const Parameter &parameter) {
  const bool is_on_host = parameter.role == Role::value || parameter.is_reduction();
  return is_on_host ? meant_for(host, parameter.type, parameter.count) : host;
}

std::string type_list(std::size_t count, const std::string &prefix) {
  std::string list;
  for (std::size_t number = 1; number <= count; ++number)
    list += fill("$1$2Type$3_", {number == 1 ? "" : ", ", prefix, std::to_string(number)});
  return list;
}

class Writer {
public:
  explicit Writer(const Module &module) : module_(module) {}

  std::string write() {
    for (const Kernel &kernel : module_.kernels) kernels_[kernel.name] = &kernel;
    for (const Kernel &kernel : module_.kernels)
      for (const Parameter &parameter : kernel.parameters) note_pointees(parameter.pointees);
    for (const Export &variable : module_.exports) note_pointees(variable.pointees);
    std::string stubs;
    std::map<std::vector<std::string>, std::vector<const Kernel *>> namesakes;
    for (const Kernel &kernel : module_.kernels) namesakes[name_parts(kernel.name)].push_back(&kernel);
    for (const Kernel &kernel : module_.kernels) {
      const std::vector<std::string> parts = name_parts(kernel.name);
      if (const auto &all = namesakes[parts]; all.front() == &kernel)
        stubs += in_namespaces(parts, kernel_stubs(all, parts.back()));
    }
    for (const Export &variable : module_.exports) {
      const std::vector<std::string> parts = name_parts(variable.name);
      const bool is_instance = variable.name.back() == '>';
      stubs += in_namespaces(parts, variable_stubs(variable, is_instance ? flat_name(variable.name.substr(
                                                                               variable.name.rfind(parts.back() + "<")))
                                                                         : parts.back()));
    }

    const std::string &name = module_.name;
    const bool is_taken =
        name == "main" || name == "std" || name == "oclkit" || is_cxx_keyword(name) || is_library_global(name);
    const std::string space = is_taken ? name + "_" : shielded(name);
    const std::string alias = !is_taken && may_be_macro(name) ? fill("namespace $1_ = $1;\n", {name}) : "";
    std::string hide, restore;
    for (const std::string &word : shielded_) {
      hide += fill("#pragma push_macro(\"$1\")\n#undef $1\n", {word});
      restore += fill("#pragma pop_macro(\"$1\")\n", {word});
    }
    return fill(
        R"(// Stubs for the module '$1'. Generated by oclcc: do not edit.
#ifndef OCLKIT_STUBS_$2_HPP
#define OCLKIT_STUBS_$2_HPP

#include <oclkit/stub.hpp>

$3
// The module's own names may be macros on the host.
$4
#pragma GCC visibility push(hidden)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace $5 {
// The linker merges inline functions of one name, so each module's need a namespace of their own.
inline namespace oclkit_$2 {

/// For launches by name.
inline const ::oclkit::Module &module() {
  static const auto *embedded = ::oclkit::detail::keep(::oclkit::Module(::oclkit_module_$1));
  return *embedded;
}
$6
} // namespace oclkit_$2
} // namespace $5
$7
#pragma GCC diagnostic pop
#pragma GCC visibility pop

$8
#endif
)",
        {name, module_.id, declare_module(module_, "extern \"C\""), hide, space,
         (layouts_.empty() ? "" : "\nnamespace oclkit_layouts {\n" + declarations_ + layouts_ + "\n}\n") + stubs, alias,
         restore});
  }

private:
  // Notes that no macro may replace `name` inside the header.
  const std::string &shielded(const std::string &name) {
    if (name != "defined") shielded_.insert(name);
    return name;
  }

  std::string with_underscore(std::string name) {
    do name += '_';
    while (!kernels_.emplace(name, nullptr).second);
    return name;
  }

  // All but the last of `parts` are namespaces.
  std::string in_namespaces(const std::vector<std::string> &parts, std::string text) {
    for (std::size_t count = parts.size() - 1; count > 0; --count)
      text = fill("\nnamespace $1 {$2} // namespace $1\n", {shielded(parts[count - 1]), text});
    return text;
  }

  // An export's stub overloads a kernel of its name, unless a call could mean either.
  std::string variable_stub_name(const std::string &name) {
    const auto found = kernels_.find(name);
    const Kernel *kernel = found == kernels_.end() ? nullptr : found->second;
    const bool is_ambiguous = kernel && has_range(*kernel) + passed_parameters(*kernel).size() <= 1;
    return is_ambiguous ? with_underscore(name) : shielded(name);
  }

  void note_pointees(const std::vector<Type> &pointers) {
    for (const Type &pointer : pointers) {
      const Type &pointee = innermost(pointer.element.front());
      const std::string text = as_element(pointee).is_number() ? element_text(pointee) : "";
      if (std::string &known = pointees_.try_emplace(pointer.name, text).first->second; known != text) known.clear();
      if (const Type *&target = targets_.try_emplace(pointer.name, &pointee).first->second;
          target && (target->name != pointee.name || target->members.id() != pointee.members.id()))
        target = nullptr;
    }
  }

  // What to add to a condition if `type` is a pointer to numbers, or an array of such pointers.
  std::string and_points_to(const Type &type, const std::string &host) const {
    const auto found = pointees_.find(innermost(type).name);
    if (found == pointees_.end() || found->second.empty()) return {};
    return " && ::oclkit::detail::points_to<" + host + ">(" + found->second + ")";
  }

  std::string member_check(const Type &outer, const Member &member, std::uint64_t offset) {
    const std::string type = "decltype(HostType_::" + shielded(member.name) + ")";
    const std::string subject = "on the device, member '" + member.name + "' of '" + outer.name + "'";
    const std::string fits = "::oclkit::detail::is_member<" + type + ">(" + element_text(member.type) + ")" +
                             and_points_to(member.type, type);
    const std::string text =
        assertion(fits, subject + " is '" + member.type.name + "', of " + std::to_string(member.type.size) + " bytes");
    if (member.bit_width != 0) return text;
    return text +
           assertion("__builtin_offsetof(HostType_, " + member.name + ") == " + std::to_string(offset),
                     subject + " is at byte " + std::to_string(offset)) +
           layout_check(member.type, "::oclkit::detail::Part<" + type + ">", fits);
  }

  std::string member_checks(const Type &outer, const Type &record, std::uint64_t start) {
    std::string text;
    for (const Member &member : record.members) {
      const std::uint64_t offset = start + member.offset / 8;
      if (member.hidden) continue;
      if (member.name.empty()) text += member_checks(outer, member.type, offset);
      if (member.name.empty() || is_cxx_keyword(member.name) || member.type.size == 0) continue;
      const std::string check = member_check(outer, member, offset);
      // The host may have had to give such a member another name.
      text += !is_library_macro(member.name)
                  ? check
                  : fill("  constexpr auto has_$1_ = [](auto *host_) -> decltype(void(host_->$1)) {};\n"
                         "  if constexpr (::std::is_invocable_v<decltype(has_$1_), HostType_ *>) {\n$2  }\n",
                         {member.name, check});
    }
    return text;
  }

  // A statement that checks `host` against a struct, if `condition` has not already refused it.
  std::string layout_check(const Type &type, const std::string &host, const std::string &condition) {
    const Type &record = innermost(type);
    if (const Type *pointee = record.kind == TypeKind::pointer ? record_behind(&record) : nullptr)
      return layout_check(*pointee, "::oclkit::detail::PointeeOf<" + host + ">", condition);
    if (!record.is_record()) return {};
    const auto [known, is_new] = layout_numbers_.try_emplace(record_key(record), layout_numbers_.size());
    const std::string function = "check_layout_" + std::to_string(known->second);
    if (is_new) {
      open_layouts_.insert(function);
      const std::string size = std::to_string(record.size), members = member_checks(record, record, 0);
      declarations_ += fill("template <class HostType_> void $1();\n", {function});
      layouts_ += fill("\ntemplate <class HostType_> void $1() {\n$2$3$4}\n",
                       {function,
                        assertion("sizeof(HostType_) == " + size, "on the device, '" + record.name + "' has " + size +
                                                                      " bytes" + alignment_hint(record)),
                        members, has_hidden_members(record) ? identity_check(record) : ""});
      open_layouts_.erase(function);
    }
    // A struct that leads back to itself is checked when the call is compiled, and the call need not run.
    return fill("  if constexpr ($1 && !::std::is_void_v<$2>)\n    $4oclkit_layouts::$3<$2>();\n",
                {condition, host, function, open_layouts_.count(function) != 0 ? "if (false) " : ""});
  }

  static std::string identity_check(const Type &record) {
    const std::string align = std::to_string(record.align), subject = "on the device, '" + record.name + "' ";
    std::string text =
        assertion("alignof(HostType_) == " + align, subject + "is aligned to " + align + alignment_hint(record));
    if (record.align > 16 && hides_a_movable_vector(record))
      text +=
          "#ifdef __AVX__\n" +
          assertion("sizeof(HostType_) == 0", subject + "has a private member that is aligned to 16 only, and may lie "
                                                        "elsewhere under -mavx or -march=; align it to its size") +
          "#endif\n";
    return text + fill("  ::oclkit::detail::require_class<HostType_>($1, $2);\n",
                       {literal(record.mangled), literal(record.name)});
  }

  // The struct at the end of a pointer, or of several; null if there is none, or its name means different ones.
  const Type *record_behind(const Type *type) const {
    for (std::size_t steps = 0; type && type->kind == TypeKind::pointer && steps <= targets_.size(); ++steps) {
      const auto found = targets_.find(type->name);
      type = found == targets_.end() ? nullptr : found->second;
    }
    return type && type->kind == TypeKind::struct_ && !type->members.empty() ? type : nullptr;
  }

  // What the type `host` must be for a parameter: as a condition, and in words.
  static std::pair<std::string, std::string> requirement(const Parameter &parameter, const std::string &host) {
    const std::string wanted = "<" + host + ">(" + element_text(parameter.type);
    const std::string &name = parameter.type.name;
    std::string condition = "::oclkit::detail::", advice;
    if (parameter.role == Role::value) {
      condition += "is_value" + wanted + ")";
      advice = parameter.type.is_integer()  ? "an integer"
               : parameter.type.is_record() ? "a struct with that layout"
                                            : "a value of that type";
    } else if (parameter.role == Role::buffer) {
      condition += "is_buffer" + wanted + ")";
      advice = parameter.type.kind == TypeKind::void_ ? "a Buffer" : "a Buffer of " + name;
    } else if (parameter.role == Role::local) {
      condition += "is_local" + wanted + ")";
      advice = "a Local of " + name;
    } else if (parameter.is_reduction()) {
      condition += "is_result" + wanted + ", " + std::to_string(parameter.count) + ")";
      advice = "a Buffer of " + name + ", or " + (parameter.count == 0 ? "an array" : std::to_string(parameter.count)) +
               " of them on the host";
    } else {
      const bool is_image = parameter.role == Role::image;
      condition += "is_form<" + host + ">(::oclkit::Argument::" + (is_image ? "image)" : "sampler)");
      advice = is_image ? "a cl_mem" : "a cl_sampler";
    }
    return {condition, advice};
  }

  std::string argument_checks(const std::string &subject, const Parameter &parameter, const std::string &host) {
    const auto [condition, advice] = requirement(parameter, host);
    std::string text =
        assertion(condition + and_points_to(parameter.type, "::oclkit::detail::RecordOf<" + host + ">"),
                  subject + ", so pass " + advice +
                      (parameter.type.is_record() ? ", which has " + std::to_string(parameter.type.size) +
                                                        " bytes on the device" + alignment_hint(parameter.type)
                                                  : ""));
    if ((parameter.role == Role::buffer && !parameter.read_only) || parameter.is_reduction())
      text += assertion("!" + condition + " || ::oclkit::detail::is_writable<" + host + ">()",
                        subject + ", which the kernel may change, so do not pass a constant");
    return text + layout_check(parameter.type, "::oclkit::detail::RecordOf<" + host + ">", condition);
  }

  std::string kernel_stub(const Kernel &kernel, const std::string &stub) {
    std::string types, declarations, checks, arguments;
    unsigned number = 0;
    for (const Parameter *parameter : passed_parameters(kernel)) {
      const std::string position = std::to_string(++number);
      const std::string host = "Type" + position + "_";
      const std::string name = "arg_" + (parameter->name.empty() ? position : parameter->name);
      types += (types.empty() ? "class " : ", class ") + host;
      declarations += ", " + host + " &&" + name;
      arguments += ", static_cast<" + host + " &&>(" + name + ")";
      checks += argument_checks(argument_subject(kernel, number, *parameter), *parameter, meant_for(host, *parameter));
    }
    return "\n" + (types.empty() ? "inline " : "template <" + types + ">\n") + "void " + stub +
           "(const ::oclkit::Target &device" + (has_range(kernel) ? ", const ::oclkit::Range &range" : "") +
           declarations + ") {\n" + checks + "  static const auto *kernel = ::oclkit::detail::keep(module().kernel(" +
           literal(kernel.name) + "));\n" + "  (*kernel)(device, " + (has_range(kernel) ? "range" : "{}") + arguments +
           ");\n}\n";
  }

  // The stubs of the kernels that have one name. If they are several, each also gets a name of its own.
  std::string kernel_stubs(const std::vector<const Kernel *> &all, const std::string &name) {
    std::vector<std::string> names;
    if (!is_cxx_keyword(name)) names.push_back(shielded(name));
    if (is_cxx_keyword(name) || may_be_macro(name)) names.push_back(with_underscore(name));
    std::string text;
    if (all.size() == 1) {
      for (const std::string &stub : names) text += kernel_stub(*all.front(), stub);
      return text;
    }
    std::vector<std::string> own_names;
    for (const Kernel *kernel : all) {
      const std::size_t start =
          std::min({kernel->name.rfind(name + "<"), kernel->name.rfind(name + "("), kernel->name.size()});
      const std::string flat = flat_name(start == kernel->name.size() ? kernel->name : kernel->name.substr(start));
      own_names.push_back(kernels_.emplace(flat, nullptr).second && flat != name ? flat : with_underscore(flat));
      text += kernel_stub(*kernel, own_names.back()) + fit_function(*kernel, own_names.back());
    }
    for (const std::string &stub : names)
      for (const bool takes_range : {true, false}) text += chooser(all, own_names, stub, takes_range);
    return text;
  }

  // Tells how well the types of some arguments fit a kernel; 0 if they do not.
  static std::string fit_function(const Kernel &kernel, const std::string &stub) {
    std::string conditions = "true", sum = "1";
    std::size_t count = 0;
    for (const Parameter *parameter : passed_parameters(kernel)) {
      const std::string host = meant_for("Type" + std::to_string(++count) + "_", *parameter);
      conditions += " &&\n         " + requirement(*parameter, host).first;
      sum += fill(" +\n         ::oclkit::detail::closeness<$1>($2, $3)",
                  {host, element_text(parameter->type), literal(parameter->type.name)});
    }
    return fill("constexpr int oclkit_fit_$1(...) { return 0; }\n"
                "$2constexpr int oclkit_fit_$1(::oclkit::detail::Types<$3> *) {\n  return $4\n       ? $5 : 0;\n}\n",
                {stub, count == 0 ? "" : "template <" + type_list(count, "class ") + ">\n", type_list(count, ""),
                 conditions, sum});
  }

  // The overload for those kernels of a name that take a range, or for the others. It calls the one that fits best.
  static std::string chooser(const std::vector<const Kernel *> &all, const std::vector<std::string> &own_names,
                             const std::string &stub, bool takes_range) {
    std::vector<std::string> fits, candidates, choices;
    std::string calls;
    for (const auto &[kernel, own] : llvm::zip(all, own_names)) {
      if (has_range(*kernel) != takes_range) continue;
      calls += fill("  if constexpr (choice == $1) $2(device$3, static_cast<Passed_ &&>(arguments)...);\n",
                    {std::to_string(fits.size()), own, takes_range ? ", range" : ""});
      fits.push_back("oclkit_fit_" + own + "(::oclkit::detail::types<Passed_...>)");
      candidates.push_back(kernel->name);
      choices.push_back(own);
    }
    if (fits.empty()) return "";
    const std::string choice = "::oclkit::detail::best_fit({" + llvm::join(fits, ",\n      ") + "})";
    // Otherwise this one would also take a range, as its first argument.
    const bool gives_way = !takes_range && fits.size() != all.size();
    return fill("\ntemplate <class... Passed_$1>\nvoid $2(const ::oclkit::Target &device$3, Passed_ &&...arguments) {\n"
                "  constexpr int choice = $4;\n$5$6$7}\n",
                {gives_way ? ", ::std::enable_if_t<" + choice + " != ::oclkit::detail::no_fit, int> = 0" : "", stub,
                 takes_range ? ", const ::oclkit::Range &range" : "", choice,
                 assertion("choice != ::oclkit::detail::no_fit",
                           stub + ": the arguments fit none of " + llvm::join(candidates, "; ")),
                 assertion("choice != ::oclkit::detail::ambiguous_fit",
                           stub + ": the arguments fit several kernels equally well, so call one of " +
                               llvm::join(choices, ", ")),
                 calls});
  }

  std::string variable_stubs(const Export &variable, const std::string &own_name) {
    if (variable.type.holds_descriptors())
      return fill("\ninline void $1(const ::oclkit::Device &device, const ::oclkit::RawBuffer &buffer,\n"
                  "    const ::std::vector<::std::int64_t> &lower = {}) {\n  module().associate(device, $2, buffer, "
                  "lower);\n}\n",
                  {variable_stub_name("set_" + own_name), literal(variable.name)});
    const Type &item = innermost(variable.type);
    const bool is_array = variable.type.kind == TypeKind::array;
    const std::string count = std::to_string(element_count(variable.type));
    const std::string subject = variable_subject(variable);
    const auto checks = [&](const std::string &passed, bool converts) {
      const std::string host = meant_for(passed, variable.type);
      const std::string condition =
          converts ? "::oclkit::detail::is_value<" + host + ">(" + element_text(item) + ")"
                   : "::oclkit::detail::is_host_data<" + host + ">(" + element_text(item) + ", " + count + ")";
      const std::string record = "::oclkit::detail::RecordOf<" + host + ">";
      return assertion(condition + and_points_to(item, record), subject) + layout_check(item, record, condition);
    };
    std::string own = builtin_name(item);
    if (is_array && !own.empty()) own = "::oclkit::Values<" + own + ", " + count + ">";
    const std::string device = "(const ::oclkit::Device &device", name = literal(variable.name),
                      set = variable_stub_name("set_" + own_name), get = variable_stub_name("get_" + own_name);

    std::string text =
        "\ntemplate <class HostType_" + (is_array && !own.empty() ? " = " + own + "::array" : "") + "> void " + set +
        device + ", const HostType_ &value) {\n" + checks("const HostType_ &", !is_array) + "  module().set(device, " +
        name + ", value);\n}\n" + "\ntemplate <class HostType_> void " + get + device + ", HostType_ &value) {\n" +
        checks("HostType_ &", false) + "  module().get(device, " + name + ", value);\n}\n" +
        "\ntemplate <class HostType_ = " + (own.empty() ? "void" : own) + "> auto " + get + device + ") {\n";
    if (!own.empty()) return text + "  HostType_ value{};\n  " + get + "(device, value);\n  return value;\n}\n";
    return text + "  const auto check = [](auto &value) {\n  using Host = decltype(value);\n" + checks("Host", false) +
           "  };\n" + "  return ::oclkit::detail::fetch<HostType_, " + std::to_string(variable.type.size) +
           ">(module(), device, " + name + ", check);\n}\n";
  }

  const Module &module_;
  std::map<std::string, const Kernel *> kernels_; ///< null for a name that was made with an underscore
  std::set<std::string> shielded_;
  std::map<std::string, std::string> pointees_; ///< by a pointer's name; empty unless it always points to one number
  std::map<std::string, std::size_t> layout_numbers_; ///< by record_key
  std::map<std::string, const Type *> targets_;       ///< by a pointer's name; null if that means several types
  std::set<std::string> open_layouts_;                ///< the checks that are being written
  std::string declarations_, layouts_;
};

} // namespace

std::string cxx_header(const oclkit::format::Module &module) { return Writer(module).write(); }

} // namespace oclcc
