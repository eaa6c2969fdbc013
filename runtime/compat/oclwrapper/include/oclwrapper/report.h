// Queries and reports that need no library. They call OpenCL's C API, so CLHPP's configuration does not change them.
#ifndef OCLWRAPPER_REPORT_H
#define OCLWRAPPER_REPORT_H

#include "session.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

namespace oclkit_wrapper {

/// The line "ERROR: what (code)". If `what` has more lines, they follow.
inline std::string error_text(const std::string &what, cl_int code) {
  const std::size_t end = std::min(what.find('\n'), what.size());
  const std::string number = " (" + std::to_string(code) + ")";
  std::string line = what.substr(0, end);
  if (end < what.size() && !line.empty() && line.back() == ':') line.pop_back();
  if (line.size() < number.size() || line.compare(line.size() - number.size(), number.size(), number)) line += number;
  return "ERROR: " + line + what.substr(end) + "\n";
}

[[noreturn]] inline void fail(const std::string &what, cl_int code) {
  std::cout.flush();
  std::cerr << error_text(what, code);
  std::exit(1);
}

inline void require(cl_int code, const char *what) {
  if (code != CL_SUCCESS) fail(what, code);
}

template <class Value> Value device_value(cl_device_id device, cl_device_info name) {
  Value value = Value();
  require(clGetDeviceInfo(device, name, sizeof value, &value, nullptr), "clGetDeviceInfo");
  return value;
}

template <class Query, class Object> std::string query_text(Query query, Object object, cl_uint name) {
  std::size_t size = 0;
  require(query(object, name, 0, nullptr, &size), "asking for a device's or platform's description");
  std::string text(size + 1, '\0');
  require(query(object, name, size, &text[0], nullptr), "asking for a device's or platform's description");
  return text.c_str();
}

inline void report_device(cl_device_id device) {
#define OCLWRAPPER_TEXT(name) #name "\t" << query_text(clGetDeviceInfo, device, name) << '\n'
#define OCLWRAPPER_NUMBER(Type, name) #name "\t" << device_value<Type>(device, name) << '\n'
  std::cout << "Device Info:\n";
  std::cout << OCLWRAPPER_TEXT(CL_DEVICE_NAME);
  std::cout << OCLWRAPPER_TEXT(CL_DEVICE_VENDOR);
  std::cout << OCLWRAPPER_TEXT(CL_DEVICE_VERSION);
  std::cout << OCLWRAPPER_TEXT(CL_DEVICE_PROFILE);
  std::cout << OCLWRAPPER_TEXT(CL_DEVICE_EXTENSIONS);
  std::cout << OCLWRAPPER_NUMBER(cl_device_type, CL_DEVICE_TYPE);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  std::cout << OCLWRAPPER_NUMBER(std::size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_ADDRESS_BITS);
  std::cout << OCLWRAPPER_NUMBER(cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE);
  std::cout << OCLWRAPPER_NUMBER(cl_ulong, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_ulong, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE);
  std::cout << OCLWRAPPER_NUMBER(cl_uint, CL_DEVICE_LOCAL_MEM_TYPE);
  std::cout << OCLWRAPPER_NUMBER(cl_bool, CL_DEVICE_IMAGE_SUPPORT);
  std::cout << OCLWRAPPER_NUMBER(cl_bool, CL_DEVICE_ENDIAN_LITTLE) << std::flush;
#undef OCLWRAPPER_TEXT
#undef OCLWRAPPER_NUMBER
}

inline void report_platform(cl_platform_id platform) {
#define OCLWRAPPER_TEXT(name) #name "\t" << query_text(clGetPlatformInfo, platform, name) << '\n'
  std::cout << "Platform Info:\n";
  std::cout << OCLWRAPPER_TEXT(CL_PLATFORM_NAME);
  std::cout << OCLWRAPPER_TEXT(CL_PLATFORM_VENDOR);
  std::cout << OCLWRAPPER_TEXT(CL_PLATFORM_VERSION);
  std::cout << OCLWRAPPER_TEXT(CL_PLATFORM_PROFILE);
  std::cout << OCLWRAPPER_TEXT(CL_PLATFORM_EXTENSIONS) << std::flush;
#undef OCLWRAPPER_TEXT
}

} // namespace oclkit_wrapper

#endif
