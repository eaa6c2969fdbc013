// The runtime's classes, as the package `oclkit` needs them. That knows NumPy, and this does not.
#include "bindings/python/output.hpp"
#include "format/element.hpp"
#include "launch/convert.hpp"
#include "launch/session.hpp"
#include "process/bell.hpp"

#include <pybind11/complex.h>
#include <pybind11/stl.h>

#include <memory_resource>
#include <thread>

namespace oclkit::python {
namespace {

namespace py = pybind11;
using core::Access;
using Unlocked = py::call_guard<py::gil_scoped_release>;

template <class Pointer> Pointer at(std::uintptr_t address) {
  return reinterpret_cast<Pointer>(address); // NOLINT(performance-no-int-to-ptr)
}
std::uintptr_t number_of(const void *pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

/// Python's handlers run meanwhile, and may end the wait. `poll` is called as often.
void await(const Event &event, const py::function &poll) {
  const py::gil_scoped_release unlocked;
  const auto is_done = [&] { return event.done(); };
  if (core::spin_until(is_done, 0, 200'000)) return;
  const std::uint64_t start = core::now_ns();
  for (std::uint64_t polled = start; !is_done();) {
    // The naps add about 1% to the wait.
    std::this_thread::sleep_for(
        std::chrono::nanoseconds(std::min<std::uint64_t>((core::now_ns() - start) / 64, 2'000'000)));
    if (core::now_ns() - polled < 20'000'000) continue;
    polled = core::now_ns();
    const py::gil_scoped_acquire locked;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    poll();
  }
}

struct LocalMemory {
  std::size_t bytes;
};

/// Holds the number that an Argument points to.
union Number {
  bool truth;
  detail::Int128 wide;
  double real[2];
};

Argument argument_of(py::handle given, Number &number) {
  PyObject *object = given.ptr();
  if (PyBool_Check(object)) return make_argument(number.truth = object == Py_True);
  if (PyFloat_Check(object)) return make_argument(number.real[0] = PyFloat_AS_DOUBLE(object));
  if (PyLong_Check(object)) {
    int overflow = 0;
    number.wide = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow != 0)
      std::memcpy(&number.wide,
                  py::bytes(given.attr("to_bytes")(16, "little", py::arg("signed") = true)).cast<std::string>().data(),
                  16);
    return {Argument::value, {Element::signed_integer, overflow != 0 ? 16U : 8U}, false, &number.wide};
  }
  if (PyComplex_Check(object)) {
    number.real[0] = PyComplex_RealAsDouble(object), number.real[1] = PyComplex_ImagAsDouble(object);
    return {Argument::value, {Element::complex, sizeof number.real}, false, number.real};
  }
  if (PyBytes_Check(object))
    return {Argument::value,
            {Element::any, static_cast<std::size_t>(PyBytes_GET_SIZE(object))},
            false,
            PyBytes_AS_STRING(object)};
  if (given.is_none()) return make_argument(nullptr);
  if (py::detail::make_caster<RawBuffer> memory; memory.load(given, false))
    return make_argument(static_cast<RawBuffer &>(memory));
  return {Argument::local, {}, true, nullptr, given.cast<LocalMemory &>().bytes};
}

Point point_of(const std::vector<std::int64_t> &values) {
  if (values.size() > max_dimensions) throw Error("a range has at most 7 dimensions");
  Point point;
  point.dimensions = values.size();
  std::copy(values.begin(), values.end(), point.values.begin());
  return point;
}

void launch(const Kernel &kernel, const Device &device, py::handle event, const Range &range, const py::tuple &given) {
  char room[2048];
  std::pmr::monotonic_buffer_resource memory(room, sizeof room);
  std::pmr::vector<Number> numbers(given.size(), &memory);
  std::pmr::vector<Argument> arguments(given.size(), &memory);
  for (std::size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = argument_of(PyTuple_GET_ITEM(given.ptr(), i), numbers[i]);
  // pybind11 is slow to take None for a pointer.
  const Target target(device, event.is_none() ? nullptr : event.cast<Event *>());
  const py::gil_scoped_release unlocked;
  kernel.launch(target, range, arguments.data(), arguments.size());
}

/// Launches, unless some argument needs more of a check than that it is what `plain` has for it: a number for `float`,
/// and for a dtype a `buffer_type` that has it as its `_plain`.
bool launch_plain(const Kernel &kernel, const Device &device, py::handle event, const Range &range,
                  const py::tuple &given, const py::tuple &plain, py::handle buffer_type) {
  static const py::handle plain_name = PyUnicode_InternFromString("_plain"),
                          raw_name = PyUnicode_InternFromString("_raw");
  const py::tuple passed(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    const py::handle value = PyTuple_GET_ITEM(given.ptr(), i), wanted = PyTuple_GET_ITEM(plain.ptr(), i);
    int overflow = 0;
    if (PyLong_CheckExact(value.ptr())) PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
    const bool is_number = PyFloat_CheckExact(value.ptr()) || (PyLong_CheckExact(value.ptr()) && overflow == 0);
    if (is_number ? wanted.ptr() != reinterpret_cast<PyObject *>(&PyFloat_Type)
                  : !py::type::handle_of(value).is(buffer_type) || !py::getattr(value, plain_name).is(wanted))
      return false;
    PyTuple_SET_ITEM(passed.ptr(), i, is_number ? value.inc_ref().ptr() : py::getattr(value, raw_name).release().ptr());
  }
  return launch(kernel, device, event, range, passed), true;
}

void add_manifest(py::module_ &module) {
  using namespace format;
  py::class_<Type>(module, "Type")
      .def_property_readonly("kind", [](const Type &type) { return "vbiufcVasUpo"[static_cast<int>(type.kind)]; })
      .def_readonly("name", &Type::name)
      .def_readonly("size", &Type::size)
      .def_readonly("count", &Type::count)
      .def_readonly("element", &Type::element)
      .def_property_readonly("id", [](const Type &type) { return py::bytes(type.members.id()); })
      .def_property_readonly("has_descriptors", &Type::holds_descriptors)
      .def_property_readonly("members", [](const Type &type) { return type.members.list(); });
  py::class_<Member>(module, "Member")
      .def_readonly("name", &Member::name)
      .def_readonly("offset", &Member::offset)
      .def_readonly("bit_width", &Member::bit_width)
      .def_readonly("type", &Member::type);
  py::class_<Parameter>(module, "Parameter")
      .def_readonly("name", &Parameter::name)
      .def_readonly("spelling", &Parameter::spelling)
      .def_readonly("type", &Parameter::type)
      .def_readonly("read_only", &Parameter::read_only)
      .def_readonly("rank", &Parameter::rank)
      .def_property_readonly("role",
                             [](const Parameter &one) {
                               return one.role == Role::index    ? "index"
                                      : one.role == Role::buffer ? "buffer"
                                      : one.role == Role::local  ? "local"
                                      : one.is_reduction()       ? "reduction"
                                                                 : "value";
                             })
      .def_property_readonly("extent_count", [](const Parameter &one) { return one.extents.size(); })
      .def("extents", [](const Parameter &one, const std::vector<std::int64_t> &integers) {
        std::vector<std::optional<std::int64_t>> values;
        values.reserve(one.extents.size());
        for (const Extent &extent : one.extents) values.push_back(evaluate(extent, integers));
        return values;
      });
}

void add_devices(py::module_ &module) {
  py::class_<Event>(module, "Event")
      .def(py::init())
      .def_static("adopt", [](std::uintptr_t event) { return Event::adopt(at<cl_event>(event)); })
      .def("idle", await)
      .def("wait", &Event::wait, Unlocked())
      .def("done", &Event::done)
      .def("milliseconds", &Event::milliseconds, Unlocked())
      .def("raw", [](const Event &event) { return number_of(event.raw()); });
  py::class_<Device>(module, "Device")
      .def(py::init<const std::string &>(), Unlocked())
      .def_static("timed", py::overload_cast<const std::string &>(&Device::timed), Unlocked())
      .def_static("all", py::overload_cast<const std::string &>(&Device::all), Unlocked())
      .def_static("adopt", [](std::uintptr_t queue) { return Device::adopt(at<cl_command_queue>(queue)); })
      .def("name", &Device::name)
      .def("platform_name", &Device::platform_name)
      .def("type", &Device::type)
      .def("compute_units", &Device::compute_units)
      .def("memory_size", &Device::memory_size)
      .def("shares_memory", [](const Device &device) { return Access::session(device)->device().runs_machine_code(); })
      .def("finish", &Device::finish, Unlocked())
      .def("mark", &Device::mark, Unlocked())
      .def("after", &Device::after, Unlocked())
      .def("raw_queue", [](const Device &device) { return number_of(device.raw_queue()); });
}

void add_memory(py::module_ &module) {
  py::class_<Element>(module, "Element").def(py::init([](char kind, std::size_t size) {
    const std::size_t position = std::string_view("biufc").find(kind);
    constexpr Element::Kind kinds[] = {Element::boolean, Element::signed_integer, Element::unsigned_integer,
                                       Element::floating, Element::complex};
    return Element{position < std::size(kinds) ? kinds[position] : Element::any, size};
  }));
  module.def("convert", [](py::handle given, Element want) {
    Number number{};
    const Argument value = argument_of(given, number);
    std::string bytes(want.size, '\0');
    if (!converts(value.element, want) || !core::convert_number(value.element, value.data, want, bytes.data()).empty())
      throw py::value_error("got " + py::str(given).cast<std::string>() + ", which does not fit");
    return py::bytes(bytes);
  });
  py::class_<LocalMemory>(module, "Local").def(py::init<std::size_t>());
  py::class_<RawBuffer>(module, "Memory")
      .def(py::init([](const Device &device, Element element, std::size_t count, std::uintptr_t data) {
        const py::gil_scoped_release unlocked;
        return RawBuffer(device, element, count, at<void *>(data));
      }))
      .def_static(
          "borrow",
          [](const Device &device, Element element, std::size_t count, std::uintptr_t data) {
            return RawBuffer::borrow(device, element, count, at<void *>(data));
          },
          Unlocked())
      .def_static("adopt", [](const Device &device, Element element,
                              std::uintptr_t memory) { return RawBuffer::adopt(device, element, at<cl_mem>(memory)); })
      .def("size", &RawBuffer::size)
      .def("slice", &RawBuffer::slice)
      .def("strided",
           [](const RawBuffer &buffer, std::int64_t first,
              const std::vector<std::pair<std::int64_t, std::int64_t>> &dimensions) {
             Shape shape{{}, first, true};
             for (const auto &[extent, stride] : dimensions) shape.dimensions.push_back({extent, stride});
             return Access::with_shape(buffer, shape);
           })
      .def(
          "read", [](const RawBuffer &buffer, std::uintptr_t data) { buffer.read(at<void *>(data), buffer.size()); },
          Unlocked())
      .def(
          "write", [](RawBuffer &buffer, std::uintptr_t data) { buffer.write(at<void *>(data), buffer.size()); },
          Unlocked())
      .def(
          "fill", [](RawBuffer &buffer, std::uintptr_t value) { buffer.fill(at<void *>(value)); }, Unlocked())
      .def("copy_from", &RawBuffer::copy_from, Unlocked())
      .def(
          "address", [](const RawBuffer &buffer) { return number_of(buffer.address()); }, Unlocked())
      .def("raw", [](const RawBuffer &buffer) { return number_of(buffer.raw()); })
      .def("release", [](RawBuffer &buffer) { buffer = RawBuffer(); }, Unlocked());
}

void add_modules(py::module_ &module) {
  py::class_<Range>(module, "Range")
      .def(py::init([](const std::vector<std::int64_t> &begin, const std::vector<std::int64_t> &end,
                       const std::vector<std::int64_t> &group, bool is_padded) {
        const Range range =
            (begin.empty() ? Range(point_of(end)) : between(point_of(begin), point_of(end))).local(point_of(group));
        return is_padded ? range.padded() : range;
      }));
  const auto described = [](const Kernel &kernel) -> const format::Kernel & {
    return Access::module(kernel)->manifest().kernels[Access::position(kernel)];
  };
  py::class_<Kernel>(module, "Kernel")
      .def("launch", launch)
      .def("launch_plain", launch_plain)
      .def("name", &Kernel::name)
      .def("image", &Kernel::image)
      .def("location", [=](const Kernel &kernel) { return py::bytes(described(kernel).location.text()); })
      .def("first_index", [=](const Kernel &kernel) { return described(kernel).first_index; })
      .def("is_fortran", [=](const Kernel &kernel) { return described(kernel).language == format::Language::fortran; })
      .def("parameters", [=](const Kernel &kernel) {
        std::vector<format::Parameter> all = described(kernel).parameters;
        all.resize(all.size() - format::shape_count(all));
        return all;
      });
  py::class_<Module>(module, "Module")
      .def(py::init<const std::string &>(), Unlocked())
      .def_static(
          "compile",
          [](const Device &device, const std::vector<std::pair<std::string, std::optional<std::string>>> &given,
             const std::vector<std::string> &flags) {
            std::vector<Source> sources;
            sources.reserve(given.size());
            for (const auto &[name, text] : given) sources.push_back({name, text});
            return Module::compile(device, sources, flags);
          },
          Unlocked())
      .def("kernel_names", &Module::kernel_names)
      .def("kernel", &Module::kernel)
      .def("export_type",
           [](const Module &self, const std::string &name) { return Access::module(self)->find_export(name).type; })
      .def("exports",
           [](const Module &self) {
             std::map<std::string, py::bytes> files;
             for (const format::Export &one : Access::module(self)->manifest().exports)
               files[one.name] = one.location.file;
             return files;
           })
      .def("set",
           [](const Module &self, const Device &device, const std::string &name, py::handle value) {
             Number number{};
             const Argument argument = argument_of(value, number);
             const py::gil_scoped_release unlocked;
             self.set_variable(device, name, argument);
           })
      .def(
          "get",
          [](const Module &self, const Device &device, const std::string &name, std::uintptr_t data,
             std::size_t bytes) {
            self.get_variable(device, name, {Argument::value, {Element::any, bytes}, true, at<void *>(data)});
          },
          Unlocked())
      .def("associate", &Module::associate, Unlocked());
}

/// A message may quote a file whose name or text is not UTF-8.
void translate(std::exception_ptr thrown) { // NOLINT(performance-unnecessary-value-param)
  try {
    std::rethrow_exception(thrown);
  } catch (const Error &error) {
    const char *name = dynamic_cast<const Fault *>(&error)        ? "Fault"
                       : dynamic_cast<const BuildError *>(&error) ? "BuildError"
                                                                  : "Error";
    const py::object type = py::module_::import("oclkit._errors").attr(name);
    PyErr_SetObject(type.ptr(), type(py::bytes(error.what()).attr("decode")("utf-8", "replace"), error.code()).ptr());
  }
}

} // namespace

PYBIND11_MODULE(_oclkit, module) {
  py::register_local_exception_translator(translate);
  add_manifest(module);
  add_devices(module);
  add_memory(module);
  add_modules(module);
  module.def("capture_output", capture_output, Unlocked());
  module.def("take_output", [] {
    const auto [out, errors] = take_output();
    return std::pair(py::bytes(out), py::bytes(errors));
  });
  module.def("keep_for_ever", [](py::handle object) { object.inc_ref(); });
}

} // namespace oclkit::python
