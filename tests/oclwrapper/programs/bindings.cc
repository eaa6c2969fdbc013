// What programs expect of the old cl.hpp.
#define __CL_ENABLE_EXCEPTIONS
#define __NO_STD_VECTOR
#include <CL/cl.hpp>

#include "cl.hpp"
#include <CL/opencl.hpp>
#include <OclWrapper.h>

#include "check.h"
using namespace std;

static const char text[] =
    "__kernel void fill(__global int *out, __local int *room, int n) { *room = n; *out = *room; }";

/// Runs on the default queue, as make_kernel does when it is given none.
static int fill(OclWrapper &ocl, const cl::Program &program, int n) {
  program.build(cl::vector<cl::Device>(1, ocl.devices[ocl.deviceIdx]));
  cl::make_kernel<cl::Buffer, cl::LocalSpaceArg, int> functor(cl::Kernel(program, "fill"));
  cl::Buffer buffer = ocl.makeWriteBuffer(4);
  cl::Event event = functor(cl::EnqueueArgs(cl::NDRange(1), cl::NDRange(1)), buffer, cl::__local(4), n);
  CHECK(event.getInfo<CL_EVENT_COMMAND_QUEUE>()() == ocl.queue());
  ocl.readBuffer(buffer, 4, &n);
  return n;
}

static void sources(OclWrapper &ocl) {
  const cl::Context &context = *ocl.context_p;
  cl::Program::Sources counted(1, make_pair(text, sizeof text)), pieces, braced{{text, strlen(text)}}, strings{text};
  pieces.push_back(make_pair("// first\n", 10));
  pieces.push_back(make_pair(text, 0));
  CHECK(counted[0].first == text && counted[0].second == sizeof text);
  cl::Program::Sources filled(1);
  filled[0].first = text;
  CHECK(fill(ocl, cl::Program(context, filled), 2) == 2);
  cl_int error = -1;
  int n = 0;
  for (const cl::Program &program :
       {cl::Program(context, counted), cl::Program(context, pieces, &error), cl::Program(context, braced),
        cl::Program(context, strings), cl::Program(context, vector<string>(1, text)), cl::Program(context, text),
        cl::Program(context, vector<pair<const char *, ::size_t>>(1, make_pair(text, sizeof text)))})
    n += fill(ocl, program, 3);
  CHECK(n == 21 && error == CL_SUCCESS);

  const cl::Program built(context, text, true);
  const vector<vector<unsigned char>> images = built.getInfo<CL_PROGRAM_BINARIES>();
  const cl::Program::Binaries binaries(1, make_pair(static_cast<const void *>(images[0].data()), images[0].size()));
  const VECTOR_CLASS<cl::Device> devices = context.getInfo<CL_CONTEXT_DEVICES>();
  CHECK(fill(ocl, cl::Program(context, devices, binaries), 4) == 4);
  CHECK(fill(ocl, cl::Program(context, devices, images), 5) == 5);
  const cl::Program owner = cl::Kernel(built, "fill").getInfo<CL_KERNEL_PROGRAM>();
  CHECK(owner() == built());
}

int main() {
  OclWrapper ocl;
  sources(ocl);
  {
    OclWrapper later;
    CHECK(fill(later, cl::Program(*later.context_p, text), 6) == 6);
  }
  CHECK(fill(ocl, cl::Program(*ocl.context_p, text), 7) == 7);

  cl::vector<cl::Device> devices;
  devices = ocl.context_p->getInfo<CL_CONTEXT_DEVICES>();
  cl::STRING_CLASS name = devices[0].getInfo<CL_DEVICE_NAME>();
  CHECK(devices.size() == 1 && name == ocl.devices[ocl.deviceIdx].getInfo<CL_DEVICE_NAME>());

  int grid[] = {1, 2, 3, 4}, column[2];
  cl::size_t<3> origin, zero, region;
  origin[0] = 4, region[0] = 4, region[1] = 2, region[2] = 1;
  ocl.queue.enqueueReadBufferRect(ocl.makeReadBuffer(16, grid), CL_TRUE, origin, zero, region, 8, 0, 4, 0, column);
  CHECK(column[0] == 2 && column[1] == 4);

  try {
    cl::Buffer(*ocl.context_p, CL_MEM_READ_ONLY, 0);
  } catch (const cl::Error &error) {
    CHECK(error.err() == CL_INVALID_BUFFER_SIZE);
    cout << "checked\n";
  }
}
