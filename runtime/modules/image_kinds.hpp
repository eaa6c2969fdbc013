// The kinds of image that this runtime can run. A module's other images are skipped.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"
#include "modules/loaded_module.hpp"
#include "programs/source.hpp"

namespace oclkit::core {

/// Knows which devices can run one kind of image, and how a driver gets its programs.
class ImageKind {
public:
  virtual ~ImageKind() = default;

  /// Why the device can never run such an image; empty if it can.
  virtual std::string obstacle(const DeviceInfo &device) const = 0;
  /// Why such a device cannot run this variant of a kernel; empty if it can.
  virtual std::string unmet_need(const DeviceInfo &device, const format::Module &module,
                                 const format::Variant &variant) const = 0;
  /// Why it suits a device, for oclinfo.
  virtual std::string summary(const DeviceInfo &device) const = 0;
  /// Builds the program at position `slot` of the manifest. Unless a kind overrides this, that is OpenCL C.
  virtual Handle<cl_program> build(cl_context context, const DeviceInfo &device, const LoadedModule &module,
                                   std::uint32_t slot) const;
  /// Whether its entries and variables are in the module's machine code, and not in a driver's program.
  virtual bool is_machine_code() const { return false; }

  std::string name; ///< as in a manifest, and in OCLKIT_IMAGE

protected:
  /// What to add to the options of a program that is OpenCL C.
  virtual std::string options(const DeviceInfo &, const format::Module &, std::uint32_t /*slot*/) const { return {}; }
  /// What to put before its text, on the first line.
  virtual std::string preamble(const DeviceInfo &) const { return {}; }
};

/// In the order of preference: machine code first, and OpenCL C last.
const std::vector<const ImageKind *> &image_kinds();

/// Null for a name that this runtime does not know.
const ImageKind *find_image_kind(std::string_view name);

/// The name of the image that is OpenCL C, which any device can run.
const std::string &source_image();

/// A kernel's variant in an image, in the branch that suits the device's extensions.
const format::Variant &variant_on(const DeviceInfo &device, const format::Kernel &kernel, std::string_view image);

// Each is defined in the file of its name.
ImageKind *machine_code_image();
ImageKind *ptx_image();
ImageKind *opencl_c_image();

} // namespace oclkit::core
