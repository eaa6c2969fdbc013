#include "offload/block.hpp"

#include "launch/session.hpp"

#include <cstring>
#include <utility>

namespace oclkit::offload {
namespace {

/// Room for a struct of sizes and pointers, or a lambda's captures.
constexpr std::int64_t most_copied = 4096;
constexpr std::int64_t pointer_size = sizeof(void *);

// NOLINTNEXTLINE(performance-no-int-to-ptr)
void *on_host(std::int64_t address) { return reinterpret_cast<void *>(address); }

} // namespace

Block::Block(const Device &device, const std::uint64_t &era, std::size_t size)
    : device_(device), era_(era), size_(static_cast<std::int64_t>(size)),
      buffer_(RawBuffer::uninitialized(device, {}, size)) {
  // Any value will do for bytes that have none yet.
  if (size_ <= most_copied) copy_.resize(size);
}

Block::Block(const Device &device, const std::uint64_t &era, const Module &module, std::string variable,
             std::size_t size)
    : device_(device), era_(era), size_(static_cast<std::int64_t>(size)), module_(module),
      variable_(std::move(variable)) {}

Block::Block(const Device &device, const std::uint64_t &era, void *host, std::size_t size)
    : device_(device), era_(era), size_(static_cast<std::int64_t>(size)),
      buffer_(RawBuffer::borrow(device, {}, size, host)), is_exposed_(true) {}

RawBuffer &Block::buffer() {
  if (!module_) return buffer_;
  throw Error("the host cannot pass the address of '" + variable_ +
              "', which is 'declare target'; name the variable in the region, or declare it with 'link' and map it");
}

void Block::access_variable(const void *value, void *result) {
  const std::shared_ptr<core::LoadedModule> &module = core::Access::module(*module_);
  core::Access::session(device_)->access(module, module->find_export(variable_), value, result);
}

void Block::store(std::int64_t offset, const void *data, std::int64_t bytes) {
  if (is_host()) return void(std::memmove(on_host(offset), data, bytes));
  if (!copy_.empty()) std::memcpy(&copy_[offset], data, bytes);
  if (!module_) return buffer_.write(data, bytes, offset);
  std::string whole(size_, '\0');
  if (bytes != size_) peek(0, whole.data(), size_);
  std::memcpy(&whole[offset], data, bytes);
  access_variable(whole.data(), nullptr);
}

void Block::peek(std::int64_t offset, void *data, std::int64_t bytes) {
  if (is_host()) return void(std::memmove(data, on_host(offset), bytes));
  const bool keeps = size_ <= most_copied && !is_exposed_;
  if (!keeps && !module_) return buffer_.read(data, bytes, offset);
  if (std::exchange(copy_era_, era_) != era_) forget();
  if (copy_.empty()) {
    std::string whole(size_, '\0');
    module_ ? access_variable(nullptr, whole.data()) : buffer_.read(whole.data(), size_);
    copy_ = std::move(whole);
  }
  std::memcpy(data, &copy_[offset], bytes);
  if (!keeps) copy_ = std::string();
}

std::pair<Block::Attachments::const_iterator, Block::Attachments::const_iterator>
Block::attached_in(std::int64_t offset, std::int64_t bytes) const {
  const auto first = attachments_.lower_bound(offset);
  return {first, bytes < pointer_size ? first : attachments_.upper_bound(offset + bytes - pointer_size)};
}

void Block::write(std::int64_t offset, const void *data, std::int64_t bytes) {
  auto [next, end] = attached_in(offset, bytes);
  if (next == end) return store(offset, data, bytes);
  std::string patched(static_cast<const char *>(data), bytes);
  for (; next != end; ++next) std::memcpy(&patched[next->first - offset], &next->second.address, pointer_size);
  store(offset, patched.data(), bytes);
}

void Block::read(std::int64_t offset, void *data, std::int64_t bytes) {
  auto [next, end] = attached_in(offset, bytes);
  if (next == end) return peek(offset, data, bytes);
  std::string patched(bytes, '\0');
  peek(offset, patched.data(), bytes);
  // Another thread may be reading the host's pointers, so they are not even written with their own values.
  for (std::int64_t done = 0; done < bytes; ++next) {
    const std::int64_t until = next == end ? bytes : next->first - offset;
    std::memcpy(static_cast<char *>(data) + done, &patched[done], until - done);
    done = until + pointer_size;
    if (next == end) break;
  }
}

bool Block::attach(std::int64_t offset, const Place &target, std::uintptr_t address) {
  if (is_host()) return false;
  const auto [known, is_new] = attachments_.try_emplace(offset);
  const bool changes = is_new || known->second.address != address;
  if (changes) store(offset, &address, pointer_size);
  known->second = {target.block, target.offset, address};
  target.block->is_remembered = true;
  return changes;
}

Place Block::attached(std::int64_t offset) const {
  const auto found = attachments_.find(offset);
  return found == attachments_.end() ? Place() : Place{found->second.block.lock(), found->second.offset};
}

} // namespace oclkit::offload
