// OclKit's C++ API. See docs/cxx-api.md.
#pragma once

#if __cplusplus < 201703L
#error "<oclkit/oclkit.hpp> needs C++17: compile with -std=c++17"
#endif

#include <oclkit/buffer.hpp>
#include <oclkit/device.hpp>
#include <oclkit/error.hpp>
#include <oclkit/event.hpp>
#include <oclkit/module.hpp>
#include <oclkit/range.hpp>
