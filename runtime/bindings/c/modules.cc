#include "bindings/c/boundary.hpp"

using namespace oclkit;

namespace {

Point point_from(const oclkit_point &given) {
  if (given.dimensions < 0 || given.dimensions > static_cast<int>(max_dimensions))
    throw Error("a range has at most 7 dimensions, not " + std::to_string(given.dimensions));
  Point point;
  point.dimensions = given.dimensions;
  for (unsigned d = 0; d < point.dimensions; ++d) point.values[d] = given.values[d];
  return point;
}

Range range_from(const oclkit_range &given) {
  const Point end = point_from(given.end);
  const Range range = given.begin.dimensions != 0 ? between(point_from(given.begin), end) : Range(end);
  return (given.padded ? range.padded() : range).local(point_from(given.local));
}

// `buffer` keeps the memory for as long as the argument is in use.
Argument argument_from(const oclkit_argument &given, RawBuffer &buffer) {
  switch (given.form) {
  case OCLKIT_VALUE: return {Argument::value, c::element_from(given.type), false, c::required(given.data, "a value")};
  case OCLKIT_HOST: return {Argument::values, c::element_from(given.type), true, given.data, given.count};
  case OCLKIT_LOCAL: return {Argument::local, c::element_from(given.type), true, nullptr, given.count};
  case OCLKIT_IMAGE: return {Argument::image, {}, true, given.data};
  case OCLKIT_SAMPLER: return {Argument::sampler, {}, true, given.data};
  case OCLKIT_MEMORY: break;
  default: throw Error("there is no oclkit_form " + std::to_string(given.form));
  }
  if (given.data == OCLKIT_NULL_MEMORY) return {Argument::null};
  buffer = c::buffer_of(static_cast<const oclkit_memory *>(given.data));
  return {Argument::buffer, buffer.element(), true, &buffer};
}

template <class Member>
oclkit_status with_variable(Member member, const oclkit_module *module, oclkit_device *device, const char *name,
                            const oclkit_argument *argument) {
  return c::guarded([&] {
    RawBuffer unused;
    (c::module_of(module).*member)(c::device_of(device), c::required(name, "the variable's name"),
                                   argument_from(*c::required(argument, "the value"), unused));
  });
}

} // namespace

oclkit_status oclkit_load(const oclkit_module **module, const char *path) {
  return c::guarded([&] {
    c::required(module, "the place for the module");
    *module = static_cast<oclkit_module *>(c::new_handle(Module(c::required(path, "the path"))));
  });
}

oclkit_status oclkit_compile(const oclkit_module **module, oclkit_device *device, const oclkit_source *sources,
                             std::size_t count, const char *const *flags) {
  return c::guarded([&] {
    c::required(module, "the place for the module");
    if (count == 0 || !sources) throw Error("there is no source to compile");
    std::vector<Source> inputs;
    for (const oclkit_source *source = sources; source != sources + count; ++source) {
      inputs.push_back(Source::file(c::required(source->name, "a source's name")));
      if (source->text) inputs.back().text = source->text;
    }
    std::vector<std::string> options;
    for (; flags && *flags; ++flags) options.emplace_back(*flags);
    *module = static_cast<oclkit_module *>(c::new_handle(Module::compile(c::device_of(device), inputs, options)));
  });
}

oclkit_status oclkit_launch(const oclkit_module *module, oclkit_device *device, const char *kernel,
                            const oclkit_range *range, const oclkit_argument *arguments, std::size_t count) {
  return c::guarded([&] {
    const Device target = c::device_of(device);
    const Kernel found = c::module_of(module).kernel(c::required(kernel, "the kernel's name"));
    std::vector<RawBuffer> buffers(count);
    std::vector<Argument> list(count);
    for (std::size_t i = 0; i < count; ++i) {
      try {
        list[i] = argument_from(c::required(arguments, "the list")[i], buffers[i]);
      } catch (const Error &error) {
        throw Error(found.name() + ": argument " + std::to_string(i + 1) + ": " + error.what(), error.code());
      }
    }
    found.launch(target, range ? range_from(*range) : Range(), list.data(), count);
  });
}

oclkit_status oclkit_set(const oclkit_module *module, oclkit_device *device, const char *variable,
                         const oclkit_argument *value) {
  return with_variable(&Module::set_variable, module, device, variable, value);
}

oclkit_status oclkit_get(const oclkit_module *module, oclkit_device *device, const char *variable,
                         const oclkit_argument *result) {
  return with_variable(&Module::get_variable, module, device, variable, result);
}

oclkit_status oclkit_associate(const oclkit_module *module, oclkit_device *device, const char *variable,
                               oclkit_memory *memory, std::size_t rank, const std::int64_t *lower) {
  return c::guarded([&] {
    c::module_of(module).associate(c::device_of(device), c::required(variable, "the variable's name"),
                                   c::buffer_of(memory), c::numbers_from(lower, rank));
  });
}
