#include "modules/images.hpp"

#include "process/settings.hpp"

namespace oclkit::core {

const ImageKind *forced_image() {
  const std::string word = variable("OCLKIT_IMAGE");
  if (const ImageKind *kind = find_image_kind(word); kind || word.empty()) return kind;
  std::string names;
  for (const ImageKind *kind : image_kinds())
    names += (names.empty() ? "" : kind == image_kinds().back() ? " or " : ", ") + kind->name;
  throw Error("OCLKIT_IMAGE is '" + word + "', but must be " + names);
}

std::string ImageChooser::obstacle(const ImageKind &image) const {
  const ImageKind *forced = forced_image();
  if (module.plain_opencl) return image.name == source_image() ? "" : "it is OpenCL C";
  if (forced && forced != &image) return "OCLKIT_IMAGE is " + forced->name;
  if (std::string reason = image.obstacle(device); !reason.empty() || !image.is_machine_code()) return reason;
  return module.machine_code_problem();
}

std::string ImageChooser::obstacle(const format::Kernel &kernel, const ImageKind &image) const {
  if (std::string reason = obstacle(image); !reason.empty()) return reason;
  const format::Variant &variant = variant_on(device, kernel, image.name);
  if (!variant.lost.empty()) return variant.lost;
  if (variant.symbol.empty() && !image.is_machine_code()) return "its manifest is damaged";
  if (variant.symbol.empty() && needs_cl_kernel) return "this interface needs a cl_kernel";
  return image.unmet_need(device, module.manifest(), variant);
}

// The first image that runs all of the group's kernels, or else the most of them.
const ImageKind &ImageChooser::image_of_group(std::uint32_t group) const {
  const ImageKind *best = image_kinds().back();
  int most = -1;
  for (const ImageKind *image : image_kinds()) {
    if (!obstacle(*image).empty()) continue;
    int fitting = 0;
    for (const format::Kernel &kernel : module.manifest().kernels)
      if (kernel.group == group && obstacle(kernel, *image).empty()) fitting += 2;
    for (const format::Export &variable : module.manifest().exports)
      if (variable.group == group && variable.places.count(image->name)) fitting |= 1;
    if (fitting <= most) continue;
    best = image;
    most = fitting;
  }
  return *best;
}

template <class Obstacle>
const ImageKind &ImageChooser::first_fit(const std::string &subject, std::uint32_t group, Obstacle own) const {
  std::string reasons;
  for (const ImageKind *image : image_kinds()) {
    std::string reason = own(*image);
    if (reason.empty() && group != 0 && &image_of_group(group) != image)
      reason = "it shares variables with kernels that use the " + image_of_group(group).name + " image";
    if (reason.empty()) return *image;
    reasons += "\n  " + image->name + ": " + reason;
  }
  throw Error(subject + " has no image for " + device.name + ":" + reasons, CL_INVALID_BINARY);
}

const ImageKind &ImageChooser::choose(const format::Kernel &kernel) const {
  return first_fit("kernel '" + kernel.name + "'", kernel.group,
                   [&](const ImageKind &image) { return obstacle(kernel, image); });
}

const ImageKind &ImageChooser::choose(const format::Export &variable) const {
  return first_fit("variable '" + variable.name + "'", variable.group, [&](const ImageKind &image) {
    const std::string reason = obstacle(image);
    return reason.empty() && !variable.places.count(image.name) ? "the module was built without it" : reason;
  });
}

} // namespace oclkit::core
