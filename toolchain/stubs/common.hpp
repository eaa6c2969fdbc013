// What the stubs of all languages say in the same way.
#pragma once

#include "format/module.hpp"

#include <llvm/ADT/StringExtras.h>
#include <string_view>

namespace oclcc::stubs {

/// `text` with $1 to $9 replaced by `values`, which are not searched in turn.
std::string fill(std::string_view text, const std::vector<std::string> &values);

/// A string literal of C or C++.
std::string literal(const std::string &text);

/// A name of C++ as one identifier: "physics::axpy<float>" becomes "physics_axpy_float". Any other stays as it is.
std::string flat_name(const std::string &name);

/// The flat names of a module's kernels, which all differ.
std::vector<std::string> flat_kernel_names(const oclkit::format::Module &module);

/// The parts of a name of C++, without template arguments and parameters: "physics" and "axpy".
std::vector<std::string> name_parts(const std::string &name);

/// An entry with no index takes none.
bool has_range(const oclkit::format::Kernel &kernel);

/// The parameters that a host passes.
std::vector<const oclkit::format::Parameter *> passed_parameters(const oclkit::format::Kernel &kernel);

/// "saxpy: argument 3 'y' is 'float *'". `number` counts from 1.
std::string argument_subject(const oclkit::format::Kernel &kernel, std::size_t number,
                             const oclkit::format::Parameter &parameter);

/// "variable 'table' is 'int[12]'"
std::string variable_subject(const oclkit::format::Export &variable);

/// The lines that declare the module's symbol and make oclkit_module_NAME mean it. `storage` is "extern" or the like.
std::string declare_module(const oclkit::format::Module &module, const std::string &storage);

/// Equal for two structs only if their names and all their members agree.
std::string record_key(const oclkit::format::Type &record);

} // namespace oclcc::stubs
