/* Libcl's OpenCL objects. The program's own data is in cl_user_structs.h. */
#ifndef CL_STRUCTS_H
#define CL_STRUCTS_H

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

typedef struct s_cl_context {
  cl_context context;
  cl_command_queue command_queue;
  cl_program program;
  cl_kernel kernel;
  size_t ndrange;
  size_t work_group; /* of the latest launch; 0 if the driver chose it */
} t_cl_context;

typedef struct s_cl_dev_info {
  cl_platform_id platform_id;
  cl_device_id device_id;
  cl_uint num_devices;
  cl_uint num_platforms;
  cl_int ret; /* the latest OpenCL status */
} t_cl_dev_info;

typedef struct s_cl_kernel_src {
  int fd; /* no file stays open, so this is -1 */
  char *source_str;
  size_t source_size;
} t_cl_kernel_src;

typedef struct s_cl {
  t_cl_context *context;
  t_cl_dev_info *dev_info;
  t_cl_kernel_src *kernel_src;
  struct s_cl_items *items;
} t_cl;

#endif
