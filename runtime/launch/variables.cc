#include "launch/variables.hpp"

#include "launch/machine_code_executor.hpp"
#include "memory/transfer.hpp"

namespace oclkit::core {

void enqueue_access(cl_command_queue queue, Instance &instance, const ImageKind &image, const format::Export &variable,
                    const void *value, void *result) {
  const std::uint64_t place = variable.places.at(image.name), size = variable.type.size;
  if (image.is_machine_code())
    enqueue_variable_access(queue, instance, variable, place, value, result);
  else if (value)
    fill_buffer(queue, instance.state(image.name)->get(), place, size, value, size);
  else
    read_buffer(queue, instance.state(image.name)->get(), false, place, size, result);
}

} // namespace oclkit::core
