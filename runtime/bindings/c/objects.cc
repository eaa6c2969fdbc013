// Fortran's objects with allocatable components, which each compiler lays out in its own way. A stub lists where their
// parts are on the host. On a device, one buffer has the objects and a second has all that they have allocated.
#include "bindings/c/boundary.hpp"
#include "format/descriptor.hpp"

#include <cstring>

namespace oclkit::c {

/// Its offsets count through the first buffer, and on through the second.
struct ObjectList {
  struct Bytes {
    std::size_t at;
    void *host;
    std::size_t count;
  };
  std::size_t objects_end, end = objects_end;
  std::vector<Bytes> bytes{};
  std::vector<std::pair<std::size_t, format::Descriptor>> arrays{}; ///< a base is such an offset; 0 if not allocated

  /// Calls `visit` with the place and the bytes of each descriptor.
  template <class Visit> void for_each_array(const RawBuffer &parts, Visit visit) const {
    const auto start = reinterpret_cast<std::uintptr_t>(parts.address());
    for (auto [at, descriptor] : arrays) {
      if (descriptor.base != 0) descriptor.base += start - objects_end;
      visit(at, descriptor.bytes());
    }
  }

  void write(RawBuffer objects, RawBuffer parts) const {
    std::string image(end, '\0');
    for (const Bytes &run : bytes) std::memcpy(&image[run.at], run.host, run.count);
    for_each_array(parts, [&](std::size_t at, const std::string &own) { image.replace(at, own.size(), own); });
    parts.write(&image[objects_end], parts.size());
    objects.write(image.data(), objects.size());
  }

  std::string fetch(const RawBuffer &objects, const RawBuffer &parts) const {
    std::string image(end, '\0');
    bool is_alike = objects.size_bytes() == objects_end && parts.size() == end - objects_end;
    if (is_alike) objects.read(image.data(), objects.size()), parts.read(&image[objects_end], parts.size());
    for_each_array(
        parts, [&](std::size_t at, const std::string &own) { is_alike &= image.compare(at, own.size(), own) == 0; });
    if (!is_alike)
      throw Error("the objects and the buffer differ in their number, or in how their components are allocated");
    return image;
  }
};

enum class ObjectMove : int { create, read, write }; // NOLINT(performance-enum-size)

// Only stubs and the module `oclkit` call these.
extern "C" {

ObjectList *oclkit_list_objects(std::size_t bytes) noexcept { return new ObjectList{bytes}; }

void oclkit_list_bytes(ObjectList *list, std::size_t at, void *host, std::size_t count) noexcept {
  if (count != 0) list->bytes.push_back({at, host, count});
}

/// `bounds` has the lower ones and then the extents, or is null if it is not allocated. Returns the elements' offset.
std::size_t oclkit_list_array(ObjectList *list, std::size_t at, int type_code, std::int64_t size, int rank,
                              const std::int64_t *bounds) noexcept {
  constexpr std::size_t align = 64;
  const std::size_t first = list->objects_end + (list->end - list->objects_end + align - 1) / align * align;
  format::Descriptor descriptor{bounds ? first : 0, size, type_code};
  descriptor.dimensions.resize(rank);
  for (int d = 0; bounds && d < rank; size *= bounds[rank + d++])
    descriptor.dimensions[d] = {bounds[d], bounds[rank + d], size};
  if (bounds) list->end = first + std::max<std::int64_t>(size, 1);
  list->arrays.emplace_back(at, descriptor);
  return first;
}

/// Frees the list. To create, `parts` receives a new handle.
oclkit_status oclkit_move_objects(ObjectList *list, ObjectMove action, oclkit_memory *objects, oclkit_memory **parts) {
  const std::unique_ptr<ObjectList> owner(list);
  return guarded([&] {
    // gfortran's contiguous copy of such a section would free the components.
    if (!list) throw Error("objects with allocatable components must be contiguous; take a section without gaps");
    const RawBuffer first = buffer_of(objects);
    const RawBuffer second =
        action == ObjectMove::create ? RawBuffer(first.device(), {}, list->end - list->objects_end) : buffer_of(*parts);
    const std::string image = action == ObjectMove::create ? "" : list->fetch(first, second);
    if (action != ObjectMove::read) list->write(first, second);
    if (action == ObjectMove::create) *parts = static_cast<oclkit_memory *>(new_handle(second));
    if (action == ObjectMove::read)
      for (const ObjectList::Bytes &run : list->bytes) std::memcpy(run.host, &image[run.at], run.count);
  });
}

} // extern "C"

} // namespace oclkit::c
