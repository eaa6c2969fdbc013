// cuBLAS, as a limit for the two products. Its matrices are stored by columns, so it sees ours transposed.
#include "../cuda_device.cuh"
#include "support.cuh"

#include <cublas_v2.h>

static const float one = 1, zero = 0;

// Calls `product` with a handle, the scalar that is the first argument, and the three arrays.
template <class Product> static const char *with_cublas(void **arguments, Product product) {
  static cublasHandle_t handle;
  cublasStatus_t status = handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&handle);
  if (status == CUBLAS_STATUS_SUCCESS)
    status = product(handle, argument<int>(arguments, 0), argument<float *>(arguments, 1),
                     argument<float *>(arguments, 2), argument<float *>(arguments, 3));
  return status == CUBLAS_STATUS_SUCCESS ? nullptr : cublasGetStatusString(status);
}

static const char *gemv(const size_t extent[3], void **arguments) {
  return with_cublas(arguments, [=](cublasHandle_t handle, int columns, float *a, float *x, float *y) {
    return cublasSgemv(handle, CUBLAS_OP_T, columns, extent[0], &one, a, columns, x, 1, &zero, y, 1);
  });
}

static const char *gemm(const size_t[3], void **arguments) {
  return with_cublas(arguments, [](cublasHandle_t handle, int n, float *a, float *b, float *c) {
    return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n);
  });
}

EXPORTED BenchVariant matvec_variants[] = {{"cublasSgemv", gemv}, {}};
EXPORTED BenchVariant matmul_variants[] = {{"cublasSgemm", gemm}, {}};
EXPORTED BenchCuda bench_cuda = {open_device, allocate, release, copy, nullptr, finish};
