// What module oclWrapper needs beyond the C interface, whose sizes have only 32 bits.
#include "handles.hpp"

using namespace oclkit_wrapper;
using std::int64_t;

extern "C" {

int64_t oclkit_wrapper_f_bytes(int rank, const int64_t *extents, int bits) {
  int64_t bytes = bits / 8;
  for (int d = 0; d < rank; ++d) {
    check_sign(extents[d], "an array's size or extent");
    if (__builtin_mul_overflow(bytes, extents[d], &bytes))
      refuse("an array with these extents is too large for any memory", CL_INVALID_BUFFER_SIZE);
  }
  return bytes;
}

// The array is always copied, whatever MRMODE says: it may be a temporary.
void oclkit_wrapper_f_make(const int64_t *wrapper, int64_t *buffer, int access, int64_t bytes, const void *array) {
  constexpr cl_mem_flags accesses[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};
  const cl_mem_flags pinned = array && oclkit_wrapper_settings.read_mode == 1 ? CL_MEM_ALLOC_HOST_PTR : 0;
  *buffer = new_buffer(wrapper, accesses[access] | pinned, bytes, array);
}

void oclkit_wrapper_f_write(const int64_t *wrapper, const int64_t *buffer, int64_t bytes, const void *array) {
  transfer(Direction::write, wrapper, buffer, bytes, array);
}

void oclkit_wrapper_f_read(const int64_t *wrapper, const int64_t *buffer, int64_t bytes, void *array) {
  transfer(Direction::read, wrapper, buffer, bytes, array);
}

float oclkit_wrapper_f_run(const int64_t *wrapper, int rank, const int64_t *global, const int64_t *local) {
  return run(wrapper, rank, global, local);
}

void oclkit_wrapper_f_check_range(const char *what, int64_t number, int64_t low, int64_t high) {
  if (number < low || number > high)
    refuse(std::string(what) + " is " + std::to_string(number) + ", not in " + std::to_string(low) + " to " +
           std::to_string(high));
}
}
