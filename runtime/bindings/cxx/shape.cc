// A buffer's shape and sections.
#include <oclkit/error.hpp>
#include <oclkit/raw_buffer.hpp>

namespace oclkit {

Shape RawBuffer::shape() const { return shape_ ? *shape_ : Shape{{{static_cast<std::int64_t>(size()), 1}}}; }

void RawBuffer::refuse_section(const char *action) const {
  if (shape_ && shape_->is_section)
    throw Error(std::string(action) + ": a section serves only as a Fortran kernel's array; use its whole buffer");
}

RawBuffer RawBuffer::shaped(const std::vector<std::int64_t> &extents) const {
  refuse_section("shaped");
  Shape shape;
  std::int64_t count = 1;
  bool is_valid = true;
  std::string text;
  for (const std::int64_t extent : extents) {
    shape.dimensions.push_back({extent, count});
    is_valid &= extent >= 0 && !__builtin_mul_overflow(count, extent, &count);
    text += (text.empty() ? "" : ", ") + std::to_string(extent);
  }
  if (!is_valid || static_cast<std::size_t>(count) != size())
    throw Error("a buffer of " + std::to_string(size()) + " elements cannot have the shape (" + text + ")");
  RawBuffer view = *this;
  view.shape_ = std::make_shared<Shape>(shape);
  return view;
}

RawBuffer RawBuffer::section(const std::vector<Triplet> &triplets) const {
  const Shape whole = shape();
  if (triplets.size() != whole.dimensions.size())
    throw Error("section: the buffer has rank " + std::to_string(whole.dimensions.size()) + ", but got " +
                std::to_string(triplets.size()) + " subscripts");
  Shape part{{}, whole.first, true};
  for (std::size_t d = 0; d < triplets.size(); ++d) {
    __extension__ const __int128 first = triplets[d].first, last = triplets[d].last, step = triplets[d].step;
    const auto [extent, stride] = whole.dimensions[d];
    const auto count = step == 0 ? 1 : std::max<decltype(first + 0)>((last - first + step) / step, 0);
    const auto end = first + (count - 1) * step;
    if (count != 0 && (std::min(first, end) < 1 || std::max(first, end) > extent))
      throw Error("section: " + std::to_string(triplets[d].first) + ":" + std::to_string(triplets[d].last) +
                  " is outside dimension " + std::to_string(d + 1) + ", which is 1:" + std::to_string(extent));
    if (count != 0) part.first += (triplets[d].first - 1) * stride;
    if (step != 0)
      part.dimensions.push_back({static_cast<std::int64_t>(count), count > 1 ? stride * triplets[d].step : stride});
  }
  RawBuffer view = *this;
  view.shape_ = std::make_shared<Shape>(part);
  return view;
}

} // namespace oclkit
