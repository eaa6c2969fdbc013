#include "targets/common/file_programs.hpp"

#include "frontend/opencl/outline.hpp"
#include "link/prototypes.hpp"

namespace oclcc {
namespace {

/// The host's calls were made for one signature, so a branch with another cannot run.
std::string problem_in_branch(const format::Function &kernel, const format::Function *own) {
  const std::string start = kernel.location.text(true) + ": " + in_quotes(kernel.name);
  if (!own) return start + " is not in the branch that this device's extensions select";
  const auto same_kind = [](const format::Parameter &a, const format::Parameter &b) {
    return a.role == b.role && a.type.kind == b.type.kind && (a.read_only == b.read_only || !a.is_pointer());
  };
  if (disagreement(kernel, *own, false).empty() && kernel.required_group == own->required_group &&
      std::equal(kernel.parameters.begin(), kernel.parameters.end(), own->parameters.begin(), same_kind))
    return "";
  return start + " has other parameters or another work-group size in the branch that this device's extensions "
                 "select; make them the same, or build a module for such devices with -D or -U, as in -Ucl_khr_fp64";
}

/// Its position among the kernel's footprints, or -1 if it is empty.
std::int32_t place_footprint(format::Kernel &kernel, const format::Footprint &footprint) {
  if (footprint.accesses.empty()) return -1;
  if (!is_contained(kernel.footprints, footprint)) kernel.footprints.push_back(footprint);
  return static_cast<std::int32_t>(find(kernel.footprints, footprint) - kernel.footprints.begin());
}

/// The programs of one reading. Kernels share one unless they need other options, or may exceed a device's limits.
class ReadingPrograms {
public:
  ReadingPrograms(Link &link, const Reading &reading, Bridge &bridge)
      : link_(link), wrappers_(*link.wrappers), reading_(reading), bridge_(bridge),
        files_(make_second_range(reading.files)) {}

  std::vector<format::Variant> add(ArrayRef<size_t> kernels) {
    const std::string problem = reading_.problem.empty() ? join_files() : reading_.problem;
    std::vector<format::Variant> variants(kernels.size());
    std::map<Key, std::vector<format::Variant *>> groups;
    for (auto [kernel, variant] : zip(kernels, variants)) {
      const format::Function &function = *link_.kernels[kernel].symbol;
      variant.image = bridge_.image;
      variant.lost = !problem.empty() ? problem : problem_in_branch(function, kernel_in(*files_.back(), function.name));
      if (variant.lost.empty()) groups[describe(kernel, variant)].push_back(&variant);
    }
    const bool is_split = any_of(variants, format::may_exceed_limits) || has_many_tables();
    for (const auto &[key, members] : groups) add_program(std::get<0>(key), members, is_split);
    return variants;
  }

private:
  /// The options; the name of a kernel that must be alone; and the tables, if the program has too many for all.
  using Key = std::tuple<std::string, std::string, std::set<size_t>>;

  std::string join_files() {
    for (const Shim &shim : wrappers_.shims())
      if (is_contained(files_, shim.caller)) shims_.push_back(&shim);
    program_.image = bridge_.image;
    text_ = bridge_.start(program_, shims_);
    if (any_of(shims_, [&](const Shim *shim) { return bridge_.can_stop(*shim); })) text_ += stop_support;
    text_ += join_opencl(reading_, wrappers_, bridge_);
    outline_ = outline_of(text_, program_options(files_, {}, true), link_.options);
    for (const Outline::Part &part : outline_.parts) table_size_ = SaturatingAdd(table_size_, part.constant_size);
    return outline_.problem;
  }

  bool has_many_tables() const { return table_size_ > format::safe_memory_size; }

