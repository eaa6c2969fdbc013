// oclcc --inspect
#include "driver/commands.hpp"
#include "link/names.hpp"
#include "support/system.hpp"

namespace oclcc {
namespace {

using format::Role;

class Printer {
public:
  void print(const format::Record &record) {
    if (record.kind == format::RecordKind::module) print_module(format::read_module(record), record);
    if (record.kind == format::RecordKind::unit) print_unit(format::read_unit(record));
  }

private:
  void print_signature(const std::string &name, const std::vector<format::Parameter> &parameters,
                       const format::Location &location) {
    static const std::map<Role, const char *> marks{
        {Role::sum, "OCL_SUM "},  {Role::min, "OCL_MIN "}, {Role::max, "OCL_MAX "},  {Role::product, "OCL_PRODUCT "},
        {Role::and_, "OCL_AND "}, {Role::or_, "OCL_OR "},  {Role::xor_, "OCL_XOR "}, {Role::eqv, "reduce(.eqv.) "}};
    out_ << "  kernel " << StringRef(name).split('(').first << "(";
    interleaveComma(ArrayRef(parameters).drop_back(format::shape_count(parameters)), out_,
                    [&](const format::Parameter &parameter) {
                      const size_t bounds = std::min(parameter.spelling.find('['), parameter.spelling.size());
                      const StringRef type = StringRef(parameter.spelling).take_front(bounds);
                      if (parameter.role == Role::custom) out_ << "OCL_REDUCE(" << parameter.operation << ") ";
                      out_ << (marks.count(parameter.role) != 0 ? marks.at(parameter.role) : "") << type
                           << (type.ends_with("*") || type.ends_with("&") ? "" : " ") << parameter.name
                           << parameter.spelling.substr(bounds);
                      note_records(parameter.type);
                    });
    out_ << ")  " << location.text() << "\n";
  }

  void note_records(const format::Type &type) {
    if (type.is_record()) records_.insert({type.name, &type});
    for (const format::Type &element : type.element) note_records(element);
    if (!noted_.insert(type.members.id()).second) return;
    for (const format::Member &member : type.members) note_records(member.type);
  }

  void print_records() {
    for (const auto &[name, type] : records_.takeVector()) {
      out_ << "  type " << name << ": " << type->size << " bytes, aligned to " << type->align << "\n";
      for (const format::Member &member : type->members) {
        out_ << "    at " << member.offset / 8 << ": " << member.type.name << " " << member.name;
        if (member.bit_width != 0) out_ << " : " << member.bit_width << " from bit " << member.offset % 8;
        out_ << "\n";
      }
    }
  }

  void print_rules(bool contracts, bool fast_math) {
    out_ << "  floating point: "
         << (fast_math   ? "-ffast-math"
             : contracts ? "fused multiply-add allowed (-ffp-contract)"
                         : "strict")
         << "\n";
  }

  void print_unit(const format::Unit &unit) {
    out_ << "object " << unit.source << ", made by " << unit.producer << "\n  code:";
    if (unit.host_ir >= 0) out_ << " " << unit.machine;
    if (unit.neutral_ir >= 0) out_ << " neutral";
    out_ << (unit.text >= 0 ? " OpenCL C\n" : "\n");
    if (!unit.neutral_error.empty())
      out_ << "  for the host alone: " << unit.neutral_error_location.text() << ": " << unit.neutral_error << "\n";
    if (unit.text < 0) print_rules(unit.contracts, unit.fast_math);
    const auto print_symbol = [&](const auto &symbol, const char *kind) {
      out_ << (format::is_definition(symbol.linkage) ? "  defines " : "  needs ") << kind << written_name(symbol)
           << ": " << symbol.spelling << "\n";
    };
    for (const format::Function &function : unit.functions) {
      if (function.kernel)
        print_signature(written_name(function), function.parameters, function.location);
      else
        print_symbol(function, "function ");
    }
    for (const format::Variable &variable : unit.variables)
      print_symbol(variable, variable.exported ? "export " : "variable ");
    print_records();
  }

  void print_variants(const format::Module &module, const format::Kernel &kernel, const format::Record &record) {
    for (const format::Variant &variant : kernel.variants) {
      const auto branches =
          make_filter_range(kernel.branches, [&](const format::Variant &one) { return one.image == variant.image; });
      if (branches.empty()) print_variant(module, variant, "", record);
      for (const format::Variant &branch : branches)
        print_variant(module, branch, branch.when.empty() ? ", otherwise" : ", with " + join(branch.when, " and "),
                      record);
    }
  }

  void print_variant(const format::Module &module, const format::Variant &variant, const std::string &condition,
                     const format::Record &record) {
    out_ << "    " << variant.image << condition << ": ";
    if (!variant.lost.empty()) {
      out_ << "no; " << join(split(variant.lost, '\n'), "\n    ") << "\n";
      return;
    }
    const auto target = find_if(targets_, [&](const auto &one) { return one->kind.name == variant.image; });
    out_ << (target == targets_.end() ? "an image that this oclcc does not know"
                                      : (*target)->describe(variant, module, record));
    if (!variant.needs.empty()) out_ << "; needs " << join(variant.needs, ", ");
    out_ << "\n";
  }

  void print_module(const format::Module &module, const format::Record &record) {
    out_ << "module " << module.name << ", made by " << module.producer << "\n";
    print_rules(module.contracts, module.fast_math);
    for (const format::Kernel &kernel : module.kernels) {
      print_signature(kernel.name, kernel.parameters, kernel.location);
      print_variants(module, kernel, record);
    }
    for (const format::Export &variable : module.exports) {
      out_ << "  export " << variable.name << ": " << variable.type.name << "  " << variable.location.text() << "\n";
      note_records(variable.type);
    }
    print_records();
  }

  const Targets targets_ = make_targets();
  raw_ostream &out_ = outs();
  MapVector<StringRef, const format::Type *> records_;
  StringSet<> noted_;
};

} // namespace

int inspect_command(const CommandLine &options) {
  for (const std::string &path : options.inputs) try {
      const std::string bytes = read_file(path);
      format::check_seal(bytes);
      std::vector<format::Record> records = format::find_records(bytes);
      if (records.empty()) fail(in_quotes(path) + " holds no device code: it is damaged, or oclcc did not make it");
      std::stable_partition(records.begin(), records.end(),
                            [](const format::Record &record) { return record.kind == format::RecordKind::module; });
      outs() << path << ": format version " << records.front().version << "\n";
      for (const format::Record &record : records) Printer().print(record);
    } catch (const format::FormatError &error) {
      fail("cannot read " + in_quotes(path) + ": " + error.what());
    }
  return 0;
}

} // namespace oclcc
