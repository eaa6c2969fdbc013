// What kernels have to say: printf records and faults.
#pragma once

#include "format/signature.hpp"

#include <oclkit/error.hpp>

#include <string_view>

namespace oclkit::core {

/// Formats a row of oclkit_output_record, and writes it to stdout and stderr.
void print_records(std::string_view records);

/// `kernels` names the kernel, or those that it may have been. `stack_option` is what raises the stack's size.
Fault make_fault(const std::string &kernels, std::uint32_t fault, int status, const std::string &message,
                 const char *stack_option);

} // namespace oclkit::core
