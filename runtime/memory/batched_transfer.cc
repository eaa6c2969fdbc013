#include "memory/batched_transfer.hpp"

#include "queues/backlog.hpp"

#include <algorithm>
#include <cstring>

namespace oclkit::core {
namespace {

// Beside a longer transfer the driver's command costs little, and the driver may have a faster way.
constexpr std::size_t most_batched_bytes = 1 << 20;

struct BatchedTransfer {
  char *to;
  const char *from; // or null, and a pattern follows
  std::size_t bytes, pattern_size;
};

void CL_CALLBACK run_transfer(void *block) {
  BatchedTransfer transfer{};
  std::memcpy(&transfer, block, sizeof transfer);
  if (transfer.from) {
    std::memmove(transfer.to, transfer.from, transfer.bytes);
    return;
  }
  std::memcpy(transfer.to, static_cast<char *>(block) + sizeof transfer, transfer.pattern_size);
  for (std::size_t done = transfer.pattern_size; done < transfer.bytes; done *= 2)
    std::memcpy(transfer.to + done, transfer.to, std::min(done, transfer.bytes - done));
}

// Null unless the bytes are in the host's memory, and nothing limits their use.
char *locate(const TransferEnd &end, std::size_t bytes, std::vector<cl_mem> &memories) {
  if (!end.buffer) return static_cast<char *>(const_cast<void *>(end.host));
  if (OCLKIT_QUERY(cl_mem_flags, clGetMemObjectInfo, end.buffer, CL_MEM_FLAGS) !=
      (CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR))
    return nullptr;
  const auto size = OCLKIT_QUERY(std::size_t, clGetMemObjectInfo, end.buffer, CL_MEM_SIZE);
  if (end.offset > size || bytes > size - end.offset) return nullptr;
  memories.push_back(end.buffer);
  return OCLKIT_QUERY(char *, clGetMemObjectInfo, end.buffer, CL_MEM_HOST_PTR) + end.offset;
}

bool add_transfer(cl_command_queue queue, const TransferEnd *from, const TransferEnd &to, std::size_t bytes,
                  const void *pattern, std::size_t pattern_size, const Order &order) {
  Backlog *backlog = Backlog::find(queue);
  if (!backlog || !backlog->has_open_batch() || bytes > most_batched_bytes) return false;
  std::vector<cl_mem> memories;
  const BatchedTransfer transfer{locate(to, bytes, memories), from ? locate(*from, bytes, memories) : nullptr, bytes,
                                 pattern_size};
  if (!transfer.to || (from && !transfer.from)) return false;
  std::vector<char> block(sizeof transfer + pattern_size);
  std::memcpy(block.data(), &transfer, sizeof transfer);
  if (pattern) std::memcpy(block.data() + sizeof transfer, pattern, pattern_size);
  return backlog->add_to_batch({run_transfer, block, memories, true}, order, "a transfer");
}

} // namespace

bool copy_in_batch(cl_command_queue queue, const TransferEnd &from, const TransferEnd &to, std::size_t bytes,
                   const Order &order) {
  return add_transfer(queue, &from, to, bytes, nullptr, 0, order);
}

bool fill_in_batch(cl_command_queue queue, const TransferEnd &to, std::size_t bytes, const void *pattern,
                   std::size_t pattern_size, const Order &order) {
  return pattern_size != 0 && bytes % pattern_size == 0 &&
         add_transfer(queue, nullptr, to, bytes, pattern, pattern_size, order);
}

} // namespace oclkit::core
