#include "memory/staging.hpp"

#include "process/settings.hpp"
#include "process/thread_pool.hpp"

#include <algorithm>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace oclkit::core {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{2} << 20; // with 1 MiB, reads are a fifth slower

// The host's memory bandwidth is the limit. An ordinary store would first read the line that it overwrites.
void copy_past_cache(char *to, const char *from, std::size_t bytes) {
  std::size_t done = 0;
#ifdef __SSE2__
  done = std::min<std::size_t>(-reinterpret_cast<std::uintptr_t>(to) % 64, bytes);
  std::memcpy(to, from, done);
  for (; done + sizeof(__m128i) <= bytes; done += sizeof(__m128i))
    _mm_stream_si128(reinterpret_cast<__m128i *>(to + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i *>(from + done)));
  _mm_sfence();
#endif
  std::memcpy(to + done, from + done, bytes - done);
}

struct Transfer {
  bool to_device;
  cl_command_queue queue;
  cl_mem buffer;
  std::size_t offset, bytes;
  char *host, *chunks;
  std::atomic<std::size_t> next{0};
  std::atomic<cl_int> status{CL_SUCCESS};

  // A piece on its way through one pinned chunk.
  struct Flight {
    char *chunk = nullptr;
    std::size_t at = 0, size = 0;
    Handle<cl_event> event;
  };

  bool succeeded(cl_int result) {
    if (result != CL_SUCCESS) status = result;
    return result == CL_SUCCESS;
  }

  bool start(Flight &flight) {
    flight.at = next.fetch_add(chunk_bytes);
    if (flight.at >= bytes || status != CL_SUCCESS) return false;
    flight.size = std::min(chunk_bytes, bytes - flight.at);
    if (to_device) copy_past_cache(flight.chunk, host + flight.at, flight.size);
    const auto enqueue = [&](auto function) {
      return function(queue, buffer, CL_FALSE, offset + flight.at, flight.size, flight.chunk, 0, nullptr,
                      flight.event.out());
    };
    return succeeded(to_device ? enqueue(clEnqueueWriteBuffer) : enqueue(clEnqueueReadBuffer)) &&
           succeeded(clFlush(queue));
  }

  void land(Flight &flight) {
    const Handle<cl_event> event = std::move(flight.event);
    cl_event raw = event.get();
    if (raw && succeeded(clWaitForEvents(1, &raw)) && !to_device)
      copy_past_cache(host + flight.at, flight.chunk, flight.size);
  }

  void work(unsigned worker) {
    Flight flights[2];
    for (std::size_t i = 0; i < 2; ++i) flights[i].chunk = chunks + (std::size_t{2} * worker + i) * chunk_bytes;
    for (std::size_t i = 0; start(flights[i]); i = 1 - i) land(flights[1 - i]);
    for (Flight &flight : flights) land(flight);
  }
};

} // namespace

Staging::~Staging() {
  if (!chunks_ || !driver_usable()) return;
  clEnqueueUnmapMemObject(mapping_queue_.get(), pinned_.get(), chunks_, 0, nullptr, nullptr);
  clFinish(mapping_queue_.get());
}

bool Staging::pin(std::size_t bytes) {
  if (chunks_) return true;
  try {
    mapping_queue_ = OCLKIT_CREATE(clCreateCommandQueue, context_, device_, 0);
    pinned_ = OCLKIT_CREATE(clCreateBuffer, context_, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr);
    cl_int status = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(mapping_queue_.get(), pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      bytes, 0, nullptr, nullptr, &status);
    check(status, "clEnqueueMapBuffer");
    chunks_ = static_cast<char *>(mapped);
  } catch (const Error &error) {
    pinned_ = {};
    log(std::string("not staging this transfer: ") + error.what());
  }
  return chunks_ != nullptr;
}

bool Staging::transfer(bool to_device, cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes,
                       void *host) {
  ThreadPool &pool = copying_threads();
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !pin(2 * chunk_bytes * pool.size())) return false;
  pool.reserve(pool.size());
  Transfer job{to_device, queue, buffer, offset, bytes, static_cast<char *>(host), chunks_};
  pool.run([](void *data, unsigned worker) { static_cast<Transfer *>(data)->work(worker); }, &job, pool.size(), true);
  check(job.status, to_device ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer");
  return true;
}

} // namespace oclkit::core
