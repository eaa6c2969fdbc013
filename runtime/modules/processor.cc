#include "modules/processor.hpp"

#include "format/abi.h"

#include <algorithm>

namespace oclkit::core {

bool processor_has([[maybe_unused]] const std::string &feature) {
#ifdef __x86_64__
#define OCLKIT_FEATURE(name)                                                                                           \
  if (feature == name) return __builtin_cpu_supports(name);
#define OCLKIT_FEATURES(a, b, c, d) OCLKIT_FEATURE(a) OCLKIT_FEATURE(b) OCLKIT_FEATURE(c) OCLKIT_FEATURE(d)
  __builtin_cpu_init();
  OCLKIT_FEATURES("mmx", "sse", "sse2", "sse3")
  OCLKIT_FEATURES("ssse3", "sse4.1", "sse4.2", "sse4a")
  OCLKIT_FEATURES("popcnt", "avx", "avx2", "fma")
  OCLKIT_FEATURES("fma4", "xop", "bmi", "bmi2")
  OCLKIT_FEATURES("aes", "pclmul", "gfni", "vpclmulqdq")
  OCLKIT_FEATURES("f16c", "lzcnt", "movbe", "adx")
  OCLKIT_FEATURES("sha", "vaes", "rdrnd", "rdseed")
  OCLKIT_FEATURES("avx512f", "avx512vl", "avx512bw", "avx512dq")
  OCLKIT_FEATURES("avx512cd", "avx512vbmi", "avx512vbmi2", "avx512ifma")
  OCLKIT_FEATURES("avx512vnni", "avx512bitalg", "avx512vpopcntdq", "avx512bf16")
  OCLKIT_FEATURES("avx512vp2intersect", "avxvnni", "amx-tile", "amx-int8")
#endif
  // -march= also lists features that only system code uses.
  return true;
}

unsigned processor_level() {
#ifdef __aarch64__
  return OCLKIT_NEON;
#endif
  const auto has_all = [](std::initializer_list<const char *> features) {
    return std::all_of(features.begin(), features.end(), processor_has);
  };
  if (!has_all({"avx2", "fma", "bmi", "bmi2", "f16c", "lzcnt", "movbe"})) return OCLKIT_BASELINE;
  return has_all({"avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd"}) ? OCLKIT_AVX512 : OCLKIT_AVX2;
}

} // namespace oclkit::core
