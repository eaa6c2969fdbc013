// Device memory whose element type is known only at run time. Programs normally use Buffer<T>.
#pragma once

#include <oclkit/device.hpp>
#include <oclkit/element.hpp>
#include <oclkit/shape.hpp>

namespace oclkit {

namespace core {
class Storage;
}

/// Counts and offsets are elements. Copies and slices refer to the same memory.
class OCLKIT_ABI_1 RawBuffer {
public:
  /// Empty, and on no device.
  explicit RawBuffer(Element element = {}) : element_(element) {}
  /// A copy of `data`, or zeros if that is null.
  RawBuffer(const Device &device, Element element, std::size_t count, const void *data = nullptr);
  static RawBuffer uninitialized(const Device &device, Element element, std::size_t count);
  static RawBuffer borrow(const Device &device, Element element, std::size_t count, void *data);
  static RawBuffer adopt(const Device &device, Element element, cl_mem memory);

  std::size_t size() const { return storage_ ? count_ : 0; }
  std::size_t size_bytes() const { return size() * element_.size; }
  bool empty() const { return size() == 0; }
  Element element() const { return element_; }
  Device device() const;

  RawBuffer slice(std::size_t offset, std::size_t count) const;
  /// See Buffer::shaped and Buffer::section.
  RawBuffer shaped(const std::vector<std::int64_t> &extents) const;
  RawBuffer section(const std::vector<Triplet> &triplets) const;
  Shape shape() const;

  /// With an `event` it does not wait. It then keeps `owner` until the read has ended; with none, it borrows `data`,
  /// and `*event` waits for the read when it is destroyed.
  void read(void *data, std::size_t count, std::size_t offset = 0, Event *event = nullptr,
            const std::shared_ptr<const void> &owner = nullptr) const;
  /// Has finished with `data` when it returns. With an `event` it does not wait for the write.
  void write(const void *data, std::size_t count, std::size_t offset = 0, Event *event = nullptr);
  /// `value` is one element.
  void fill(const void *value);
  /// `source` must be as large as this, but may be on any device.
  void copy_from(const RawBuffer &source);
  void *map(bool for_writing) const;
  void unmap(void *mapped) const noexcept;

  /// See Buffer::address.
  void *address() const;

  /// Valid for as long as the memory is. For a slice it is a sub-buffer. Null if the buffer is empty.
  cl_mem raw() const;

protected:
  void check_whole(const char *action, std::size_t count) const;
  static void check_array(const char *action, std::size_t count, std::size_t length);

private:
  friend core::Access;
  void refuse_section(const char *action) const;
  void check_part(const char *action, std::size_t offset, std::size_t count) const;

  std::shared_ptr<core::Storage> storage_;
  std::size_t start_ = 0; ///< in bytes
  std::size_t count_ = 0;
  Element element_;
  std::shared_ptr<const Shape> shape_; ///< null for one dimension with no gaps
};

} // namespace oclkit
