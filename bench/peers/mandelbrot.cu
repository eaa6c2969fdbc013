__global__ void mandelbrot(int n, float pixel, int limit, int *__restrict__ steps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  float cr = -2.0f + x * pixel, ci = -1.25f + y * pixel;
  float zr = 0, zi = 0;
  int count = 0;
  while (count < limit && zr * zr + zi * zi <= 4) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
    count++;
  }
  steps[y * n + x] = count;
}
