#include "stubs/host_names.hpp"

#include <algorithm>
#include <string_view>

namespace oclcc::stubs {
namespace {

bool is_among(std::string_view words, const std::string &name) {
  return words.find(" " + name + " ") != std::string_view::npos;
}

} // namespace

bool is_cxx_keyword(const std::string &name) {
  return is_among(
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
      "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
      "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline "
      "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
      "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template "
      "this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile "
      "wchar_t while xor xor_eq ",
      name);
}

bool is_library_macro(const std::string &name) {
  return is_among(" BUFSIZ EDOM EINVAL EIO EOF ERANGE HUGE_VAL I INFINITY INT_MAX INT_MIN M_E M_PI NAN NULL RAND_MAX "
                  "SIZE_MAX alignas alignof alloca assert bool complex errno false h_errno howmany imaginary isset "
                  "linux major makedev minor noreturn offsetof roundup setjmp static_assert stderr stdin stdout "
                  "thread_local true unix va_arg va_copy va_end va_start ",
                  name);
}

bool may_be_macro(const std::string &name) {
  return is_library_macro(name) || std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

bool is_library_global(const std::string &name) {
  return is_among(" FILE abort abs access acos alloca asin atan atan2 bsearch calloc cbrt ceil clock clone close cos "
                  "cosh daylight div drand48 erf erfc exit exp exp2 fabs ffs floor fma fmax fmin fmod free gamma hypot "
                  "index j0 j1 jn lgamma link log log10 log2 malloc memcpy memmove memset nan open pipe pow printf "
                  "puts qsort rand random read realloc remainder remove rename rewind rint round select signal sin "
                  "sincos sinh size_t sleep sqrt stderr stdin stdout strcmp strcpy strlen sync system tan tanh tgamma "
                  "time timezone tm trunc uint ulong write y0 y1 yn ",
                  name);
}

} // namespace oclcc::stubs
