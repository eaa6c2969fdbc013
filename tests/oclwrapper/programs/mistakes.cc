// Makes the mistake that its argument names. Built with CLHPP's exceptions on, and off.
#include "OclWrapper.h"

int main(int, char **argv) {
  const std::string mistake = argv[1];
  std::cout << "before\n";
  if (mistake == "device") OclWrapper(99);
  if (mistake == "platform") OclWrapper(0, 99);
  OclWrapper ocl;
  float host[8] = {};
  cl::Buffer x = ocl.makeReadBuffer(16), y = ocl.makeWriteBuffer(16);
  if (mistake == "load") ocl.loadKernel(argv[2], argv[3]);
  if (mistake == "binary") ocl.loadBinary(argv[2]);
  if (mistake == "no-program") ocl.loadKernel("scale");
  if (mistake == "no-kernel") ocl.setArg(0, x);
  if (mistake == "negative") ocl.makeReadBuffer(-4);
  if (mistake == "huge") ocl.makeReadBuffer(1ul << 50);
  if (mistake == "overrun") ocl.writeBuffer(x, sizeof host, host);
  if (mistake == "null-host") ocl.readBuffer(x, 16, NULL);
  if (mistake == "null-buffer") ocl.readBuffer(cl::Buffer(), 16, host);
  if (mistake == "checkErr") checkErr(CL_INVALID_VALUE, "my step");
  if (mistake == "direct") {

#ifdef __CL_ENABLE_EXCEPTIONS
    try {
      cl::Buffer(*ocl.context_p, CL_MEM_READ_ONLY, 0);
    } catch (const cl::Error &error) {
      std::cout << "thrown " << error.err() << '\n';
    }
#else
    cl_int code = 0;
    cl::Buffer(*ocl.context_p, CL_MEM_READ_ONLY, size_t(0), NULL, &code);
    std::cout << "returned " << code << '\n';
#endif
    return 0;
  }

  ocl.loadKernel("kernels.cl", "scale");
  if (mistake == "store") ocl.storeBinary("no/such/directory.bin");
  if (mistake == "keep") ocl.storeBinary(argv[2]);
  if (mistake == "position") ocl.makeReadBufferPos(NBUFS, 16);
  if (mistake == "empty-position") ocl.readBufferPos(1, 16, host);
  if (mistake == "unbound") ocl.runKernel(x, y, 1.0f, 1);
  ocl.enqueueNDRange(cl::NDRange(4), mistake == "group" ? cl::NDRange(3) : cl::NullRange);
  if (mistake == "unset") ocl.runKernel(x, y, 1.0f);
  if (mistake == "size") ocl.runKernel(x, y, 1.0, 1);
  if (mistake == "value-for-buffer") ocl.runKernel(x, 5l, 1.0f, 1);
  if (mistake == "int-for-float") ocl.runKernel(x, y, 3, 1);
  if (mistake == "float-for-int") ocl.runKernel(x, y, 1.0f, 1.0f);
  if (mistake == "extra") ocl.runKernel(x, y, 1.0f, 1, 2);
  ocl.runKernel(x, y, 1.0f, 1).wait();
}
