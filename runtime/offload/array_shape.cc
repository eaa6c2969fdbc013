#include "offload/array_shape.hpp"

#include <algorithm>

namespace oclkit::offload {

ArrayShape::ArrayShape(const HostDescriptor &descriptor, std::int64_t rank, std::int64_t element_size, bool is_pointer)
    : first(reinterpret_cast<std::uintptr_t>(descriptor.base)), element_size(element_size), rank(rank) {
  // A scalar's descriptor is its address alone, and one that is not allocated has no bounds.
  const std::int64_t unit =
      is_pointer && rank != 0 && first != 0 && descriptor.span > element_size ? descriptor.span : element_size;
  const auto *given = descriptor.dimensions;
  for (std::int64_t d = 0; d < rank; ++d)
    dimensions[d] = first == 0
                        ? Dimension{1, 0, 0}
                        : Dimension{given[d].lower, std::max<std::int64_t>(given[d].upper - given[d].lower + 1, 0),
                                    given[d].stride * unit};
}

std::int64_t ArrayShape::count() const {
  std::int64_t elements = first != 0;
  for (std::int64_t d = 0; d < rank; ++d) elements *= dimensions[d].extent;
  return elements;
}

std::uintptr_t ArrayShape::begin() const {
  std::uintptr_t lowest = first;
  for (std::int64_t d = 0; d < rank; ++d)
    lowest += std::min<std::int64_t>(dimensions[d].stride, 0) * std::max<std::int64_t>(dimensions[d].extent - 1, 0);
  return lowest;
}

std::size_t ArrayShape::bytes() const {
  std::int64_t reach = element_size;
  for (std::int64_t d = 0; d < rank; ++d) reach += std::abs(dimensions[d].stride) * (dimensions[d].extent - 1);
  return count() == 0 ? 0 : reach;
}

bool ArrayShape::is_contiguous() const {
  std::int64_t stride = element_size;
  for (std::int64_t d = 0; d < rank; stride *= dimensions[d++].extent)
    if (dimensions[d].extent > 1 && dimensions[d].stride != stride) return count() == 0;
  return true;
}

void ArrayShape::for_each_run(const std::function<void(std::uintptr_t, std::int64_t)> &visit) const {
  std::int64_t run = element_size, joined = 0;
  for (; joined < rank && (dimensions[joined].stride == run || dimensions[joined].extent == 1); ++joined)
    run *= dimensions[joined].extent;
  const std::int64_t runs = run == 0 ? 0 : count() * element_size / run;
  for (std::int64_t nth = 0; nth < runs; ++nth) {
    std::uintptr_t start = first;
    for (std::int64_t d = joined, rest = nth; d < rank; rest /= dimensions[d++].extent)
      start += rest % dimensions[d].extent * dimensions[d].stride;
    visit(start, run);
  }
}

} // namespace oclkit::offload
