#include "modules/host_copies.hpp"

#include "devices/handle.hpp"

#include <algorithm>
#include <cstring>

namespace oclkit::core {
namespace {

bool has_changed(const HostCopy &copy, std::size_t length) {
  if (!copy.initial.empty()) return std::memcmp(copy.address, copy.initial.data(), length) != 0;
  return copy.address[0] != 0 || std::memcmp(copy.address, copy.address + 1, length - 1) != 0;
}

} // namespace

void HostCopies::check_launch(const format::Kernel &kernel) {
  const std::vector<format::HostVariable> &variables = module_.manifest().host_variables;
  const std::lock_guard lock(mutex_);
  const auto is_set = [&](std::uint32_t i) { return is_set_[i]; };
  if (copies_.empty() && !std::all_of(kernel.reads.begin(), kernel.reads.end(), is_set)) {
    copies_ = find_host_copies(variables, module_.host_variables());
    for (const std::vector<HostCopy> &found : copies_)
      for (const HostCopy &copy : found) libraries_.push_back(std::make_unique<SharedObject>(copy.address));
  }
  for (const std::uint32_t i : kernel.reads) {
    const format::HostVariable &variable = variables[i];
    if (!is_set_[i] && variable.has_descriptors)
      throw Error(kernel.name + " reads " + variable.text() + " (" + variable.source +
                      "), but nothing has given the device's copy its data: " + variable.remedy() +
                      " before the launch",
                  CL_INVALID_OPERATION);
    if (is_set_[i] || copies_[i].empty()) continue;
    if (variable.starts_unknown)
      throw Error(kernel.name + " reads " + variable.text() + " (" + variable.source +
                      "), which the host may have changed: a device has its own copy, and the initialiser is not "
                      "constant, so the two cannot be compared. Make it const if it never changes, or else " +
                      variable.remedy() + " before the launch",
                  CL_INVALID_OPERATION);
    if (std::all_of(copies_[i].begin(), copies_[i].end(),
                    [&](const HostCopy &copy) { return has_changed(copy, variable.length); }))
      throw Error(kernel.name + " reads " + variable.text() + " (" + variable.source +
                      "), which the host has changed. A device has its own copy, and nothing has set that: " +
                      variable.remedy() + " before the launch",
                  CL_INVALID_OPERATION);
  }
  for (const std::uint32_t i : kernel.sets) is_set_[i] = true;
}

void HostCopies::note_setter(const format::Export &variable) {
  const std::lock_guard lock(mutex_);
  const std::vector<format::HostVariable> &variables = module_.manifest().host_variables;
  for (std::size_t i = 0; i < variables.size(); ++i)
    if (variables[i].exported && variables[i].name == variable.name) is_set_[i] = true;
}

} // namespace oclkit::core
