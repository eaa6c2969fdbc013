// Which image of a kernel a device gets.
#pragma once

#include "devices/devices.hpp"
#include "modules/loaded_module.hpp"

namespace oclkit::core {

/// OCLKIT_IMAGE. Throws if it names none.
std::optional<format::Image> forced_image();

/// Why `device` can never run `image`; empty if it can.
std::string image_obstacle(const DeviceInfo &device, format::Image image);

/// The best of enum oclkit_native_level that this processor has.
unsigned processor_level();

/// The major version of NVIDIA's driver; 0 if it cannot be read.
unsigned nvidia_driver(const DeviceInfo &device);

/// A kernel's variant in an image, in the branch that suits the device's extensions.
const format::Variant &variant_on(const DeviceInfo &device, const format::Kernel &kernel, format::Image image);

struct ImageChooser {
  const LoadedModule &module;
  const DeviceInfo &device;
  bool needs_cl_kernel; ///< which an entry in machine code cannot give

  /// Both throw an Error with each image's reason if none fits.
  format::Image choose(const format::Kernel &kernel) const;
  format::Image choose(const format::Export &variable) const;

private:
  std::string obstacle(format::Image image) const;
  std::string obstacle(const format::Kernel &kernel, format::Image image) const;
  format::Image image_of_group(std::uint32_t group) const;
  template <class Obstacle>
  format::Image first_fit(const std::string &subject, std::uint32_t group, Obstacle own) const;
};

} // namespace oclkit::core
