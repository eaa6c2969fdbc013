// The OpenCL C API, and its status codes as exceptions.
#pragma once

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include "process/settings.hpp"

#include <CL/cl.h>

#include <oclkit/error.hpp>

#include <atomic>
#include <string_view>

namespace oclkit::core {

/// "CL_INVALID_VALUE", or "OpenCL status -9999".
std::string status_name(cl_int status);

/// Throws "subject: call failed with CL_NAME (status)". `call` must be a literal.
[[noreturn]] void throw_status(cl_int status, const char *call, std::string_view subject = {});

/// Adds to that message the kernels that may have ended a queue. It is set when the first queue is opened.
inline std::atomic<std::string (*)(cl_int status)> kernels_to_blame{nullptr};

inline void check(cl_int status, const char *call, std::string_view subject = {}) {
  if (status != CL_SUCCESS) throw_status(status, call, subject);
}

/// Asks one of the clGet...Info functions for a value. `keys` are its arguments before the size.
template <class T, class Function, class... Keys> T query(Function function, const char *call, Keys... keys) {
  T value{};
  check(function(keys..., sizeof(T), &value, nullptr), call); // NOLINT(bugprone-sizeof-expression): handles
  return value;
}

template <class Function, class... Keys> std::string query_text(Function function, const char *call, Keys... keys) {
  std::size_t size = 0;
  check(function(keys..., 0, nullptr, &size), call);
  std::string text(size, '\0');
  if (size != 0) check(function(keys..., size, text.data(), nullptr), call);
  return trimmed(text.c_str());
}

#define OCLKIT_QUERY(Type, function, ...) ::oclkit::core::query<Type>(function, #function, __VA_ARGS__)
#define OCLKIT_QUERY_TEXT(function, ...) ::oclkit::core::query_text(function, #function, __VA_ARGS__)

} // namespace oclkit::core
