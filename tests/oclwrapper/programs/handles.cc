// Passes handles between the C interface and the class, both ways. It also brings its own wsecond.
#include "OclWrapperF.h"
#include "check.h"

double wsecond() { return -1; }

int main() {
  int64_t wrapper, buffer;
  int bytes = 4, zero = 0, one = 1, out = 0;
  float milliseconds;
  oclinitc_(&wrapper, "other.cl", "answer");
  oclmakewritebufferc_(&wrapper, &buffer, &bytes);
  OclWrapper *ocl = fromWord<OclWrapper *>(wrapper);
  ocl->enqueueNDRange();
  ocl->runKernel(*fromWord<cl::Buffer *>(buffer)).wait();
  oclreadbufferc_(&wrapper, &buffer, &bytes, &out);
  CHECK(out == 42 && ocl->kernel.getInfo<CL_KERNEL_FUNCTION_NAME>() == "answer" && wsecond() == -1);

  OclWrapper own;
  own.loadKernel("kernels.cl", "scale");
  own.loadKernel("where");
  cl::Buffer memory(*own.context_p, CL_MEM_READ_WRITE, 4);
  wrapper = toWord(&own), buffer = toWord<cl::Buffer *>(&memory);
  oclsetarrayargc_(&wrapper, &zero, &buffer);
  runoclc_(&wrapper, &one, &one, &milliseconds);
  own.readBuffer(memory, 4, &out);
  CHECK(out == 111000);

  own.loadKernel("scale");
  std::cout << own.devices[own.deviceIdx].getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() << ' '
            << own.kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(own.devices[own.deviceIdx])
            << '\n';
}
