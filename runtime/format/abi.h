/* What generated code and the runtime share in memory. Stored objects depend on every offset and number here.
   This is C because the device libc includes it too. */
#ifndef OCLKIT_FORMAT_ABI_H
#define OCLKIT_FORMAT_ABI_H

#include <stdint.h>

/* Why a work-item stopped early. */
enum oclkit_fault {
  OCLKIT_FAULT_NONE = 0,
  OCLKIT_FAULT_ASSERT = 1, /* the message is "file:line: assertion 'text' failed" */
  OCLKIT_FAULT_ABORT = 2,
  OCLKIT_FAULT_EXIT = 3, /* the status is exit's argument */
  OCLKIT_FAULT_STACK = 4,
  OCLKIT_FAULT_HEAP = 5,
  OCLKIT_FAULT_BAD_CALL = 6, /* through a pointer that is no function of the call's type */
  OCLKIT_FAULT_TRAP = 7,     /* __builtin_trap; the message may say more */
  OCLKIT_FAULT_MOVED = 8,    /* the driver moved the state buffer, so the pointers stored in it are stale */
  OCLKIT_FAULT_THROW = 9     /* the message is "file:line: uncaught exception of type 'name'" */
};

struct oclkit_address_range {
  uint64_t begin, end;
};

/* The live buffers of a device whose addresses have been taken. `count` ranges follow, in order and disjoint. */
struct oclkit_address_table {
  uint64_t count, unused;
};

/* ---- The nvidia and portable images ---- */

/* The start of the state buffer. The first work-item to fail fills it in; the host clears what it has reported. */
struct oclkit_state_header {
  uint32_t fault;
  int32_t status;
  uint32_t output_used; /* bytes of whole output records */
  uint32_t output_lost; /* not zero once a record did not fit */
  char message[496];    /* ends with a NUL */
};

/* One printf call, formatted by the host. After this header comes the format with its NUL, then one item for each
   argument that the format consumes ('*' too): the text with its NUL for %s, else 8 bytes (an integer as the caller
   passed it, so only the conversion's own width is meaningful; or a double). Each part is padded to 8 bytes. */
struct oclkit_output_record {
  uint32_t size;   /* with this header */
  uint32_t stream; /* 1 for stdout, 2 for stderr */
};

/* ---- The native image ---- */

/* What the runtime offers to machine code on one thread. */
struct oclkit_native_thread {
  /* Records the fault and leaves the running chunk by longjmp. The message may be null. */
  void (*fail)(struct oclkit_native_thread *thread, uint32_t fault, int32_t status, const char *message);
  /* Recursion and alloca fail with OCLKIT_FAULT_STACK when the stack pointer would go below this. */
  uintptr_t stack_limit;
};

/* A box of indices for one thread to run. Unused dimensions are [0, 1). */
struct oclkit_native_chunk {
  int64_t begin[3];
  int64_t end[3];
  /* One for each parameter but the indices: a buffer's or reduction's data, or the address of a value's bytes. */
  void *const *arguments;
  /* Receives this chunk's reductions: Kernel::partial_size bytes, aligned to 16. */
  void *partial;
  struct oclkit_native_thread *thread;
  /* From version 2. Not zero if no buffer that the kernel writes overlaps another argument. */
  uint32_t disjoint;
};

/* x86-64, -v3 and -v4. On Arm the baseline is scalar, and the next level has the gangs. */
enum oclkit_native_level { OCLKIT_BASELINE, OCLKIT_AVX2, OCLKIT_AVX512, OCLKIT_LEVELS, OCLKIT_NEON = OCLKIT_AVX2 };

struct oclkit_native_kernel {
  /* Take the highest level that the processor has and that is not null. */
  void (*run[OCLKIT_LEVELS])(const struct oclkit_native_chunk *chunk);
  /* Folds `count` (at least 1) consecutive partials, which it overwrites, into the reduction arguments.
     Version 1 ignores `thread`. */
  void (*finish)(void *const *arguments, void *partials, uint64_t count, struct oclkit_native_thread *thread);
};

/* How a wrapper reaches machine code. `block` has a position in oclkit_module::kernels, then what would be
   oclkit_native_chunk::arguments for a kernel whose first parameter points to the result. It returns 0.
   After a fault the first word of `block` is all ones. */
struct oclkit_native_calls {
  int (*call)(struct oclkit_native_calls *calls, void *const *block);
};

/* A mutable variable. It exists once in the process, so the runtime swaps contents to give each device its own. */
struct oclkit_native_variable {
  void *address;
  uint64_t size;
};

/* What a linked module's global symbols are: oclkit_module_NAME_ID and the weak oclkit_module_NAME, or oclkit_module
   after `oclcc -shared`. */
struct oclkit_module {
  const void *record;
  uint64_t record_size;
  const struct oclkit_native_kernel *kernels; /* indexed by Variant::slot */
  const struct oclkit_native_variable *variables;
  uint64_t variable_count;
  /* From version 2. These are null except in oclkit_module_NAME, which stands for `unique`. Between the other two, the
     host's linker has put one byte for each module of that name. */
  const struct oclkit_module *unique;
  const char *namesakes, *namesakes_end;
  /* From version 2, and may be null. Frees the heap blocks that the variables now in place have listed. */
  void (*release)(void);
  /* Only if the manifest lists host_variables: where the host's linker found each of them, or null. */
  const void *const *host_variables;
};

#endif
