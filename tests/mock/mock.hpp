// A fake OpenCL driver, for the real ICD loader. Buffers hold their data. A kernel with "increment" in its name
// adds 1 to each int of its first argument, and other kernels do nothing. A source with "mock_mistake" in it does not
// build. Building one with "mock_mark_WORD" in it logs "mark WORD". A device's property KERNEL_LOCAL_MEM_SIZE is what
// each of its kernels takes of local memory.
//
//   OCLKIT_MOCK          its platforms: "Name|gpu=Device|acc=Device;Empty platform". A GPU has memory of its own,
//                        unlike an igpu or cpu. A platform with NVIDIA in its name has compute capability 9.0.
//                        Properties follow a device's name: "gpu=Old&VERSION=OpenCL 1.1&AVAILABLE=0". Those that
//                        properties.hpp lists answer clGetDeviceInfo; any other is for the mock's own code to read
//   OCLKIT_MOCK_VERSION  the driver's version
//   OCLKIT_MOCK_FAIL     "clName:n" fails that function's n-th call, from 1. "*:n" counts every call but retain and
//                        release, and "work:n" those that are not about platforms and devices. With "n+", all later
//                        ones fail too, as when a device is lost
//   OCLKIT_MOCK_STATUS   what a call that fails returns; by default CL_OUT_OF_RESOURCES
//   OCLKIT_MOCK_LOG      a file that gets a line for each build, transfer and launch, and the live objects at exit
//
// A copy of the library with "abort" in its file name aborts when it is asked for its platforms.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include <atomic>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace mock {

const cl_icd_dispatch *dispatch();
void add_object_functions(cl_icd_dispatch &table);

std::string setting(const char *name, const char *fallback = "");
void note(const std::string &line);
bool fails(const char *call);

inline const cl_int failure = std::stoi(setting("OCLKIT_MOCK_STATUS", "-5"));

/// Makes a function that returns a status obey OCLKIT_MOCK_FAIL.
template <auto Member> void let_fail(cl_icd_dispatch &table, const char *call) {
  static const auto function = table.*Member;
  static const char *const name = call;
  table.*Member = [](auto... arguments) { return fails(name) ? failure : function(arguments...); };
}
#define LET_FAIL(call) let_fail<&cl_icd_dispatch::call>(table, #call)

inline std::atomic<long> live_objects{0};
inline std::atomic<long> arguments_set{0};
inline std::atomic<long> events_made{0};

/// The last three arguments of every clGet...Info function.
struct Reply {
  std::size_t room;
  void *place;
  std::size_t *size;

  cl_int bytes(const void *data, std::size_t count) const {
    if (place && room < count) return CL_INVALID_VALUE;
    if (place) std::memcpy(place, data, count);
    if (size) *size = count;
    return CL_SUCCESS;
  }
  template <class T> cl_int value(const T &data) const { return bytes(&data, sizeof(T)); }
  cl_int text(const std::string &data) const { return bytes(data.c_str(), data.size() + 1); }
};

constexpr cl_ulong max_allocation = cl_ulong{6} << 30;
constexpr std::size_t max_group = 256;
constexpr std::size_t max_group_sizes[3] = {256, 16, 1};

} // namespace mock

// NOLINTBEGIN(bugprone-reserved-identifier)
struct _cl_device_id {
  const cl_icd_dispatch *table;
  cl_platform_id platform;
  std::string type, name;
  std::map<std::string, std::string> properties;
};

struct _cl_platform_id {
  const cl_icd_dispatch *table;
  std::string name;
  std::vector<cl_device_id> devices;
};
// NOLINTEND(bugprone-reserved-identifier)
