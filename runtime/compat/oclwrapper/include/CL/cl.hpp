// Khronos's retired cl.hpp, as far as programs use it, on top of OpenCL-CLHPP.
#ifndef OCLWRAPPER_CL_HPP
#define OCLWRAPPER_CL_HPP

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

// A program that has included CL/opencl.hpp itself has also configured it.
#ifndef CL_HPP_

#ifndef CL_HPP_TARGET_OPENCL_VERSION
#if defined(CL_TARGET_OPENCL_VERSION) && CL_TARGET_OPENCL_VERSION < 120
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#else
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 100
#endif
#if defined(__CL_ENABLE_EXCEPTIONS) && !defined(CL_HPP_ENABLE_EXCEPTIONS)
#define CL_HPP_ENABLE_EXCEPTIONS
#endif
// Else the constructors that build ask for OpenCL C 2.0, which many drivers refuse.
#if CL_HPP_TARGET_OPENCL_VERSION < 200 && !defined(CL_HPP_CL_1_2_DEFAULT_BUILD)
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#endif
// After `using namespace cl`, cl::size_t makes a plain size_t ambiguous. OpenCL 2 programs never had to mind that.
#if CL_HPP_TARGET_OPENCL_VERSION < 200 && !defined(OCLWRAPPER_NO_CL_SIZE_T) &&                                         \
    !defined(CL_HPP_ENABLE_SIZE_T_COMPATIBILITY)
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#endif

// These are the very templates of std, not CLHPP's aliases, so that a program may use both namespaces at once.
namespace cl {
using std::array;
using std::string;
using std::vector;
} // namespace cl
#ifndef CL_HPP_NO_STD_ARRAY
#define CL_HPP_NO_STD_ARRAY
#endif
#ifndef CL_HPP_NO_STD_STRING
#define CL_HPP_NO_STD_STRING
#endif
#ifndef CL_HPP_NO_STD_VECTOR
#define CL_HPP_NO_STD_VECTOR
#endif

// CLHPP 2023.12 calls this function of OpenCL 1.2 whatever the target is.
#if CL_HPP_TARGET_OPENCL_VERSION < 120
extern "C" void *clGetExtensionFunctionAddressForPlatform(struct _cl_platform_id *, const char *);
#endif

#undef VECTOR_CLASS
#undef STRING_CLASS
#undef __USE_DEV_VECTOR
#undef __USE_DEV_STRING

#ifdef CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#include <CL/opencl.hpp>
#else
#include "../oclwrapper/program.h"
#endif

#endif // CL_HPP_

#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#error "A copy of the old cl.hpp was included first. Delete it, or include OclWrapper.h or DeviceInfo.h before it."
#endif

#ifndef VECTOR_CLASS
#define VECTOR_CLASS std::vector
#endif

namespace cl {
using compatibility::make_kernel;
#ifndef STRING_CLASS
typedef std::string STRING_CLASS;
#endif
inline LocalSpaceArg __local(size_type bytes) { return Local(bytes); }
} // namespace cl

#endif
