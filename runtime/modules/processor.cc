#include "modules/processor.hpp"

#include "format/abi.h"
#include "format/cpu_features.hpp"

#include <algorithm>
#include <sys/auxv.h>

namespace oclkit::core {

bool processor_has(const std::string &feature) {
#ifdef __aarch64__
#define OCLKIT_TEST(name, word, bit)                                                                                   \
  if (feature == (name)) return (getauxval(AT_##word) & word##_##bit) != 0;
  OCLKIT_ARM_FEATURES(OCLKIT_TEST)
#else
#define OCLKIT_TEST(name)                                                                                              \
  if (feature == (name)) return __builtin_cpu_supports(name);
  __builtin_cpu_init();
  OCLKIT_X86_FEATURES(OCLKIT_TEST)
#endif
#undef OCLKIT_TEST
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
