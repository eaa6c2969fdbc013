// Typed device memory.
#pragma once

#include <oclkit/error.hpp>
#include <oclkit/raw_buffer.hpp>

#include <initializer_list>

namespace oclkit {

namespace detail {

template <class Container> using DataOf = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;
template <class Container, class Type>
using IfHolds = std::enable_if_t<std::is_same_v<std::remove_const_t<DataOf<Container>>, Type>, int>;

// Not an array, which is a container.
template <class Pointer> using IfPointer = std::enable_if_t<std::is_pointer_v<Pointer>, int>;

// An array is written like a pointer, after which a number is a count. After other containers it is an offset.
template <class Container> constexpr void refuse_array() {
  static_assert(!std::is_array_v<std::remove_reference_t<Container>>,
                "one number after an array could be a count or an offset: give both, as in write(array, count, offset) "
                "and read(array, count, offset), or use slice(offset, count)");
}

template <class Container, class = void> inline constexpr bool can_resize = false;
template <class Container>
inline constexpr bool can_resize<Container, std::void_t<decltype(std::declval<Container &>().resize(1))>> = true;

} // namespace detail

/// A buffer's elements in host memory. No kernel may use the buffer until this is destroyed.
template <class Type> class Mapping {
public:
  explicit Mapping(const RawBuffer &buffer) : buffer_(buffer), mapped_(buffer.map(!std::is_const_v<Type>)) {}
  Mapping(const Mapping &) = delete;
  Mapping &operator=(const Mapping &) = delete;
  ~Mapping() { buffer_.unmap(mapped_); }

  Type *data() const { return static_cast<Type *>(mapped_); }
  std::size_t size() const { return buffer_.size(); }
  Type *begin() const { return data(); }
  Type *end() const { return data() + size(); }
  Type &operator[](std::size_t index) const { return data()[index]; }

private:
  RawBuffer buffer_;
  void *mapped_;
};

/// Elements on a device. Like a pointer, a copy refers to the same memory; `clone` makes a new buffer.
/// A container is anything with contiguous `Type`: a vector, an array, a span. Counts and offsets are elements.
template <class Type> class Buffer : public RawBuffer {
  static_assert(detail::is_plain<Type> && !std::is_const_v<Type>,
                "a Buffer holds plain data: not const, nor classes that have a destructor or virtual functions");

public:
  using value_type = Type;

  Buffer() : RawBuffer(element_of<Type>()) {}
  /// Zeros.
  Buffer(const Device &device, std::size_t count) : RawBuffer(device, element_of<Type>(), count) {}
  Buffer(const Device &device, std::size_t count, const Type &value) : Buffer(uninitialized(device, count)) {
    fill(value);
  }
  /// A pointer would be taken for `true`. To copy, pass a container, or call `write`.
  template <class Pointee, class Same = Type, std::enable_if_t<std::is_same_v<Same, bool>, Pointee *> = nullptr>
  Buffer(const Device &device, std::size_t count, Pointee *data) = delete;
  template <class Container, detail::IfHolds<const Container, Type> = 0>
  Buffer(const Device &device, const Container &values)
      : RawBuffer(device, element_of<Type>(), std::size(values), std::data(values)) {}
  Buffer(const Device &device, std::initializer_list<Type> values)
      : RawBuffer(device, element_of<Type>(), values.size(), values.begin()) {}

  static Buffer uninitialized(const Device &device, std::size_t count) {
    return Buffer(RawBuffer::uninitialized(device, element_of<Type>(), count));
  }

  /// Uses the caller's memory, which must outlive the buffer. A CPU device works on it in place. On any device it
  /// is up to date during `map`, and once the buffer has been destroyed, which waits.
  static Buffer borrow(const Device &device, Type *data, std::size_t count) {
    return Buffer(RawBuffer::borrow(device, element_of<Type>(), count, data));
  }
  template <class Container, detail::IfHolds<Container, Type> = 0>
  static Buffer borrow(const Device &device, Container &values) {
    return borrow(device, std::data(values), std::size(values));
  }

  /// Shares an OpenCL buffer of the device's context; the caller keeps its own reference.
  static Buffer adopt(const Device &device, cl_mem memory) {
    return Buffer(RawBuffer::adopt(device, element_of<Type>(), memory));
  }

  /// A view of some of the elements. To pass one to a GPU's kernel, its start must have the device's alignment.
  Buffer slice(std::size_t offset, std::size_t count) { return Buffer(RawBuffer::slice(offset, count)); }
  const Buffer slice(std::size_t offset, std::size_t count) const { return Buffer(RawBuffer::slice(offset, count)); }

  /// A view with extents, the fastest first, for an assumed-shape argument or an exported array of Fortran.
  Buffer shaped(const std::vector<std::int64_t> &extents) { return Buffer(RawBuffer::shaped(extents)); }
  const Buffer shaped(const std::vector<std::int64_t> &extents) const { return Buffer(RawBuffer::shaped(extents)); }
  /// A section of such an array, with one triplet for each dimension. It serves for nothing else.
  Buffer section(const std::vector<Triplet> &triplets) { return Buffer(RawBuffer::section(triplets)); }
  const Buffer section(const std::vector<Triplet> &triplets) const { return Buffer(RawBuffer::section(triplets)); }

  /// Where the first element is, for kernels on this Device, for as long as the memory lives; null if there is none.
  /// The host may add to it and store it, but not read through it. The first call may move the contents, so no other
  /// thread may transfer them meanwhile.
  Type *address() const { return static_cast<Type *>(RawBuffer::address()); }

  Buffer clone() const {
    if (empty()) return *this;
    Buffer copy = uninitialized(device(), size());
    copy.copy_from(*this);
    return copy;
  }

  /// Reads wait for earlier work, and throw a Fault if a kernel has stopped early.
  std::vector<Type> read() const {
    if constexpr (std::is_same_v<Type, bool>) {
      const Mapping<const Type> values = map();
      return std::vector<Type>(values.begin(), values.end());
    } else {
      std::vector<Type> values;
      read(values);
      return values;
    }
  }
  /// `values` must have the buffer's size, or be empty and able to grow.
  template <class Container, detail::IfHolds<Container, Type> = 0> void read(Container &&values) const {
    if constexpr (detail::can_resize<Container>)
      if (std::size(values) == 0) values.resize(size());
    check_whole("read", std::size(values));
    RawBuffer::read(std::data(values), size());
  }
  template <class Container, detail::IfHolds<Container, Type> = 0>
  void read(Container &&values, std::size_t offset) const {
    detail::refuse_array<Container>();
    RawBuffer::read(std::data(values), std::size(values), offset);
  }
  template <std::size_t length> void read(Type (&values)[length], std::size_t count, std::size_t offset) const {
    check_array("read", count, length);
    RawBuffer::read(values, count, offset);
  }
  template <class Pointer, detail::IfPointer<Pointer> = 0>
  void read(const Pointer &data, std::size_t count, std::size_t offset = 0) const {
    Type *const typed = data;
    RawBuffer::read(typed, count, offset);
  }
  /// Does not wait, but the result does when it is destroyed, so that an exception cannot free `values` too early.
  template <class Container, detail::IfHolds<Container, Type> = 0>
  [[nodiscard]] Event read_async(Container &values) const {
    return start_read(values, 0, nullptr);
  }
  template <class Container, detail::IfHolds<Container, Type> = 0>
  [[nodiscard]] Event read_async(Container &values, std::size_t offset) const {
    detail::refuse_array<Container>();
    return start_read(values, offset, nullptr);
  }
  /// Shares `values` until the read has ended, so nothing waits, wherever the result is stored.
  template <class Container, detail::IfHolds<Container, Type> = 0>
  [[nodiscard]] Event read_async(const std::shared_ptr<Container> &values, std::size_t offset = 0) const {
    if (!values) throw Error("read_async: the pointer to the container is null");
    return start_read(*values, offset, values);
  }

  /// Writes have finished with `values` when they return. Without an offset, it must have the buffer's size.
  template <class Container = std::initializer_list<Type>, detail::IfHolds<const Container, Type> = 0>
  void write(const Container &values) {
    check_whole("write", std::size(values));
    RawBuffer::write(std::data(values), size());
  }
  template <class Container = std::initializer_list<Type>, detail::IfHolds<const Container, Type> = 0>
  void write(const Container &values, std::size_t offset) {
    detail::refuse_array<Container>();
    RawBuffer::write(std::data(values), std::size(values), offset);
  }
  template <std::size_t length> void write(const Type (&values)[length], std::size_t count, std::size_t offset) {
    check_array("write", count, length);
    RawBuffer::write(values, count, offset);
  }
  template <class Pointer, detail::IfPointer<Pointer> = 0>
  void write(const Pointer &data, std::size_t count, std::size_t offset = 0) {
    const Type *const typed = data;
    RawBuffer::write(typed, count, offset);
  }
  /// Takes a copy of `values`, and does not wait.
  template <class Container, detail::IfHolds<const Container, Type> = 0> Event write_async(const Container &values) {
    return start_write(values, 0);
  }
  template <class Container, detail::IfHolds<const Container, Type> = 0>
  Event write_async(const Container &values, std::size_t offset) {
    detail::refuse_array<Container>();
    return start_write(values, offset);
  }

  /// Asynchronous.
  void fill(const Type &value) { RawBuffer::fill(&value); }
  template <class Pointee, class Same = Type, std::enable_if_t<std::is_same_v<Same, bool>, Pointee *> = nullptr>
  void fill(Pointee *value) = delete;
  /// Asynchronous within one device. The sizes must be equal, and the two must not overlap.
  void copy_from(const Buffer &source) { RawBuffer::copy_from(source); }

  /// Waits, like a read.
  Mapping<Type> map() { return Mapping<Type>(*this); }
  Mapping<const Type> map() const { return Mapping<const Type>(*this); }

private:
  explicit Buffer(RawBuffer buffer) : RawBuffer(std::move(buffer)) {}

  template <class Container>
  Event start_read(Container &values, std::size_t offset, const std::shared_ptr<const void> &owner) const {
    // An empty vector looks as if it would grow, as it does for `read`.
    if constexpr (detail::can_resize<Container>)
      if (std::size(values) == 0 && offset == 0) values.resize(size());
    Event event;
    RawBuffer::read(std::data(values), std::size(values), offset, &event, owner);
    return event;
  }
  template <class Container> Event start_write(const Container &values, std::size_t offset) {
    Event event;
    RawBuffer::write(std::data(values), std::size(values), offset, &event);
    return event;
  }
};

template <class Container>
Buffer(const Device &, const Container &) -> Buffer<std::remove_const_t<detail::DataOf<const Container>>>;

/// A `__local` argument of an OpenCL C kernel: `count` elements for each work-group.
template <class Type> class Local {
public:
  explicit Local(std::size_t count) : count_(count) {}
  std::size_t size() const { return count_; }

private:
  std::size_t count_;
};

} // namespace oclkit
