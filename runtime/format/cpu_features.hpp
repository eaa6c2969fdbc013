// The features that -m options may add to a baseline processor, and that the runtime tests for. The names are LLVM's.
#pragma once

// clang-format off
#define OCLKIT_X86_FEATURES(X)                                                                                         \
  X("sse3") X("ssse3") X("sse4.1") X("sse4.2") X("sse4a") X("popcnt") X("lzcnt") X("movbe") X("bmi") X("bmi2")         \
  X("adx") X("aes") X("pclmul") X("sha") X("gfni") X("avx") X("avx2") X("f16c") X("fma") X("fma4") X("xop") X("vaes")  \
  X("vpclmulqdq") X("avxvnni") X("avx512f") X("avx512vl") X("avx512bw") X("avx512dq") X("avx512cd") X("avx512vbmi")    \
  X("avx512vbmi2") X("avx512ifma") X("avx512vnni") X("avx512bitalg") X("avx512vpopcntdq") X("avx512bf16")

/// Each has the word of the auxiliary vector that tells of it, and its bit there.
#define OCLKIT_ARM_FEATURES(X)                                                                                         \
  X("aes", HWCAP, AES) X("sha2", HWCAP, SHA2) X("sha3", HWCAP, SHA3) X("crc", HWCAP, CRC32) X("lse", HWCAP, ATOMICS)   \
  X("rdm", HWCAP, ASIMDRDM) X("rcpc", HWCAP, LRCPC) X("fullfp16", HWCAP, ASIMDHP) X("fp16fml", HWCAP, ASIMDFHM)        \
  X("dotprod", HWCAP, ASIMDDP) X("complxnum", HWCAP, FCMA) X("v8.4a", HWCAP, ILRCPC) X("sve", HWCAP, SVE)              \
  X("sve2", HWCAP2, SVE2) X("bf16", HWCAP2, BF16) X("i8mm", HWCAP2, I8MM)
// clang-format on
