// The C++ OpenCL bindings with exceptions on, and OclKit's errors as cl::Error. C++11.
#ifndef OCLKIT_CL_EXCEPTIONS_HPP
#define OCLKIT_CL_EXCEPTIONS_HPP

#if defined(CL_HPP_) && !defined(CL_HPP_ENABLE_EXCEPTIONS)
#error "The OpenCL bindings were included with exceptions off. Include this header before them."
#endif
#ifndef __CL_ENABLE_EXCEPTIONS
#define __CL_ENABLE_EXCEPTIONS // NOLINT(bugprone-reserved-identifier)
#endif
#include <CL/cl.hpp>

#include <oclkit/error.hpp>

#include <mutex>
#include <set>

namespace oclkit {

/// A cl::Error does not own its text, and programs copy it with `throw e`, so each distinct text is kept for ever.
[[noreturn]] inline void throw_cl_error(cl_int code, const std::string &message) {
  static std::mutex mutex;
  static auto *const texts = new std::set<std::string>;
  const std::lock_guard<std::mutex> lock(mutex);
  throw cl::Error(code, texts->insert(message).first->c_str());
}

template <class Action> auto with_cl_errors(Action action) -> decltype(action()) {
  try {
    return action();
  } catch (const Error &error) {
    throw_cl_error(error.code(), error.what());
  }
}

} // namespace oclkit

#endif
