// Large transfers between ordinary memory and a device with memory of its own.
#pragma once

#include "devices/handle.hpp"

#include <mutex>

namespace oclkit::core {

/// A driver copies ordinary memory into pinned memory on one thread, at a fraction of the bus's speed. This does
/// that copy on up to 12 threads, with two pinned chunks of 2 MiB each. They are allocated on first use.
class Staging {
public:
  static constexpr std::size_t threshold = std::size_t{8} << 20;

  Staging(cl_context context, cl_device_id device) : context_(context), device_(device) {}
  Staging(const Staging &) = delete;
  Staging &operator=(const Staging &) = delete;
  ~Staging();

  /// Blocks. Returns false, having done nothing, if another thread is staging or pinned memory cannot be had.
  bool transfer(bool to_device, cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes,
                void *host);

private:
  bool pin(std::size_t bytes);

  cl_context context_;
  cl_device_id device_;
  std::mutex mutex_;
  Handle<cl_command_queue> mapping_queue_;
  Handle<cl_mem> pinned_;
  char *chunks_ = nullptr;
};

} // namespace oclkit::core
