// The host's access to a module's variables, in whichever image has them.
#pragma once

#include "modules/instance.hpp"

namespace oclkit::core {

/// Queues a change of the variable to `value`; or, if that is null, a read into `result`.
void enqueue_access(cl_command_queue queue, Instance &instance, const ImageKind &image, const format::Export &variable,
                    const void *value, void *result);

} // namespace oclkit::core
