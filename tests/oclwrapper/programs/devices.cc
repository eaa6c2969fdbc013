// Device choice, on a machine whose one platform has two CPU devices. With an argument, it prints what the build's
// settings give: the device's index, NTH and the flags of a buffer that the C interface makes.
#include "OclWrapperF.h"
#include "check.h"

#include <memory>

static std::unique_ptr<OclWrapper> outlives_the_driver;

static void show_settings() {
  int64_t wrapper, buffer;
  int seen[2], bytes = sizeof seen, zero = 0, one = 1;
  oclinitc_(&wrapper, "kernels.cl", "macros");
  oclmakereadwritebufferptrc_(&wrapper, &buffer, &bytes, seen);
  oclsetarrayargc_(&wrapper, &zero, &buffer);
  runocl_(&wrapper, &one, &zero);
  oclreadbufferc_(&wrapper, &buffer, &bytes, seen);
  CHECK(OclWrapper().deviceIdx == fromWord<OclWrapper *>(wrapper)->deviceIdx);
  std::cout << "device " << OclWrapper().deviceIdx << " nth " << seen[0] << " flags "
            << fromWord<cl::Buffer *>(buffer)->getInfo<CL_MEM_FLAGS>() << '\n';
}

static bool is_on(OclWrapper &ocl, int index) {
  CHECK(cl::Program(*ocl.context_p, "kernel void k() {}").build(ocl.devices) == CL_SUCCESS);
  std::vector<cl::Device> all;
  cl::Platform::getDefault().getDevices(CL_DEVICE_TYPE_CPU, &all);
  return ocl.deviceIdx == index && ocl.devices.size() == 2 && ocl.devices[index]() == all[index]() &&
         ocl.queue_p->getInfo<CL_QUEUE_DEVICE>()() == all[index]();
}

int main(int count, char **arguments) {
  const std::string request = count > 1 ? arguments[1] : "";
  if (request == "settings") return show_settings(), 0;
  std::cout << "before\n";
  if (request == "true") OclWrapper(true);

  OclWrapper ocl, second(1), device_first(1, 0), old(false, 1), loaded("other.cl", "answer", "", 1, 0);
  if (request == "selectGPU") ocl.selectGPU();
  if (request == "selectACC") ocl.selectACC();
  CHECK(is_on(ocl, 0) && is_on(second, 1) && is_on(device_first, 1) && is_on(old, 1) && is_on(loaded, 1));
  CHECK(ocl.nPlatforms == 1 && ocl.platformIdx == 0 && ocl.hasCPU(0) && !ocl.hasGPU(0) && !ocl.hasACC(0));
  CHECK(ocl.nDevices(0, "CPU") == 2 && ocl.nDevices(0, "GPU") == 0 && ocl.nDevices(0, "any") == 2);
  CHECK((ocl.selectDevice(1), ocl.createQueue(), is_on(ocl, 1)) && (ocl.selectDevice(), is_on(ocl, 0)));
  CHECK((ocl.selectDevice(0, 1), is_on(ocl, 1)) && (ocl.selectCPU(), is_on(ocl, 0)));
  CHECK((ocl.selectDevice(0, 1, CPU), is_on(ocl, 1)));
  ocl.showDeviceInfo();

  outlives_the_driver.reset(new OclWrapper("other.cl", "answer"));
  outlives_the_driver->enqueueNDRange();
  outlives_the_driver->runKernel(outlives_the_driver->makeWriteBuffer(4));
}
