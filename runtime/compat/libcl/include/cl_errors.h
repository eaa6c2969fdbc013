/* The lines that Libcl prints on stdout before it exits with status 1. */
#ifndef CL_ERRORS_H
#define CL_ERRORS_H

#define KERNEL_LOAD_ERR "Error: cannot load the kernel file\n"
#define PLATFORM_ERR "Error: cannot find an OpenCL platform\n"
#define DEVICE_ERR "Error: cannot find an OpenCL device\n"
#define PROGRAM_ERR "Error: cannot create the program\n"
#define PROGRAM_BUILD_ERR "Error: cannot build the program\n"
#define KERNEL_CREAT_ERR "Error: cannot create the kernel\n"
#define ARG_ERR "Error: cannot set an argument of the kernel\n"
#define EXEC_ERR "Error: cannot execute the kernel\n"
#define BUFF_READ_ERR "Error: cannot read the result buffer\n"
#define CONTEXT_ERR "Error: cannot create the context\n"
#define QUEUE_ERR "Error: cannot create the command queue\n"
#define BUFF_CPY_ERR "Error: cannot copy to a buffer\n"
#define BUFF_CREAT_ERR "Error: cannot create a buffer\n"

#endif
