// Oclgrind 21.10's optimiser makes llvm.fshl of this, which its interpreter lacks.
static ulong joined(ulong high, ulong low) { return high << 8 | low >> 56; }

__kernel void bug(__global long *data) {
  data[0] = joined(data[2], ~data[3]);
  data[1] = 0xff;
}
