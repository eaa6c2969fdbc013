#include "OclWrapperC.h"

#include "handles.hpp"

#include <algorithm>
#include <map>

using namespace oclkit_wrapper;

namespace {

std::string_view terminated(const char *text) { return text ? text : ""; }

std::string_view counted(const char *text, const int *length) {
  const std::string_view whole(text, std::max(*length, 0));
  return whole.substr(0, whole.find('\0'));
}

void start(OclWrapperF wrapper, std::string_view file, std::string_view kernel, std::string_view options, int device) {
  *wrapper = wrapper_handle(start_session(oclkit_wrapper_settings, file, kernel, core::trimmed(options), device));
}

cl_mem_flags read_mode() {
  const int mode = oclkit_wrapper_settings.read_mode;
  return mode == 2 ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR | (mode == 1 ? CL_MEM_ALLOC_HOST_PTR : 0);
}

void run_timed(OclWrapperF wrapper, std::size_t rank, const int *global, const int *local, float *milliseconds) {
  const float time = run(wrapper, rank, global, local);
  if (milliseconds) *milliseconds = time;
}

thread_local std::map<const Face *, std::pair<int, int>> bound_ranges;
thread_local std::int64_t instance_number = 0;

} // namespace

void oclinitc_(OclWrapperF wrapper, const char *file, const char *kernel) {
  oclinitoptsc_(wrapper, file, kernel, oclkit_wrapper_settings.kernel_options);
}

void oclinitoptsc_(OclWrapperF wrapper, const char *file, const char *kernel, const char *options) {
  start(wrapper, terminated(file), terminated(kernel), terminated(options), -1);
}

void oclinitf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length) {
  int automatic = -1;
  oclinitdevf_(wrapper, file, file_length, kernel, kernel_length, &automatic);
}

void oclinitdevf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                  int *device) {
  int empty = 0;
  oclinitoptsdevf_(wrapper, file, file_length, kernel, kernel_length, "", &empty, device);
}

void oclinitoptsf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                   const char *options, int *options_length) {
  int automatic = -1;
  oclinitoptsdevf_(wrapper, file, file_length, kernel, kernel_length, options, options_length, &automatic);
}

void oclinitoptsdevf_(OclWrapperF wrapper, const char *file, int *file_length, const char *kernel, int *kernel_length,
                      const char *options, int *options_length, int *device) {
  start(wrapper, counted(file, file_length), counted(kernel, kernel_length),
        core::trimmed(counted(options, options_length)) + " " + oclkit_wrapper_settings.kernel_options, *device);
}

void oclgetmaxcomputeunitsc_(OclWrapperF wrapper, int *count) { *count = compute_units(wrapper_of(wrapper).session()); }

void oclgetnthreadshintc_(OclWrapperF wrapper, int *count) {
  const Face &face = wrapper_of(wrapper);
  *count = static_cast<int>(
      work_group_value(face.current_queue(), face.current_kernel(), CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
}

void oclmakereadbufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size) {
  *buffer = new_buffer(wrapper, CL_MEM_READ_ONLY, *size, nullptr);
}

void oclmakewritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size) {
  *buffer = new_buffer(wrapper, CL_MEM_WRITE_ONLY, *size, nullptr);
}

void oclmakereadwritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size) {
  *buffer = new_buffer(wrapper, CL_MEM_READ_WRITE, *size, nullptr);
}

void oclmakereadbufferptrc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host) {
  *buffer = new_buffer(wrapper, CL_MEM_READ_ONLY | read_mode(), *size, host);
}

void oclmakereadwritebufferptrc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host) {
  *buffer = new_buffer(wrapper, CL_MEM_READ_WRITE | read_mode(), *size, host);
}

void oclwritebufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host) {
  transfer(Direction::write, wrapper, buffer, *size, host);
}

void oclreadbufferc_(OclWrapperF wrapper, OclBufferF buffer, int *size, void *host) {
  transfer(Direction::read, wrapper, buffer, *size, host);
}

void oclsetarrayargc_(OclWrapperF wrapper, int *position, OclBufferF buffer) {
  const cl_kernel kernel = wrapper_of(wrapper).current_kernel();
  set_buffer(kernel, *position, buffer_of(buffer));
}

void oclsetintconstargc_(OclWrapperF wrapper, int *position, int *value) {
  set_value(wrapper_of(wrapper).current_kernel(), *position, sizeof *value, value, Number::integer);
}

void oclsetfloatconstargc_(OclWrapperF wrapper, int *position, float *value) {
  set_value(wrapper_of(wrapper).current_kernel(), *position, sizeof *value, value, Number::floating);
}

void runoclc_(OclWrapperF wrapper, int *global, int *local, float *milliseconds) {
  run_timed(wrapper, 1, global, local, milliseconds);
}

void runoclc2d_(OclWrapperF wrapper, int *global, int *local, float *milliseconds) {
  run_timed(wrapper, 2, global, local, milliseconds);
}

void runoclc3d_(OclWrapperF wrapper, int *global, int *local, float *milliseconds) {
  run_timed(wrapper, 3, global, local, milliseconds);
}

void runocl_(OclWrapperF wrapper, int *global, int *local) { run(wrapper, 1, global, local); }

void oclenqueuendrangec_(OclWrapperF wrapper, int *global, int *local) {
  bound_ranges[&wrapper_of(wrapper)] = {*global, *local};
}

void oclrunc_(OclWrapperF wrapper) {
  const auto bound = bound_ranges.find(&wrapper_of(wrapper));
  if (bound == bound_ranges.end()) refuse("oclrunc_ has no range: call oclenqueuendrangec_ first");
  run(wrapper, 1, &bound->second.first, &bound->second.second);
}

// The number lives with the thread, so the map needs no contents. Threads may arrive here together.
void oclsetinstancec_(int64_t *map, int64_t *instance) {
  __atomic_store_n(map, 1, __ATOMIC_RELAXED);
  instance_number = *instance;
}

void oclgetinstancec_(int64_t *, int64_t *instance) { *instance = instance_number; }

#define OCLKIT_ALSO_KNOWN_AS(function, name) decltype(function) name __attribute__((alias(#function)))
OCLKIT_ALSO_KNOWN_AS(oclsetarrayargc_, oclsetfloatarrayargc_);
OCLKIT_ALSO_KNOWN_AS(oclsetarrayargc_, oclsetfloatarrayarg_);
OCLKIT_ALSO_KNOWN_AS(oclinitc_, oclinit_);
OCLKIT_ALSO_KNOWN_AS(oclgetmaxcomputeunitsc_, oclgetmaxcomputeunits_);
OCLKIT_ALSO_KNOWN_AS(oclmakereadbufferc_, oclmakereadbuffer_);
OCLKIT_ALSO_KNOWN_AS(oclmakewritebufferc_, oclmakewritebuffer_);
OCLKIT_ALSO_KNOWN_AS(oclwritebufferc_, oclwritebuffer_);
OCLKIT_ALSO_KNOWN_AS(oclreadbufferc_, oclreadbuffer_);
OCLKIT_ALSO_KNOWN_AS(oclsetintconstargc_, oclsetintconstarg_);
