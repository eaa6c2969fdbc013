#include "frontend/outline/outline.hpp"

#include "frontend/fortran/fortran.hpp"
#include "frontend/outline/device.hpp"

#include <llvm/Support/xxhash.h>

namespace oclcc::outline {

struct Source::Parts {
  Parts(const std::string &path, const Options &options, const Switches &switches)
      : options(options), flang(path, this->options),
        file(flang, switches.openacc, switches.openmp, sys::path::parent_path(path)) {}

  Options options;
  fortran::Flang flang;
  File file;
  std::optional<HostFile> host;
  std::optional<DeviceFile> device, lean_device;
};

Source::Source(const std::string &path, const Options &options, const Switches &switches)
    : parts_(std::make_unique<Parts>(path, options, switches)) {
  File &file = parts_->file;
  if (file.tree.errors.empty() && !file.has_regions(switches.stdpar) && !file.may_have_procedures()) return;
  const bool is_scanned = file.tree.errors.empty();
  if (is_scanned) file.analyse();
  if (!file.tree.is_parsed) {
    // The host's compiler has the last word on a file that needs no device.
    if (is_scanned && !file.has_regions(switches.stdpar)) return;
    const auto &[line, text] = file.tree.errors.front();
    fail(!is_scanned ? format::Location{options.inputs[0], line}
         : line == 0 ? format::Location{options.inputs[0]}
                     : file.lines[line - 1].location,
         "flang, which reads this file for the device, says: " + text);
  }
  const std::string identity = parts_->flang.absolute(options.inputs[0]) + '\0' + file.tree.text;
  parts_->host.emplace(file, switches.stdpar, xxh3_64bits(identity) >> 2);
  parts_->device.emplace(file, *parts_->host, true);
}

Source::~Source() = default;

std::optional<std::string> Source::host_text() const {
  return parts_->host && parts_->host->is_changed() ? std::optional(parts_->host->text()) : std::nullopt;
}

bool Source::is_fixed_form() const { return parts_->flang.is_fixed_form(); }

bool Source::compile_for_device(oclcc::Object &object) {
  if (!parts_->host) return false;
  const HostFile &host = *parts_->host;
  const auto compile = [&](DeviceFile &device) {
    if (!device.prune()) return host.kernels.empty() ? void() : device.errors.fail_if_any(), false;
    parts_->flang.write_modules();
    if (!device.has_code()) return false;
    const Scratch scratch;
    const std::string path = scratch.path(is_fixed_form() ? "device.f" : "device.f90");
    write_file(path, device.text());
    Options options = parts_->options;
    append_range(options.fortran_flags, std::array{"-ffixed-line-length-none", "-fopenmp-simd"});
    options.warnings = Warnings::hidden;
    fortran::compile_regions(object, path, options, [&](Module &module) { make_regions(module, host); });
    return true;
  };
  try {
    return compile(*parts_->device);
  } catch (const Failure &) {
    // flang may lack something that only a pure procedure for the host has.
    return compile(parts_->lean_device.emplace(parts_->file, *parts_->host, false));
  }
}

} // namespace oclcc::outline
