// Adapters to and from OpenCL-CLHPP. They are inline, so they follow the program's own configuration of it.
#pragma once

#if !defined(CL_HPP_) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_HPP_TARGET_OPENCL_VERSION 120
#ifndef CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#endif
#endif
#include <CL/opencl.hpp>

#include <oclkit/oclkit.hpp>

namespace oclkit {

// Each result shares the object with its argument.
inline cl::Device to_cl_device(const Device &device) { return cl::Device(device.raw_device(), true); }
inline cl::Context to_cl_context(const Device &device) { return cl::Context(device.raw_context(), true); }
inline cl::CommandQueue to_cl_queue(const Device &device) { return cl::CommandQueue(device.raw_queue(), true); }
inline cl::Buffer to_cl(const RawBuffer &buffer) { return cl::Buffer(buffer.raw(), true); }
inline cl::Event to_cl(const Event &event) { return cl::Event(event.raw(), true); }

inline Device from_cl(const cl::CommandQueue &queue) { return Device::adopt(queue()); }
inline Event from_cl(const cl::Event &event) { return Event::adopt(event()); }
template <class Type> Buffer<Type> from_cl(const Device &device, const cl::Buffer &buffer) {
  return Buffer<Type>::adopt(device, buffer());
}

} // namespace oclkit
