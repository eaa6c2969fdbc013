#include "stubs/common.hpp"

#include "format/element.hpp"

#include <cstring>
#include <set>

namespace oclcc::stubs {

using namespace oclkit::format;

std::string fill(std::string_view text, const std::vector<std::string> &values) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '$')
      result += values.at(text.at(++i) - '1');
    else
      result += text[i];
  }
  return result;
}

std::string literal(const std::string &text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') quoted += '\\';
    quoted += c == '\n' || c == '\r' ? ' ' : c;
  }
  return quoted + '"';
}

std::string flat_name(const std::string &name) {
  constexpr const char *signs = ":<>(), *&-[]";
  if (name.find_first_of(signs) == std::string::npos) return name;
  std::string flat;
  for (const char c : name)
    if (!std::strchr(signs, c) && c != '\'')
      flat += c;
    else
      flat += std::string(flat.empty() || flat.back() == '_' ? "" : "_") + (c == '-' ? "minus" : "");
  return flat.substr(0, flat.find_last_not_of('_') + 1);
}

std::vector<std::string> flat_kernel_names(const Module &module) {
  std::set<std::string> taken;
  for (const Kernel &kernel : module.kernels) taken.insert(kernel.name);
  std::vector<std::string> names;
  for (const Kernel &kernel : module.kernels) {
    std::string &name = names.emplace_back(flat_name(kernel.name));
    while (name != kernel.name && !taken.insert(name).second) name += '_';
  }
  return names;
}

std::vector<std::string> name_parts(const std::string &name) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : name) {
    depth += c == '<' || c == '(';
    if (depth == 0 && c != ':') parts.back() += c;
    if (depth == 0 && c == ':' && !parts.back().empty()) parts.emplace_back();
    depth -= c == '>' || c == ')';
  }
  return parts;
}

bool has_range(const Kernel &kernel) { return kernel.index_count() != 0 || kernel.language == Language::opencl; }

std::vector<const Parameter *> passed_parameters(const Kernel &kernel) {
  std::vector<const Parameter *> passed;
  for (const Parameter &parameter : kernel.parameters)
    if (parameter.role != Role::index) passed.push_back(&parameter);
  passed.resize(passed.size() - shape_count(kernel.parameters));
  return passed;
}

std::string argument_subject(const Kernel &kernel, std::size_t number, const Parameter &parameter) {
  return fill("$1: argument $2 '$3' is '$4'",
              {kernel.name, std::to_string(number), parameter.name, parameter.spelling});
}

std::string variable_subject(const Export &variable) {
  return fill("variable '$1' is '$2'", {variable.name, type_name(variable.type)});
}

std::string declare_module(const Module &module, const std::string &storage) {
  return fill(R"(#ifdef oclkit_module_$1
#error "this file already has the stubs of another module named '$1'; use them in separate files, or rename a module"
#endif

/* For launches by name. The suffix tells it from other libraries' modules of this name. */
$3 const struct oclkit_module $2;
#define oclkit_module_$1 $2
)",
              {module.name, module.unique_symbol(), storage});
}

std::string record_key(const Type &record) {
  return fill("$1 $2 $3", {record.name, std::to_string(record.size), record.members.id()});
}

} // namespace oclcc::stubs
