// A driver applies its options to a whole program, though that may hold several files, each with rules of its own.
#include "targets/common/file_programs.hpp"

namespace oclcc {
namespace {

SmallVector<StringRef> options_of(const format::Unit &unit) {
  SmallVector<StringRef> words;
  SplitString(unit.options, words);
  return words;
}

bool is_permission(StringRef option) {
  return is_contained({"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
                       "-cl-no-signed-zeros", "-cl-mad-enable", "-cl-denorms-are-zero", "-cl-strict-aliasing"},
                      option);
}

} // namespace

std::string program_options(ArrayRef<const format::Unit *> files, ArrayRef<const format::Unit *> reaches,
                            bool reaches_strict_c) {
  SetVector<StringRef> options;
  StringRef standard;
  for (const format::Unit *file : files)
    for (const StringRef option : options_of(*file)) {
      const auto has_it = [&](const format::Unit *other) { return is_contained(options_of(*other), option); };
      if (option.starts_with("-cl-std="))
        standard = standard.compare_insensitive(option) < 0 ? option : standard;
      else if (is_permission(option) ? !reaches_strict_c && all_of(reaches, has_it)
                                     : file == files.back() || option == "-cl-fp32-correctly-rounded-divide-sqrt")
        options.insert(option);
    }
  // What the link adds needs OpenCL C 1.2, which is the default and has all of the earlier versions.
  if (standard.compare_insensitive("-cl-std=CL1.2") >= 0) options.insert(standard);
  return join(options, " ");
}

std::string end_pragmas(StringRef text) {
  static constexpr std::pair<const char *, const char *> resets[] = {
      {"#pragma float_control", "#pragma float_control(precise, on)\n"},
      {"#pragma clang fp", "#pragma clang fp contract(on)\n"},
      // NVIDIA's driver refuses this option, so only a file that uses it gets its reset.
      {"reassociate", "#pragma clang fp reassociate(off)\n"},
      {"FP_CONTRACT", "#pragma OPENCL FP_CONTRACT ON\n"},
      {"#pragma pack", "#pragma pack()\n"}};
  std::string pragmas;
  for (const auto &[pragma, reset] : resets)
    if (text.contains(pragma)) pragmas += reset;
  return pragmas;
}

} // namespace oclcc
