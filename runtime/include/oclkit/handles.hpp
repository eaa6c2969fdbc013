// OpenCL's handle types, exactly as <CL/cl.h> declares them. Including that header would fix the OpenCL version
// for the whole program.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier, modernize-use-using)
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_event *cl_event;
typedef struct _cl_sampler *cl_sampler;
// NOLINTEND(bugprone-reserved-identifier, modernize-use-using)
