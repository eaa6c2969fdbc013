"""A binding as other languages make them: it repeats the layouts, and finds the final forms by name."""

import ctypes as c

handle, size = c.c_void_p, c.c_size_t


def struct(*types):
    return type("struct", (c.Structure,), {"_fields_": [(f"field{i}", kind) for i, kind in enumerate(types)]})


telajax = c.CDLL("libtelajax.so.0")
telajax.telajax_device_init.restype = struct(handle, handle, handle, handle)
telajax.telajax_wrapper_build.restype = struct(c.c_char_p, handle)
telajax.telajax_kernel_build.restype = struct(handle, handle, c.c_int, size * 3, size * 3)
telajax.telajax_device_mem_alloc.restype = handle

device = c.byref(telajax.telajax_device_init(0, None, None))
source = b"void twice(__global int *); __kernel void k(__global int *v) { twice(v + get_global_id(0)); }"
wrapper = telajax.telajax_wrapper_build(b"k", source, None, device, None)
kernel = telajax.telajax_kernel_build(b"void twice(int *v) { *v *= 2; }", None, None, c.byref(wrapper), device, None)
values, event = (c.c_int * 3)(1, 2, 3), handle()
memory = handle(telajax.telajax_device_mem_alloc(size(12), c.c_uint64(1), device, None))
results = [
    telajax.telajax_device_mem_write(device, memory, values, size(12), 0, None, None),
    telajax.telajax_kernel_set_dim(1, (size * 1)(3), None, c.byref(kernel)),
    telajax.telajax_kernel_set_args(1, (size * 1)(8), (handle * 1)(c.addressof(memory)), c.byref(kernel)),
    telajax.telajax_kernel_enqueue(c.byref(kernel), device, c.byref(event)),
    telajax.telajax_device_mem_read(device, memory, values, size(12), 1, c.byref(event), None),
    telajax.telajax_device_finalize(device),
]
print(any(results), list(values), kernel.field2, list(kernel.field3))
