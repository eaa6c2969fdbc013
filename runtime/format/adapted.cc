#include "format/adapted.hpp"

#include <algorithm>

namespace oclkit::format {
namespace {

Parameter added_parameter(const std::string &name, Role role = Role::value) {
  Parameter parameter;
  parameter.name = name;
  parameter.role = role;
  parameter.type.kind = TypeKind::signed_;
  parameter.type.name = parameter.spelling = "long";
  parameter.type.size = parameter.type.align = sizeof(std::int64_t);
  return parameter;
}

unsigned indices_among(const std::vector<Parameter> &parameters) {
  return std::count_if(parameters.begin(), parameters.end(), [](const Parameter &p) { return p.role == Role::index; });
}

} // namespace

bool has_large_reduction(const std::vector<Parameter> &parameters) {
  return std::any_of(parameters.begin(), parameters.end(), [](const Parameter &p) { return p.is_large_reduction(); });
}

bool is_adapted(const std::vector<Parameter> &parameters) {
  return has_large_reduction(parameters) || indices_among(parameters) > grid_dimensions;
}

std::vector<Parameter> adapted_parameters(const std::vector<Parameter> &parameters) {
  if (!is_adapted(parameters)) return parameters;
  const bool has_phases = has_large_reduction(parameters);
  const unsigned indices = indices_among(parameters), unchanged = has_phases ? 0 : grid_dimensions - 1;
  std::vector<Parameter> adapted(parameters.begin(), parameters.begin() + unchanged);
  adapted.push_back(added_parameter(has_phases ? "worker" : "outer", Role::index));
  for (auto parameter = parameters.begin() + indices; parameter != parameters.end(); ++parameter) {
    adapted.push_back(*parameter);
    if (parameter->is_large_reduction()) adapted.back().role = Role::buffer;
  }
  for (Parameter &parameter : adapted) parameter.extents.clear();
  for (unsigned d = unchanged; d < indices; ++d)
    for (const char *part : {"_begin", "_extent"}) adapted.push_back(added_parameter(parameters[d].name + part));
  if (!has_phases) return adapted;
  for (const char *name : {"phase", "workers", "stretch"}) adapted.push_back(added_parameter(name));
  for (const Parameter &parameter : parameters) {
    if (!parameter.is_large_reduction()) continue;
    adapted.push_back(added_parameter(parameter.name + "_partials", Role::buffer));
    for (const char *part : {"_count", "_copies", "_kept"}) adapted.push_back(added_parameter(parameter.name + part));
  }
  return adapted;
}

} // namespace oclkit::format
