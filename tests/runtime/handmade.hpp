// Modules written without oclcc, so that tests can see what the runtime does with each part of a manifest.
#pragma once

#include "format/abi.h"
#include "format/module.hpp"

#include <oclkit/oclkit.hpp>

#include <deque>

namespace handmade {

using namespace oclkit::format;

inline Parameter int_parameter(const std::string &name, Role role, bool read_only = false) {
  Parameter parameter;
  parameter.name = name;
  parameter.spelling = parameter.type.name = "int";
  parameter.role = role;
  parameter.type.kind = TypeKind::signed_;
  parameter.type.size = parameter.type.align = sizeof(int);
  parameter.read_only = read_only;
  return parameter;
}

/// Adds a kernel that has only the given images, each in slot 0, with hidden bounds for its indices.
inline Kernel &add_kernel(Module &module, const std::string &name, unsigned indices,
                          const std::vector<Parameter> &parameters, std::initializer_list<Image> images) {
  Kernel &kernel = module.kernels.emplace_back();
  kernel.name = name;
  kernel.parameters.assign(indices, int_parameter("i", Role::index));
  kernel.parameters.insert(kernel.parameters.end(), parameters.begin(), parameters.end());
  for (const Image &image : images) {
    Variant &variant = kernel.add_variant(image);
    if (image != "native") variant.symbol = name;
    for (unsigned bound = 0; bound < 2 * indices; ++bound) variant.hidden.push_back(static_cast<Hidden>(bound));
  }
  return kernel;
}

inline oclkit::Module embed(const Module &module, const std::vector<std::string> &blobs,
                            const oclkit_native_kernel *kernels = nullptr) {
  static std::deque<std::pair<std::string, oclkit_module>> kept;
  auto &[record, symbol] = kept.emplace_back(write_module(module, blobs), oclkit_module{});
  symbol.record = record.data();
  symbol.record_size = record.size();
  symbol.kernels = kernels;
  return oclkit::Module(symbol);
}

} // namespace handmade
