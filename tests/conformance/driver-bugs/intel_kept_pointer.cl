// Intel's compiler for GPUs, 1.0.12504, overflows its stack: ocloc compile -device skl -file intel_kept_pointer.cl
__kernel void bug(__global long *data) {
  __global long *p = data, *q = 0, *r = 0;
  if (data[0]) p = 0;
  for (int n = data[5]; n > 0; --n)
    if (data[n] > 0)
      data[n] = r[0] + q[1], q = 0;
    else if (data[n] < 0)
      data[n + 1] = *q, q = p;
}
