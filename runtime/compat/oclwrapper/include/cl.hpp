// The spelling that macOS and OpenCL 1.1 programs use.
#include "CL/cl.hpp"
