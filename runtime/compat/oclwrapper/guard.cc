#include "guard.hpp"

#include "oclwrapper/report.h"

namespace oclkit_wrapper {

bool errors_are_thrown = false;

void fail_with_current_exception() {
  try {
    throw;
  } catch (const Error &error) {
    refuse(error.what(), error.code());
  } catch (const std::exception &error) {
    refuse(error.what(), CL_OUT_OF_HOST_MEMORY);
  }
}

void refuse(const std::string &what, cl_int code) {
  if (errors_are_thrown) throw Error(what, code);
  fail(what, code);
}

void check_sign(std::size_t value, const char *what, const char *unit) {
  if (const auto number = static_cast<std::ptrdiff_t>(value); number < 0)
    refuse(std::string(what) + " is " + std::to_string(number) + unit + "; an int overflows at 2147483648");
}

} // namespace oclkit_wrapper
