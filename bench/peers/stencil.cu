__global__ void stencil(int n, float alpha, const float *__restrict__ u, float *__restrict__ next) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || x > n - 2 || y < 1 || y > n - 2 || z < 1 || z > n - 2) return;
  int i = (z * n + y) * n + x;
  float around = u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + u[i - n * n] + u[i + n * n];
  next[i] = u[i] + alpha * (around - 6 * u[i]);
}
