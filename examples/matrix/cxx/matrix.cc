// Multiplies two matrices on the device, and checks the product on the host.
#include "OclWrapper.h"

int main() {
  const int n = 64;
  std::vector<float> a(n * n), b(n * n), c(n * n);
  for (int i = 0; i < n * n; i++) a[i] = i % 7, b[i] = i % 5;
  const size_t bytes = sizeof(float) * n * n;

  OclWrapper ocl(DEVIDX);
  ocl.loadKernel("matrix.cl", "multiply", KERNEL_OPTS);
  cl::Buffer a_buffer = ocl.makeReadBuffer(bytes, a.data());
  cl::Buffer b_buffer = ocl.makeReadBuffer(bytes, b.data());
  cl::Buffer c_buffer = ocl.makeWriteBuffer(bytes);

  ocl.enqueueNDRange(cl::NDRange(n * n));
  cl::Event done = ocl.runKernel(a_buffer, b_buffer, c_buffer, n);
  ocl.readBuffer(c_buffer, bytes, c.data());

  int wrong = 0;
  for (int i = 0; i < n * n; i++) {
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[i / n * n + k] * b[k * n + i % n];
    wrong += sum != c[i];
  }
  std::cout << wrong << " wrong elements, " << ocl.getExecutionTime(done) << " ms on "
            << ocl.devices[ocl.deviceIdx].getInfo<CL_DEVICE_NAME>() << '\n';
  return wrong != 0;
}
