/* What directives have mapped, for OpenCL's libraries. Only programs that oclkit-cc, oclkit-c++ or oclkit-fc links have
   these. Both are for the default device, and end the program with a message if they fail. */
#ifndef OCLKIT_MAPPED_H
#define OCLKIT_MAPPED_H

#include <oclkit/handles.hpp>

#ifdef __cplusplus
extern "C" {
#endif

/* The in-order queue in which regions run. */
cl_command_queue oclkit_mapped_queue(void);
/* The device's memory from `pointer`, which is the host's or the device's, to the end of what was mapped or allocated
   with it. It lasts as long as that does. */
cl_mem oclkit_mapped_memory(const void *pointer);

#ifdef __cplusplus
}
#endif

#endif
