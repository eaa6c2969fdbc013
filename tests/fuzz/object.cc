// The object reader. The first byte says what the rest is:
//   m, u  the manifest of a module or unit, then its blobs, with a NUL before each
//   p     the payload of a module record
//   else  a whole file
#include "format/element.hpp"
#include "format/unit.hpp"
#include "modules/loaded_module.hpp"
#include "target.hpp"

#include <oclkit/error.hpp>

namespace {

using namespace oclkit::format;

void use(const std::vector<Parameter> &parameters) {
  for (const Parameter &parameter : parameters) {
    as_element(innermost(parameter.type));
    as_element(parameter.type);
    for (const Extent &extent : parameter.extents)
      for (const std::int64_t value : {INT64_MIN, std::int64_t{-1}, std::int64_t{0}, std::int64_t{7}, INT64_MAX})
        evaluate(extent, std::vector<std::int64_t>(parameters.size(), value));
  }
}

void try_module(const Record &record) {
  const Module module = read_module(record);
  for (const Kernel &kernel : module.kernels) {
    use(kernel.parameters);
    for (const Variant &variant : kernel.variants) {
      if (variant.lost.empty() && !variant.symbol.empty()) PROPERTY(variant.slot < module.programs.size());
    }
  }
  for (const Program &program : module.programs) {
    PROPERTY(program.blob < record.blobs.size());
    for (const Cubin &cubin : program.cubins) PROPERTY(cubin.blob < record.blobs.size());
  }
  for (const State &state : module.states) PROPERTY(record.blobs.at(state.blob).size() <= state.size);
  const std::vector<std::string> blobs(record.blobs.begin(), record.blobs.end());
  const std::string written = write_module(module, blobs);
  PROPERTY(write_module(read_module(read_record(written)), blobs) == written);
}

void try_unit(const Record &record) {
  const Unit unit = read_unit(record);
  for (const Function &function : unit.functions) use(function.parameters);
  const std::string_view text = unit.text < 0 ? "" : record.blobs.at(unit.text);
  for (const Site &site : unit.sites) PROPERTY(text.substr(site.offset, site.length).size() == site.length);
  for (const Declaration &declaration : unit.declarations) PROPERTY(declaration.end <= text.size());
  const std::vector<std::string> blobs(record.blobs.begin(), record.blobs.end());
  const std::string written = write_unit(unit, blobs);
  PROPERTY(write_unit(read_unit(read_record(written)), blobs) == written);
}

std::string file_from(char form, std::string_view rest) {
  if (form == 'p') return with_header(RecordKind::module, rest);
  if (form != 'm' && form != 'u') return std::string(rest);
  const auto parts = pieces(rest);
  return write_record(form == 'm' ? RecordKind::module : RecordKind::unit, parts[0], {parts.begin() + 1, parts.end()});
}

} // namespace

bool try_input(std::string_view input) {
  if (input.empty()) return false;
  const std::string file = file_from(input[0], input.substr(1));
  try {
    oclkit::core::LoadedModule::from_file(file, "input");
  } catch (const oclkit::Error &error) {
    PROPERTY(std::string_view(error.what()).substr(0, 7) == "input: ");
  }
  try {
    const std::vector<Record> records = find_records(file);
    for (const Record &record : records) {
      if (record.kind == RecordKind::module) try_module(record);
      if (record.kind == RecordKind::unit) try_unit(record);
    }
    return !records.empty();
  } catch (const FormatError &) {
    return false;
  }
}
