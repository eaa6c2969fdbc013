#include "format/unit.hpp"

#include "format/footprint_json.hpp"

namespace oclkit::format {

OCLKIT_JSON_ENUM(Linkage, "undefined", "system", "strong", "weak", "internal")
OCLKIT_JSON_ENUM(Site::Kind, "parameters", "arguments", "inline")
OCLKIT_JSON_STRUCT(Function, name, location, linkage, spelling, result, parameters, prototyped, variadic, kernel, thunk,
                   same_on_devices, strided_access, calls, required_group, head, result_spelling, footprint, order_free,
                   source_name, problem)
OCLKIT_JSON_STRUCT(Variable, name, location, linkage, spelling, type, constant, exported, same_on_devices, pointees,
                   source_name, problem)
OCLKIT_JSON_STRUCT(Declaration, begin, end, private_names, hash)
OCLKIT_JSON_STRUCT(Site, kind, function, offset, length, empty)
OCLKIT_JSON_STRUCT(Branch, extensions, reading, problem)
OCLKIT_JSON_STRUCT(Limits, stack, heap, output)
OCLKIT_JSON_STRUCT(Unit, source, producer, machine, language, level, debug, contracts, fast_math, sanitized,
                   checks_bounds, cpu_features, limits, functions, variables, host_ir, neutral_ir, text, neutral_error,
                   neutral_error_location, options, declarations, sites, uses_double, branches, readings)

namespace {

void check_unit(const Unit &unit, const Record &record) {
  for (const std::int32_t blob : {unit.host_ir, unit.neutral_ir, unit.text})
    require(blob >= -1 && blob < static_cast<std::int64_t>(record.blobs.size()), "a unit's code is missing");
  require((unit.text >= 0) == (unit.language == Language::opencl), "a unit's text does not fit its language");
  const std::size_t size = unit.text < 0 ? 0 : record.blobs[unit.text].size();
  for (const Declaration &declaration : unit.declarations)
    require(declaration.begin <= declaration.end && declaration.end <= size, "a declaration is outside the text");
  for (const Site &site : unit.sites)
    require(site.offset <= size && site.length <= size - site.offset, "a call is outside the text");
  for (const Function &function : unit.functions) check_footprint(function.footprint, function.parameters);
  for (const Branch &branch : unit.branches) require(branch.reading < unit.readings.size(), "a branch is missing");
  require(unit.branches.empty() || unit.branches.back().extensions.empty(), "a branch is missing");
  for (const Unit &reading : unit.readings) {
    require(reading.text >= 0, "a branch has no text");
    check_unit(reading, record);
  }
}

} // namespace

std::string write_unit(const Unit &unit, const std::vector<std::string> &blobs) {
  return write_manifest(RecordKind::unit, unit, blobs);
}

Unit read_unit(const Record &record) {
  require(record.kind == RecordKind::unit, "the record is not a unit");
  auto unit = read_manifest<Unit>(record);
  check_unit(unit, record);
  return unit;
}

} // namespace oclkit::format
