// The answers of clGetDeviceInfo that a test can set, as "gpu=Name&MAX_PARAMETER_SIZE=1024". A property has the name
// of its key without CL_DEVICE_. Numbers are written as in C, and the elements of an array have commas between them.
#pragma once

#include "mock.hpp"

namespace mock {

struct Property {
  cl_device_info key;
  const char *name;
  std::size_t element_size; ///< 0 for a text
};

#define PROPERTY_OF(name, size) {CL_DEVICE_##name, #name, size}
constexpr Property known_properties[] = {
    PROPERTY_OF(ADDRESS_BITS, 4),
    PROPERTY_OF(AVAILABLE, 4),
    PROPERTY_OF(COMPILER_AVAILABLE, 4),
    PROPERTY_OF(COMPUTE_CAPABILITY_MAJOR_NV, 4),
    PROPERTY_OF(COMPUTE_CAPABILITY_MINOR_NV, 4),
    PROPERTY_OF(DOUBLE_FP_CONFIG, 8),
    PROPERTY_OF(EXTENSIONS, 0),
    PROPERTY_OF(GLOBAL_MEM_SIZE, 8),
    PROPERTY_OF(LOCAL_MEM_SIZE, 8),
    PROPERTY_OF(MAX_COMPUTE_UNITS, 4),
    PROPERTY_OF(MAX_CONSTANT_ARGS, 4),
    PROPERTY_OF(MAX_CONSTANT_BUFFER_SIZE, 8),
    PROPERTY_OF(MAX_MEM_ALLOC_SIZE, 8),
    PROPERTY_OF(MAX_PARAMETER_SIZE, 8),
    PROPERTY_OF(OPENCL_C_VERSION, 0),
    PROPERTY_OF(PCI_BUS_INFO_KHR, 4),
    PROPERTY_OF(SINGLE_FP_CONFIG, 8),
    PROPERTY_OF(TYPE, 8),
    PROPERTY_OF(UUID_KHR, 1),
    PROPERTY_OF(VENDOR, 0),
    PROPERTY_OF(VENDOR_ID, 4),
    PROPERTY_OF(VERSION, 0),
    // The headers of OpenCL 1.2 lack these keys.
    {0x1053, "SVM_CAPABILITIES", 8},
    {0x1063, "ATOMIC_MEMORY_CAPABILITIES", 8},
    {0x1064, "ATOMIC_FENCE_CAPABILITIES", 8},
};
#undef PROPERTY_OF

} // namespace mock
