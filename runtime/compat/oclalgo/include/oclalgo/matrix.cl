#ifndef VAR_TYPE
#define VAR_TYPE int
#endif
#ifndef BLOCK_SIZE
#define BLOCK_SIZE 32
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

typedef enum { ROW, COL } PackingType;

typedef struct {
  int rows, cols;
  PackingType packing;
} matrix_param_t;

// The range is (rows, cols). Any order of the elements will do, and in this one neighbours read neighbouring memory.
static size_t element(void) { return get_global_id(1) * get_global_size(0) + get_global_id(0); }

__kernel void matrix_add(__global const VAR_TYPE *A, __global const VAR_TYPE *B, __global VAR_TYPE *C) {
  C[element()] = A[element()] + B[element()];
}

__kernel void matrix_sub(__global const VAR_TYPE *A, __global const VAR_TYPE *B, __global VAR_TYPE *C) {
  C[element()] = A[element()] - B[element()];
}

// Zero outside the matrix.
static VAR_TYPE at(__global const VAR_TYPE *matrix, matrix_param_t shape, size_t row, size_t col) {
  if (row >= (size_t)shape.rows || col >= (size_t)shape.cols) return 0;
  return matrix[shape.packing == ROW ? row * shape.cols + col : col * shape.rows + row];
}

// The range is (B's cols, A's rows), rounded up to work-groups of (BLOCK_SIZE, BLOCK_SIZE). C is row-major.
__kernel void matrix_mul(__global const VAR_TYPE *A, __global const matrix_param_t *A_param, __global const VAR_TYPE *B,
                         __global const matrix_param_t *B_param, __global VAR_TYPE *C) {
  __local VAR_TYPE a_tile[BLOCK_SIZE][BLOCK_SIZE], b_tile[BLOCK_SIZE][BLOCK_SIZE];
  const matrix_param_t a = *A_param, b = *B_param;
  const size_t col = get_global_id(0), row = get_global_id(1), x = get_local_id(0), y = get_local_id(1);
  VAR_TYPE sum = 0;
  for (size_t start = 0; start < (size_t)a.cols; start += BLOCK_SIZE) {
    a_tile[y][x] = at(A, a, row, start + x);
    b_tile[y][x] = at(B, b, start + y, col);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < BLOCK_SIZE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < (size_t)a.rows && col < (size_t)b.cols) C[row * b.cols + col] = sum;
}

// DMatrix's sum and difference, for a range that is rounded up.
__kernel void matrix_combine(__global const VAR_TYPE *A, __global const VAR_TYPE *B, __global VAR_TYPE *C, ulong count,
                             int subtract) {
  const size_t i = get_global_id(0);
  if (i < count) C[i] = subtract ? A[i] - B[i] : A[i] + B[i];
}
