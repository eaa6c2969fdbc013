/* OclKit's C API. See docs/c-api.md. */
#ifndef OCLKIT_OCLKIT_H
#define OCLKIT_OCLKIT_H

#include <oclkit/handles.hpp>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* OCLKIT_OK, or a negative OpenCL status. A call that fails leaves its results as they were. */
typedef int oclkit_status;
enum {
  OCLKIT_OK = 0,
  OCLKIT_FAULT = -14, /* a kernel stopped early: assert, abort, exit, or no stack or heap left */
};

/* Why this thread's latest failed call failed. Valid until the next one does. */
const char *oclkit_message(void);
/* Unless `status` is OCLKIT_OK, prints the message on stderr and exits with 1. */
void oclkit_check(oclkit_status status);
/* For language bindings: sets the message, and returns CL_INVALID_VALUE. */
oclkit_status oclkit_fail(const char *message);

/* Handles are looked up, never followed, so one that is null, released or of the wrong kind is an error. */
typedef struct oclkit_device oclkit_device;
typedef struct oclkit_memory oclkit_memory;
typedef struct oclkit_module oclkit_module;

/* Another handle of the same object, which lasts until all of its handles have been released. Null stays null. */
oclkit_status oclkit_share(const void **copy, const void *handle);
/* Does nothing with a handle that is null or already released. */
void oclkit_release(const void *handle);

/* `selector` is written like OCLKIT_DEVICE. With NULL or "", the best device. */
oclkit_status oclkit_open(oclkit_device **device, const char *selector);
/* Waits for all work. */
oclkit_status oclkit_finish(oclkit_device *device);
/* Finishes, then releases the handle whatever the status. */
oclkit_status oclkit_close(oclkit_device *device);

typedef struct oclkit_device_info {
  const char *name, *platform_name, *type; /* valid while the device is open */
  size_t compute_units, memory_size, max_buffer_size;
} oclkit_device_info;
oclkit_status oclkit_describe(oclkit_device *device, oclkit_device_info *info);
oclkit_status oclkit_raw_queue(oclkit_device *device, cl_command_queue *queue);

enum oclkit_kind {
  OCLKIT_ANY, /* bytes that fit any type */
  OCLKIT_BOOL,
  OCLKIT_SIGNED,
  OCLKIT_UNSIGNED,
  OCLKIT_INTEGER, /* of either sign */
  OCLKIT_FLOATING,
  OCLKIT_COMPLEX,
  OCLKIT_RECORD,  /* a struct, union or vector */
  OCLKIT_ADDRESS, /* a pointer */
};

typedef struct oclkit_type {
  int kind;
  size_t size;
} oclkit_type;

/* Device memory. Counts and offsets are elements. <oclkit/typed.h> has the forms that check types. */

/* A copy of `data`, or zeros if that is null. */
oclkit_status oclkit_create_memory(oclkit_memory **memory, oclkit_device *device, const oclkit_type *type, size_t count,
                                   const void *data);
/* A view, with a handle of its own. */
oclkit_status oclkit_slice_memory(oclkit_memory **part, oclkit_memory *memory, size_t offset, size_t count);
/* Views for Fortran's arrays, whose first dimension is the fastest. A triplet is a first and a last index, counted
   from 1, and a step; a step of 0 drops the dimension. */
oclkit_status oclkit_shape_memory(oclkit_memory **view, oclkit_memory *memory, size_t rank, const int64_t *extents);
oclkit_status oclkit_section_memory(oclkit_memory **view, oclkit_memory *memory, size_t rank, const int64_t *triplets);
/* Both have finished with `data` when they return. With a null `offset`, `count` must be the whole size. */
oclkit_status oclkit_read_memory(oclkit_memory *memory, void *data, size_t count, const size_t *offset);
oclkit_status oclkit_write_memory(oclkit_memory *memory, const void *data, size_t count, const size_t *offset);
oclkit_status oclkit_fill_memory(oclkit_memory *memory, const void *element);
oclkit_status oclkit_copy_memory(oclkit_memory *target, oclkit_memory *source);
/* 0 if the handle is not valid. */
size_t oclkit_memory_size(oclkit_memory *memory);
/* Where kernels on the buffer's device find its first element, for as long as the memory lives. */
oclkit_status oclkit_memory_address(oclkit_memory *memory, void **address);
oclkit_status oclkit_raw_memory(oclkit_memory *memory, cl_mem *raw);

/* As a kernel's argument, a null pointer. A null handle is a mistake. */
#define OCLKIT_NULL_MEMORY ((oclkit_memory *)1)

typedef struct oclkit_point {
  int dimensions;
  int64_t values[7];
} oclkit_point;

/* All zeros for an entry with no index. If `begin` has no dimensions, `end` holds counts. */
typedef struct oclkit_range {
  oclkit_point begin, end, local;
  int padded;
} oclkit_range;

enum oclkit_form {
  OCLKIT_VALUE,  /* `data` is one object */
  OCLKIT_HOST,   /* `data` is `count` elements, which may be changed: a reduction's result, or a variable's value */
  OCLKIT_MEMORY, /* `data` is an oclkit_memory, which knows its type */
  OCLKIT_LOCAL,  /* `count` elements of local memory */
  OCLKIT_IMAGE,  /* `data` is a cl_mem */
  OCLKIT_SAMPLER /* `data` is a cl_sampler */
};

typedef struct oclkit_argument {
  int form;
  oclkit_type type;
  const void *data;
  size_t count;
} oclkit_argument;

/* A file; or, with `text`, a source whose name tells its language. */
typedef struct oclkit_source {
  const char *name, *text;
} oclkit_source;

/* A module that is linked into the program needs no handle: pass &oclkit_module_NAME. */
oclkit_status oclkit_load(const oclkit_module **module, const char *path);
/* `flags` are oclcc's, ending with NULL. They may be left out. */
oclkit_status oclkit_compile(const oclkit_module **module, oclkit_device *device, const oclkit_source *sources,
                             size_t count, const char *const *flags);

/* An object that was compiled for ranges of three dimensions must not link. */
#define oclkit_launch oclkit_launch_v1
/* Asynchronous, unless a reduction goes to the host. A null range is for an entry with no index. */
oclkit_status oclkit_launch(const oclkit_module *module, oclkit_device *device, const char *kernel,
                            const oclkit_range *range, const oclkit_argument *arguments, size_t count);
/* Exported variables. The second waits. */
oclkit_status oclkit_set(const oclkit_module *module, oclkit_device *device, const char *variable,
                         const oclkit_argument *value);
oclkit_status oclkit_get(const oclkit_module *module, oclkit_device *device, const char *variable,
                         const oclkit_argument *result);
/* For one of Fortran that is or has allocatables or pointers. An array of that kind takes `rank` lower bounds. */
oclkit_status oclkit_associate(const oclkit_module *module, oclkit_device *device, const char *variable,
                               oclkit_memory *memory, size_t rank, const int64_t *lower);

#ifdef __cplusplus
}
#else
#include <oclkit/typed.h>
#endif

#endif
