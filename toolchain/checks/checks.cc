#include "checks/checks.hpp"

#include "checks/host_variables.hpp"
#include "format/adapted.hpp"
#include "frontend/directives/directives.hpp"
#include "link/join.hpp"

namespace oclcc {
namespace {

/// The host's IR has the host's layouts, and code that no device can compile.
Side side_to_check(const Link &link) {
  const auto suits_host = [](const Object &object) { return object.is_opencl() || object.ir(Side::host) >= 0; };
  return all_of(link.objects, suits_host) ? Side::host : Side::neutral;
}

/// Nothing is known of loops and calls, but they are rarely short.
std::uint64_t guess_cost(Function &item) {
  const bool calls = any_of(all_of_kind<CallInst>(item), [](CallInst *call) { return !isa<IntrinsicInst>(call); });
  return std::uint64_t{item.getInstructionCount()} * (has_loops(item) ? 100 : calls ? 10 : 1);
}

} // namespace

void check_kernels(Link &link) {
  // `--run` has one index, and no host.
  if (link.options.action == Action::run) return;
  LLVMContext context;
  const auto module = join_objects(link, side_to_check(link), context);
  const std::vector<Function *> items = checks::make_roots(link, *module);
  Errors errors, lost_directives;
  for (const auto &[item, kernel] : zip(items, link.manifest.kernels))
    if (kernel.language != format::Language::opencl) directives::find_lost(Reach(item), kernel, lost_directives);
  checks::HostVariables variables(link, *module, items);
  const auto needs_flattening = [&](const format::Kernel &kernel) {
    return !variables.empty() || kernel.index_count() != 0 ||
           any_of(kernel.parameters, std::mem_fn(&format::Parameter::is_reduction));
  };
  SmallVector<Function *> wanted;
  for (const auto &[item, kernel] : zip(items, link.manifest.kernels))
    if (needs_flattening(kernel)) wanted.push_back(item);
  if (wanted.empty()) return;
  checks::flatten(link, *module, wanted);
  if (!variables.empty()) {
    variables.describe_kernels(items);
    variables.fold_settings();
    variables.refuse_unfilled_tables(items, errors);
  }
  for (const auto &[item, kernel] : zip(items, link.manifest.kernels)) {
    if (!needs_flattening(kernel) || kernel.language == format::Language::opencl) continue;
    // A region keeps a private copy of what it reduces, so only what this learns of the updates matters there.
    Errors ignored;
    checks::check_partials(*item, kernel, link.options.is_for_regions ? ignored : errors);
    if (format::has_large_reduction(kernel.parameters)) kernel.index_cost = guess_cost(*item);
  }
  if (!link.options.is_for_regions) checks::check_races(items, link.manifest.kernels, errors);
  // A race may be only the symptom of such a directive. With no race, the back ends report it, among other errors.
  if (!errors.empty()) lost_directives.fail_if_any();
  errors.fail_if_any();
}

} // namespace oclcc
