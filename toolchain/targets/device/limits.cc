// What a kernel from C or Fortran takes of a device's limits.
#include "link/reach.hpp"
#include "targets/device/device.hpp"

namespace oclcc::device {

void describe_sizes(format::Variant &variant, ArrayRef<Function *> roots) {
  const DataLayout &layout = roots[0]->getDataLayout();
  for (const Argument &parameter : roots[0]->args()) {
    Type *type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    const Align align =
        parameter.hasByValAttr() ? parameter.getParamAlign().valueOrOne() : layout.getABITypeAlign(type);
    variant.parameter_size = alignTo(variant.parameter_size, align) + layout.getTypeAllocSize(type);
  }
  variant.private_size = private_size(roots);
  const Reach reach(roots.front());
  for (const GlobalValue *value : reach.values())
    if (value->getAddressSpace() == local_space) variant.local_size += layout.getTypeAllocSize(value->getValueType());
}

void lose_what_ptx_cannot_hold(Link &link, const Code &code) {
  for (size_t kernel = 0; kernel < link.kernels.size(); ++kernel) {
    std::string &lost = link.variant(kernel, format::Image("nvidia")).lost;
    if (!lost.empty()) continue;
    format::Variant sizes;
    describe_sizes(sizes, code.roots_in(*code.module, kernel));
    const auto check = [&](std::uint64_t size, std::uint64_t limit, const char *what) {
      if (size > limit)
        lost = ("it takes " + Twine(size) + " bytes of " + what + ", and NVIDIA's limit is " + Twine(limit)).str();
    };
    check(sizes.parameter_size, format::max_nvidia_parameters, "parameters");
    check(sizes.private_size, format::max_nvidia_private, "private memory");
  }
}

} // namespace oclcc::device
