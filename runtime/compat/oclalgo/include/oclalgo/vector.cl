__kernel void vector_add(__global const int *A, __global const int *B, __global int *C) {
  const size_t i = get_global_id(0);
  C[i] = A[i] + B[i];
}

__kernel void modify(__global int *values, int addend) { values[get_global_id(0)] += addend; }