  Key describe(size_t kernel, format::Variant &variant) {
    const auto [function, object] = link_.kernels[kernel];
    const Wrappers::Reached reached = wrappers_.reach(reading_, *object, function->name);
    variant.symbol = function->name;
    const format::Function &own = *kernel_in(*files_.back(), function->name);
    variant.footprint = place_footprint(link_.manifest.kernels[kernel], own.footprint);
    bridge_.describe(variant, kernel, reached.shims.getArrayRef(), shims_, files_);

    const size_t root = outline_.kernels.lookup(function->name);
    // Its ids would reach the kernels that call it.
    variant.order_free = own.order_free && none_of(outline_.parts, [&](const Outline::Part &part) {
                           return is_contained(part.uses, root);
                         });
    if (outline_.parts[root].takes_caller) variant.hidden.push_back(format::Hidden::caller);
    variant.parameter_size = outline_.parts[root].parameter_size + 8 * outline_.parts[root].takes_caller;
    variant.private_size = outline_.private_size(root);
    std::set<size_t> tables;
    for (const size_t position : outline_.reach(root)) {
      const Outline::Part &part = outline_.parts[position];
      variant.local_size = SaturatingAdd(variant.local_size, part.local_size);
      variant.constant_size = SaturatingAdd(variant.constant_size, part.constant_size);
      if (part.constant_size != 0 && has_many_tables()) tables.insert(position);
    }
    return {program_options(files_, reached.files.getArrayRef(), bridge_.is_strict(reached.shims.getArrayRef())),
            format::may_exceed_limits(variant) ? function->name : "", tables};
  }

  void add_program(const std::string &options, ArrayRef<format::Variant *> members, bool is_split) {
    std::vector<size_t> roots;
    for (format::Variant *variant : members) {
      variant->slot = link_.manifest.programs.size();
      roots.push_back(outline_.kernels.lookup(variant->symbol));
    }
    if (!program_.init_symbol.empty()) roots.push_back(outline_.kernels.lookup(program_.init_symbol));
    std::vector<Edit> edits;
    const SetVector<size_t> used = outline_.reach(roots);
    for (const auto &[position, part] : enumerate(outline_.parts))
      if (is_split && part.removal && (part.removal->length == 0 || !used.contains(position)))
        edits.push_back(*part.removal);
    append_range(edits, outline_.stops);
    format::Program &program = link_.manifest.programs.emplace_back(program_);
    program.options = options;
    program.blob = link_.add_blob(edited(text_, std::move(edits)));
  }

  Link &link_;
  const Wrappers &wrappers_;
  const Reading &reading_;
  Bridge &bridge_;
  const SmallVector<const format::Unit *> files_;
  SmallVector<const Shim *> shims_;
  format::Program program_;
  std::string text_;
  Outline outline_;
  std::uint64_t table_size_ = 0;
};

} // namespace

void add_file_programs(Link &link, ArrayRef<size_t> kernels, Bridge &bridge) {
  const std::vector<Reading> &readings = link.wrappers->readings_of(*link.kernels[kernels[0]].object);
  std::map<std::pair<SmallVector<const format::Unit *>, std::string>, std::vector<format::Variant>> known;
  std::vector<format::Variant> described(kernels.size());
  for (const Reading &reading : readings) {
    std::vector<format::Variant> &variants =
        known[{SmallVector<const format::Unit *>(make_second_range(reading.files)), reading.problem}];
    if (variants.empty()) variants = ReadingPrograms(link, reading, bridge).add(kernels);
    for (auto [kernel, variant, best] : zip(kernels, variants, described)) {
      if (readings.size() > 1) link.manifest.kernels[kernel].branches.emplace_back(variant).when = reading.extensions;
      if (best.symbol.empty() || (reading.is_main && variant.lost.empty())) best = variant;
    }
  }
  for (auto [kernel, variant] : zip(kernels, described))
    if (variant.lost.empty())
      link.variant(kernel, bridge.image) = variant;
    else
      link.lose(kernel, bridge.image, variant.lost);
}

MapVector<const Object *, std::vector<size_t>> kernels_by_file(Link &link, const format::Image &image) {
  MapVector<const Object *, std::vector<size_t>> files;
  for (const auto &[position, entry] : enumerate(link.kernels))
    if (entry.object->is_opencl() && link.variant(position, image).lost.empty())
      files[entry.object].push_back(position);
  return files;
}

} // namespace oclcc
