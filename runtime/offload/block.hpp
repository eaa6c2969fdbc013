// One piece of a device's memory that a program with directives uses.
#pragma once

#include <oclkit/module.hpp>

#include <map>
#include <optional>

namespace oclkit::offload {

class Block;

/// What a pointer is on the device. It may lie outside its block, as the base of an array section does.
struct Place {
  std::shared_ptr<Block> block;
  std::int64_t offset = 0;

  explicit operator bool() const { return block != nullptr; }
  Place operator+(std::int64_t bytes) const { return {block, offset + bytes}; }
};

/// A buffer, a variable of a module, or all of the host's memory. Offsets are bytes.
class Block {
public:
  /// What it remembers of the device's bytes holds only while `era` stays the same.
  Block(const Device &device, const std::uint64_t &era, std::size_t size);
  Block(const Device &device, const std::uint64_t &era, const Module &module, std::string variable, std::size_t size);
  /// Some of the host's memory, which a CPU device uses in place.
  Block(const Device &device, const std::uint64_t &era, void *host, std::size_t size);
  /// The host's memory, whose offsets are addresses.
  Block(const Device &device, const std::uint64_t &era) : device_(device), era_(era), size_(INT64_MAX) {}

  std::int64_t size() const { return size_; }
  bool holds(std::int64_t offset, std::int64_t bytes) const { return offset >= 0 && bytes <= size_ - offset; }
  bool is_variable() const { return module_.has_value(); }
  bool is_host() const { return size_ == INT64_MAX; }
  /// Throws for a variable.
  RawBuffer &buffer();

  /// Attached pointers keep their values, on the device and on the host.
  void write(std::int64_t offset, const void *data, std::int64_t bytes);
  void read(std::int64_t offset, void *data, std::int64_t bytes);
  /// Gives the device's own bytes. For a small block that nothing has changed, it need not ask the device.
  void peek(std::int64_t offset, void *data, std::int64_t bytes);
  /// Says that a kernel may have changed it; and that the program may, at any time.
  void forget() { copy_.clear(); }
  void expose() { forget(), is_exposed_ = true; }

  /// Makes the pointer at `offset` lead to `target`, whose address is given. Returns whether that changes it.
  bool attach(std::int64_t offset, const Place &target, std::uintptr_t address);
  /// Returns whether a pointer was attached there.
  bool detach(std::int64_t offset) { return attachments_.erase(offset) != 0; }
  /// Nothing if no pointer is attached there, or if its target has gone.
  Place attached(std::int64_t offset) const;

  /// For each check of the pointers that it holds, from some offset on: the table's `changes` when that last passed.
  std::map<std::pair<const void *, std::int64_t>, std::uint64_t> checked;
  bool is_remembered = false; ///< by an attached pointer or a recent launch

private:
  struct Attachment {
    std::weak_ptr<Block> block;
    std::int64_t offset;
    std::uintptr_t address;
  };
  using Attachments = std::map<std::int64_t, Attachment>;

  std::pair<Attachments::const_iterator, Attachments::const_iterator> attached_in(std::int64_t offset,
                                                                                  std::int64_t bytes) const;
  void store(std::int64_t offset, const void *data, std::int64_t bytes);
  void access_variable(const void *value, void *result);

  Device device_;
  const std::uint64_t &era_;
  std::uint64_t copy_era_ = era_;
  std::int64_t size_;
  RawBuffer buffer_;
  std::optional<Module> module_;
  std::string variable_;
  std::string copy_; ///< of all its bytes, or empty
  bool is_exposed_ = false;
  Attachments attachments_;
};

} // namespace oclkit::offload
