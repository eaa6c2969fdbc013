/* Telajax: runs a standard C function on an OpenCL device, called from a small OpenCL kernel, the wrapper.
 *
 * An int result is 0, or -1 after a message on stderr. `error` may be null; otherwise it receives the same code.
 * After a failure, an event that was asked for is null.
 * Sizes are bytes. When a wait or a blocking read returns, the callbacks of all completed commands have finished. */
#ifndef TELAJAX_H
#define TELAJAX_H

/* Programs rely on this for asprintf, M_PI and the like, even with -std=c99. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#endif

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TELAJAX_MEM_READ_WRITE CL_MEM_READ_WRITE
#define TELAJAX_MEM_WRITE_ONLY CL_MEM_WRITE_ONLY
#define TELAJAX_MEM_READ_ONLY CL_MEM_READ_ONLY

typedef cl_mem mem_t;
typedef cl_mem_flags mem_flags_t;
typedef cl_event event_t;

/* Bindings in other languages repeat these layouts. */
typedef struct device_s {
  cl_platform_id _platform;
  cl_device_id _device_id;
  cl_context _context;
  cl_command_queue _queue;
} device_t;

typedef struct wrapper_s {
  char *_name;
  cl_program _program;
} wrapper_t;

typedef struct kernel_s {
  cl_program _program;
  cl_kernel _kernel;
  int _work_dim;
  size_t _globalSize[3];
  size_t _localSize[3];
} kernel_t;

typedef void(CL_CALLBACK *telajax_callback_t)(cl_event event, cl_int status, void *user_data);

/* TELAJAX_DEVICE_TYPE (CPU, GPU or ACCELERATOR) chooses the device, and TELAJAX_OOO=1 an out-of-order queue. */
device_t telajax_device_init(int argc, char **argv, int *error);
int telajax_device_finalize(device_t *device);
int telajax_device_waitall(device_t *device);
int telajax_is_initialized(void);
int telajax_is_finalized(void);

mem_t telajax_device_mem_alloc(size_t size, mem_flags_t flags, device_t *device, int *error);
int telajax_device_mem_release(mem_t memory);
/* These block if `event` is null. Otherwise they borrow `host` until *event, which the caller owns, has completed. */
int telajax_device_mem_write(device_t *device, mem_t memory, void *host, size_t size, unsigned int n_wait,
                             const event_t *wait_list, event_t *event);
int telajax_device_mem_read(device_t *device, mem_t memory, void *host, size_t size, unsigned int n_wait,
                            const event_t *wait_list, event_t *event);

/* `ocl_source` is text, which may call functions that it only declares. One wrapper can serve many kernels. */
wrapper_t telajax_wrapper_build(const char *kernel_name, const char *ocl_source, const char *options, device_t *device,
                                int *error);
int telajax_wrapper_release(wrapper_t *wrapper);

/* Compiles C text with gcc-style flags, and links it to the wrapper. The kernel's range starts as one work-item. */
kernel_t telajax_kernel_build(const char *c_source, const char *cflags, const char *lflags, const wrapper_t *wrapper,
                              device_t *device, int *error);
/* With a null `local`, the driver chooses the work-group size. */
int telajax_kernel_set_dim(int work_dim, const size_t *global, const size_t *local, kernel_t *kernel);
int telajax_kernel_set_args(int n, size_t *sizes, void **values, kernel_t *kernel);
/* Asynchronous. `event` may be null; otherwise the caller owns *event. */
int telajax_kernel_enqueue(kernel_t *kernel, device_t *device, event_t *event);
/* These two act on the kernel's latest launch. */
int telajax_kernel_set_callback(telajax_callback_t callback, void *user_data, kernel_t *kernel);
int telajax_kernel_wait(kernel_t *kernel);
/* May be called from a callback. */
int telajax_kernel_release(kernel_t *kernel);

int telajax_event_set_callback(telajax_callback_t callback, void *user_data, event_t event);
int telajax_event_wait(int n, const event_t *list);
int telajax_event_release(event_t event);

/* The earlier forms of four functions. The macros below choose them by the number of arguments. */
int telajax_device_mem_write_blocking(device_t *device, mem_t memory, const void *host, size_t size);
int telajax_device_mem_read_blocking(device_t *device, mem_t memory, void *host, size_t size);
int telajax_kernel_enqueue_remembered(kernel_t *kernel, device_t *device);
kernel_t telajax_kernel_build_with_wrapper(const char *c_source, const char *cflags, const char *lflags,
                                           const char *kernel_name, const char *ocl_source, device_t *device,
                                           int *error);

#ifdef __cplusplus
}
#endif

/* `y` if exactly that many arguments follow. They may be up to 16, since the commas of a compound literal count. */
#define TELAJAX_IF_2(y, n, ...) TELAJAX_17TH(__VA_ARGS__, n, n, n, n, n, n, n, n, n, n, n, n, n, n, y, n, ~)
#define TELAJAX_IF_4(y, n, ...) TELAJAX_17TH(__VA_ARGS__, n, n, n, n, n, n, n, n, n, n, n, n, y, n, n, n, ~)
#define TELAJAX_IF_7(y, n, ...) TELAJAX_17TH(__VA_ARGS__, n, n, n, n, n, n, n, n, n, y, n, n, n, n, n, n, ~)
#define TELAJAX_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, chosen, ...) chosen

#define telajax_device_mem_write(...)                                                                                  \
  TELAJAX_IF_4(telajax_device_mem_write_blocking, telajax_device_mem_write, __VA_ARGS__)(__VA_ARGS__)
#define telajax_device_mem_read(...)                                                                                   \
  TELAJAX_IF_4(telajax_device_mem_read_blocking, telajax_device_mem_read, __VA_ARGS__)(__VA_ARGS__)
#define telajax_kernel_enqueue(...)                                                                                    \
  TELAJAX_IF_2(telajax_kernel_enqueue_remembered, telajax_kernel_enqueue, __VA_ARGS__)(__VA_ARGS__)
#define telajax_kernel_build(...)                                                                                      \
  TELAJAX_IF_7(telajax_kernel_build_with_wrapper, telajax_kernel_build, __VA_ARGS__)(__VA_ARGS__)

#endif
