__global__ void nbody(int n, float softening, const float4 *__restrict__ bodies, float *__restrict__ acceleration) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; j++) {
    float4 other = bodies[j];
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float r2 = dx * dx + dy * dy + dz * dz + softening;
    float pull = other.w / (r2 * sqrtf(r2));
    ax += pull * dx;
    ay += pull * dy;
    az += pull * dz;
  }
  acceleration[3 * i] = ax;
  acceleration[3 * i + 1] = ay;
  acceleration[3 * i + 2] = az;
}
