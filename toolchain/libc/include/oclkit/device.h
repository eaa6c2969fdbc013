/* What the device link provides to the device libc. Not for users' code. */
#ifndef OCLKIT_DEVICE_H
#define OCLKIT_DEVICE_H

/* The state buffer, which starts with a struct oclkit_state_header. */
__attribute__((const)) void *__oclkit_state(void);

/* Regions of the state buffer, aligned to 16. They start as zeros, and exist only if reachable code asks for them. */
__attribute__((const)) void *__oclkit_heap(void);
__attribute__((const)) unsigned long __oclkit_heap_size(void);
__attribute__((const)) void *__oclkit_output(void);
__attribute__((const)) unsigned long __oclkit_output_size(void);

/* Ends this work-item. */
__attribute__((noreturn)) void __oclkit_stop(void);

/* The libc defines this, and generated code calls it too: it records an enum oclkit_fault, unless another work-item
   has recorded one, and stops. */
__attribute__((noreturn)) void __oclkit_fail(unsigned fault, int status);

#endif
