// Which image of a kernel a device gets.
#pragma once

#include "modules/image_kinds.hpp"

namespace oclkit::core {

/// The kind that OCLKIT_IMAGE names; null if it is not set. Throws if it names none.
const ImageKind *forced_image();

struct ImageChooser {
  const LoadedModule &module;
  const DeviceInfo &device;
  bool needs_cl_kernel; ///< which an entry in machine code cannot give

  /// Both throw an Error with each image's reason if none fits.
  const ImageKind &choose(const format::Kernel &kernel) const;
  const ImageKind &choose(const format::Export &variable) const;

private:
  std::string obstacle(const ImageKind &image) const;
  std::string obstacle(const format::Kernel &kernel, const ImageKind &image) const;
  const ImageKind &image_of_group(std::uint32_t group) const;
  template <class Obstacle>
  const ImageKind &first_fit(const std::string &subject, std::uint32_t group, Obstacle own) const;
};

} // namespace oclkit::core
