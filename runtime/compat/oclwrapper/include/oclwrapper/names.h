// The original said `using namespace cl`. This has that effect, less the names that would clash with the standard
// library's: size_t, copy, finish and the like.
#ifndef OCLWRAPPER_NAMES_H
#define OCLWRAPPER_NAMES_H

#include "../CL/cl.hpp"

namespace oclkit_wrapper_names {
using cl::Buffer;
using cl::CommandQueue;
using cl::Context;
using cl::Device;
using cl::EnqueueArgs;
using cl::Event;
using cl::Image;
using cl::Image2D;
using cl::Image3D;
using cl::ImageFormat;
using cl::Kernel;
using cl::Local;
using cl::LocalSpaceArg;
using cl::make_kernel;
using cl::Memory;
using cl::NDRange;
using cl::NullRange;
using cl::Platform;
using cl::Program;
using cl::Sampler;
using cl::UserEvent;
using cl::WaitForEvents;
#ifdef CL_HPP_ENABLE_EXCEPTIONS
using cl::Error;
#endif
} // namespace oclkit_wrapper_names

using namespace oclkit_wrapper_names;

#endif
