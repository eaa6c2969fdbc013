#include "objects.hpp"

namespace mock {
namespace {

using std::to_string;

cl_int move_bytes(const char *verb, cl_mem buffer, size_t offset, size_t size, void *to, const void *from) {
  if (size == 0 || offset + size > buffer->size) return CL_INVALID_VALUE;
  note(verb + (" " + to_string(size)));
  std::memcpy(to, from, size);
  return CL_SUCCESS;
}

} // namespace

void add_buffers(cl_icd_dispatch &table) {
  table.clCreateBuffer = [](cl_context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    return create<_cl_mem>("clCreateBuffer", status, [&](_cl_mem &buffer) {
      note("allocate " + to_string(size));
      buffer.flags = flags;
      buffer.size = size;
      if (is_shared(host)) return buffer.data.reset(static_cast<char *>(host), [](char *) {});
      buffer.data.reset(new char[size], std::default_delete<char[]>());
      if (host) std::memcpy(buffer.data.get(), host, size);
      if (flags & CL_MEM_USE_HOST_PTR) buffer.host = static_cast<char *>(host);
    });
  };
  table.clCreateSubBuffer = [](cl_mem whole, auto, auto, const void *place, cl_int *status) {
    return create<_cl_mem>("clCreateSubBuffer", status, [&](_cl_mem &part) {
      const auto &region = *static_cast<const cl_buffer_region *>(place);
      part.flags = whole->flags;
      part.size = region.size;
      part.data = {whole->data, whole->data.get() + region.origin};
    });
  };
  table.clEnqueueCopyBuffer = [](auto queue, cl_mem from, cl_mem to, size_t start, size_t offset, size_t size, auto,
                                 auto, auto event) {
    return command("clEnqueueCopyBuffer", queue, event, [&] {
      return move_bytes("copy", to, offset, size, to->data.get() + offset, from->data.get() + start);
    });
  };
  table.clGetMemObjectInfo = [](cl_mem buffer, cl_mem_info key, size_t room, void *place, size_t *size) {
    const Reply reply{room, place, size};
    if (constexpr cl_mem_info device_address = 0x5001; key == device_address) return reply.value(buffer->data.get());
    return key == CL_MEM_SIZE       ? reply.value(buffer->size)
           : key == CL_MEM_FLAGS    ? reply.value(buffer->flags)
           : key == CL_MEM_HOST_PTR ? reply.value(static_cast<void *>(nullptr))
                                    : CL_INVALID_VALUE;
  };
  table.clEnqueueWriteBuffer = [](auto queue, cl_mem buffer, cl_bool, size_t offset, size_t size, const void *host,
                                  auto, auto, auto event) {
    return command("clEnqueueWriteBuffer", queue, event,
                   [&] { return move_bytes("write", buffer, offset, size, buffer->data.get() + offset, host); });
  };
  table.clEnqueueReadBuffer = [](auto queue, cl_mem buffer, cl_bool, size_t offset, size_t size, void *host, auto, auto,
                                 auto event) {
    return command("clEnqueueReadBuffer", queue, event,
                   [&] { return move_bytes("read", buffer, offset, size, host, buffer->data.get() + offset); });
  };
  table.clEnqueueFillBuffer = [](auto queue, cl_mem buffer, const void *pattern, size_t step, size_t offset,
                                 size_t size, auto, auto, auto event) {
    return command("clEnqueueFillBuffer", queue, event, [&] {
      for (size_t at = 0; at < size; at += step) std::memcpy(buffer->data.get() + offset + at, pattern, step);
      return CL_SUCCESS;
    });
  };
  table.clEnqueueMapBuffer = [](auto queue, cl_mem buffer, auto, auto, size_t offset, auto, auto, auto, auto event,
                                cl_int *status) -> void * {
    const cl_int result = command("clEnqueueMapBuffer", queue, event, [] { return CL_SUCCESS; });
    if (status) *status = result;
    if (result != CL_SUCCESS) return nullptr;
    if (buffer->host) std::memcpy(buffer->host, buffer->data.get(), buffer->size);
    return (buffer->host ? buffer->host : buffer->data.get()) + offset;
  };
  table.clEnqueueUnmapMemObject = [](auto...) { return CL_SUCCESS; };
  LET_FAIL(clEnqueueUnmapMemObject);
  LET_FAIL(clGetMemObjectInfo);
}

} // namespace mock
