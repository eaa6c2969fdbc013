#ifndef OCLWRAPPER_DEVICE_INFO_H
#define OCLWRAPPER_DEVICE_INFO_H

#include "CL/cl.hpp"

#include "oclwrapper/report.h"
#include "oclwrapper/settings.h"

#include <map>

#pragma weak oclkit_wrapper_settings

/// Needs no library but OpenCL's.
class DeviceInfo {
public:
  unsigned max_compute_units(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_uint>(device(), CL_DEVICE_MAX_COMPUTE_UNITS);
  }
  unsigned long max_work_group_size(const cl::Device &device) const {
    return oclkit_wrapper::device_value<std::size_t>(device(), CL_DEVICE_MAX_WORK_GROUP_SIZE);
  }
  /// In MiB.
  unsigned long global_mem_size(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_ulong>(device(), CL_DEVICE_GLOBAL_MEM_SIZE) >> 20;
  }
  /// In KiB.
  unsigned long local_mem_size(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_ulong>(device(), CL_DEVICE_LOCAL_MEM_SIZE) >> 10;
  }
  /// In bytes.
  unsigned long global_mem_max_alloc_size(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_ulong>(device(), CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }
  unsigned global_mem_cache_type(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_uint>(device(), CL_DEVICE_GLOBAL_MEM_CACHE_TYPE);
  }
  bool is_little_endian(const cl::Device &device) const {
    return oclkit_wrapper::device_value<cl_bool>(device(), CL_DEVICE_ENDIAN_LITTLE);
  }
  bool isCPU(const cl::Device &device) const { return has_type(device, CL_DEVICE_TYPE_CPU); }
  bool isGPU(const cl::Device &device) const { return has_type(device, CL_DEVICE_TYPE_GPU); }
  bool isACC(const cl::Device &device) const { return has_type(device, CL_DEVICE_TYPE_ACCELERATOR); }

  /// Silent unless the program or its library was built with DEVINFO.
  void show(const cl::Device &device) const {
    if (oclkit_wrapper::macro_settings.device_info || (&oclkit_wrapper_settings && oclkit_wrapper_settings.device_info))
      oclkit_wrapper::report_device(device());
  }

private:
  static bool has_type(const cl::Device &device, cl_device_type type) {
    return oclkit_wrapper::device_value<cl_device_type>(device(), CL_DEVICE_TYPE) & type;
  }
};

#endif
