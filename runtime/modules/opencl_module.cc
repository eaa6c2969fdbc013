// Signatures of plain OpenCL C, from the driver that compiles it.
#include "format/element.hpp"
#include "memory/transfer.hpp"
#include "modules/compile.hpp"
#include "modules/demands.hpp"
#include "modules/image_kinds.hpp"
#include "process/settings.hpp"
#include "programs/build.hpp"
#include "programs/cache.hpp"
#include "queues/grid.hpp"

#include <map>
#include <sstream>

namespace oclkit::core {
namespace {

using format::TypeKind;

// Opaque for a name that the program has defined.
format::Type type_named(const std::string &name) {
  if (name == "void") return {};
  for (const format::Scalar &scalar : format::scalars) {
    if (scalar.opencl.empty()) continue;
    format::Type lane = scalar.type(scalar.opencl);
    if (name == lane.name) return lane;
    for (const std::uint64_t lanes : {2, 3, 4, 8, 16})
      if (const std::uint64_t size = lane.size * (lanes == 3 ? 4 : lanes); name == lane.name + std::to_string(lanes))
        return {TypeKind::vector, name, size, size, lanes, {lane}, {}};
  }
  return {TypeKind::opaque, name, 0, 1, 0, {}, {}};
}

format::Parameter describe_parameter(cl_kernel kernel, cl_uint index) {
  format::Parameter parameter;
  parameter.name = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME);
  parameter.spelling = OCLKIT_QUERY_TEXT(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  const auto space = OCLKIT_QUERY(cl_uint, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  const auto qualifiers = OCLKIT_QUERY(cl_bitfield, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  const std::size_t star = parameter.spelling.find('*');
  parameter.type = type_named(trimmed(parameter.spelling.substr(0, star)));
  parameter.read_only = space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST);
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
    parameter.role = format::Role::local;
  else if (OCLKIT_QUERY(cl_uint, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) !=
               CL_KERNEL_ARG_ACCESS_NONE &&
           star == std::string::npos)
    parameter.role = format::Role::image;
  else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE)
    parameter.role = format::Role::buffer;
  else if (parameter.spelling == "sampler_t")
    parameter.role = format::Role::sampler;
  return parameter;
}

format::Kernel describe_kernel(cl_kernel handle, cl_device_id device, const format::Variant &measured) {
  format::Kernel kernel;
  kernel.name = OCLKIT_QUERY_TEXT(clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME);
  kernel.language = format::Language::opencl;
  const auto count = OCLKIT_QUERY(cl_uint, clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
  for (cl_uint i = 0; i < count; ++i) kernel.parameters.push_back(describe_parameter(handle, i));
  using Sizes = std::array<std::size_t, 3>;
  const auto group = OCLKIT_QUERY(Sizes, clGetKernelWorkGroupInfo, handle, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (group[0] != 0) kernel.required_group.assign(group.begin(), group.end());
  format::Variant &variant = kernel.add_variant(source_image());
  variant.symbol = kernel.name;
  variant.order_free = measured.order_free;
  if (takes_much_memory(measured)) {
    variant.private_size = measured.private_size;
    variant.local_size = measured.local_size;
  }
  return kernel;
}

// Drivers give a typedef's name, not its meaning. So a kernel tells the size of each, and which scalar it is, if any.
void resolve_typedefs(const Context &context, DriverSource source, format::Module &module) {
  std::map<std::string, std::vector<format::Type *>> unknown;
  for (format::Kernel &kernel : module.kernels)
    for (format::Parameter &parameter : kernel.parameters)
      if (parameter.type.kind == TypeKind::opaque && parameter.role != format::Role::image &&
          parameter.role != format::Role::sampler)
        unknown[parameter.type.name].push_back(&parameter.type);
  if (unknown.empty()) return;

  source.text += "\n__kernel void oclkit_types(__global uint *oclkit_out) {\n";
  for (const auto &entry : unknown) {
    source.text += "*oclkit_out++ = sizeof(" + entry.first + ");\n*oclkit_out++ = __alignof__(" + entry.first +
                   ");\n*oclkit_out++ = 0";
    for (std::size_t i = 0; i < format::scalars.size(); ++i)
      if (const std::string name(format::scalars[i].opencl);
          !name.empty() && name != "half" && (name != "double" || context.device().has_extension("cl_khr_fp64")))
        source.text +=
            " + " + std::to_string(i + 1) + " * __builtin_types_compatible_p(" + entry.first + ", " + name + ")";
    source.text += ";\n";
  }
  source.text += "}\n";
  Handle<cl_program> program;
  try {
    program = build_uncached(context.get(), {context.device().id}, source);
  } catch (const BuildError &error) {
    return log(std::string("the driver alone will check arguments of the program's own types: ") + error.what());
  }
  std::vector<cl_uint> answers(3 * unknown.size());
  const std::size_t bytes = answers.size() * sizeof(cl_uint);
  const auto kernel = OCLKIT_CREATE(clCreateKernel, program.get(), "oclkit_types");
  const auto queue = OCLKIT_CREATE(clCreateCommandQueue, context.get(), context.device().id, 0);
  const auto buffer = create_buffer(context.get(), CL_MEM_WRITE_ONLY, bytes);
  cl_mem memory = buffer.get();
  check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &memory), "clSetKernelArg");
  enqueue_grid(queue.get(), kernel.get(), {}, {}, {});
  read_buffer(queue.get(), memory, true, 0, bytes, answers.data());
  const cl_uint *answer = answers.data();
  for (const auto &[name, types] : unknown) {
    const bool is_scalar = answer[2] >= 1 && answer[2] <= format::scalars.size();
    const TypeKind kind = is_scalar ? format::scalars[answer[2] - 1].kind : TypeKind::struct_;
    for (format::Type *type : types) *type = {kind, name, answer[0], answer[1], 0, {}, {}};
    answer += 3;
  }
}

std::string describe_program(const Context &context, DriverSource source) {
  auto demands = measure_demands(context.device(), source);
  DriverSource informative = source;
  informative.options += " -cl-kernel-arg-info";
  const auto program = build_uncached(context.get(), {context.device().id}, informative);
  format::Module module;
  module.name = source.name;
  module.programs.emplace_back().options = source.options;
  module.programs.back().image = source_image();
  std::istringstream names(OCLKIT_QUERY_TEXT(clGetProgramInfo, program.get(), CL_PROGRAM_KERNEL_NAMES));
  for (std::string name; std::getline(names, name, ';');) {
    const auto kernel = OCLKIT_CREATE(clCreateKernel, program.get(), name.c_str());
    module.kernels.push_back(describe_kernel(kernel.get(), context.device().id, demands[name]));
  }
  resolve_typedefs(context, source, module);
  cache_binary(context.get(), context.device(), source, program);
  return format::write_module(module, {source.text});
}

} // namespace

std::shared_ptr<LoadedModule> opencl_module(const Context &context, const Recipe &recipe) {
  const DriverSource source = resolve_includes(recipe.inputs, recipe.options);
  const std::string key = cache_key({"aligned signatures", binary_key(context.device(), source)});
  const auto learn = [&] {
    log("cache miss for the signatures of " + source.name);
    return describe_program(context, source);
  };
  auto module = LoadedModule::from_record(cached_for(source, key, learn), source.name);
  module->plain_opencl = true;
  module->self_contained = source.self_contained;
  return module;
}

} // namespace oclkit::core
