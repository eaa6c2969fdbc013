/* Declarations only: a device has no OpenACC library, so a kernel that reaches one of these is a build error. */
#ifndef _OPENACC_H
#define _OPENACC_H 1

#include <stddef.h>

typedef enum acc_device_t {
  acc_device_none,
  acc_device_default,
  acc_device_host,
  acc_device_not_host = 4,
  acc_device_nvidia,
  acc_device_radeon = 8
} acc_device_t;
enum { acc_async_noval = -1, acc_async_sync = -2 };

int acc_get_num_devices(acc_device_t), acc_get_device_num(acc_device_t), acc_on_device(acc_device_t),
    acc_async_test(int), acc_async_test_all(void), acc_is_present(void *, size_t);
acc_device_t acc_get_device_type(void);
void acc_set_device_type(acc_device_t), acc_set_device_num(int, acc_device_t), acc_init(acc_device_t),
    acc_shutdown(acc_device_t), acc_wait(int), acc_wait_all(void), acc_free(void *);
void *acc_malloc(size_t), *acc_copyin(void *, size_t), *acc_create(void *, size_t), *acc_deviceptr(void *),
    *acc_hostptr(void *);
void acc_copyout(void *, size_t), acc_delete(void *, size_t), acc_update_device(void *, size_t),
    acc_update_self(void *, size_t), acc_memcpy_to_device(void *, void *, size_t),
    acc_memcpy_from_device(void *, void *, size_t);

#endif
