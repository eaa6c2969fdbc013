// DMatrix's sums and products.
#include "launch/enqueue.hpp"
#include "memory/transfer.hpp"
#include "process/settings.hpp"
#include "queues/backlog.hpp"
#include "queues/wait.hpp"
#include "session.hpp"

#include <clblast_c.h>
#include <dlfcn.h>

namespace oclalgo::detail {
namespace {

std::size_t rounded_up(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

std::string shape_of(const Operand &matrix) {
  return std::to_string(matrix.rows) + " x " + std::to_string(matrix.cols);
}

template <class... Values> void set_arguments(const core::Handle<cl_kernel> &kernel, const Values &...values) {
  cl_uint index = 0;
  (core::set_argument(kernel.get(), index++, sizeof(Values), &values), ...); // NOLINT(bugprone-sizeof-expression)
}

// Loaded on first use, so that only programs which multiply need it.
void *clblast() {
  static void *const library = [] {
    void *loaded = dlopen("libclblast.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!loaded) core::warn(std::string("DMatrix multiplies with a slower kernel, for lack of CLBlast: ") + dlerror());
    return loaded;
  }();
  return library;
}

struct Calculation {
  OpenSession &session;
  const std::string &type;
  Operand a, b, c;
  cl_event *event;

  std::size_t block_size() const {
    const core::DeviceInfo &device = session.info();
    std::size_t size = 16;
    while (size * size > device.max_group || size > device.max_group_sizes[1]) size /= 2;
    return size;
  }

  core::Handle<cl_kernel> kernel(const char *name) const {
    return session.own_kernel("matrix.cl", name,
                              "-D VAR_TYPE=" + type + " -D BLOCK_SIZE=" + std::to_string(block_size()));
  }

  void combine(cl_int subtract) const {
    const cl_ulong count = static_cast<cl_ulong>(c.rows) * c.cols;
    const auto combiner = kernel("matrix_combine");
    set_arguments(combiner, a.buffer, b.buffer, c.buffer, count, subtract);
    core::Grid grid;
    grid.local = {block_size() * block_size(), 1, 1};
    grid.global[0] = rounded_up(count, grid.local[0]);
    core::enqueue_kernel(session.queue, combiner.get(), grid, {0, nullptr, event});
  }

  core::Handle<cl_mem> parameters(const Operand &matrix) const {
    const cl_int row_major[] = {matrix.rows, matrix.cols, 0};
    return core::create_buffer(session.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof row_major, row_major);
  }

  void multiply_by_tiles() const {
    const auto multiplier = kernel("matrix_mul");
    const auto a_shape = parameters(a), b_shape = parameters(b);
    set_arguments(multiplier, a.buffer, a_shape.get(), b.buffer, b_shape.get(), c.buffer);
    const std::size_t block = block_size();
    const std::size_t global[] = {rounded_up(c.cols, block), rounded_up(c.rows, block)}, local[] = {block, block};
    core::enqueue_kernel(session.queue, multiplier.get(), core::Grid(2, nullptr, global, local), {0, nullptr, event});
  }

  template <class Gemm> void multiply_by(const char *name) const {
    const auto gemm = reinterpret_cast<Gemm *>(dlsym(clblast(), name));
    if (!gemm) throw Error(std::string("libclblast.so.1 has no ") + name, CL_INVALID_OPERATION);
    const cl_int status = gemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, c.rows, c.cols, a.cols, 1,
                               a.buffer, 0, a.cols, b.buffer, 0, b.cols, 0, c.buffer, 0, c.cols, &session.queue, event);
    core::check(status, name, "the product of " + shape_of(a) + " and " + shape_of(b));
    core::note_command(session.queue, {0, nullptr, event});
    if (core::serial()) core::finish(session.queue);
  }

  // CLBlast pads each matrix to whole tiles, and indexes it with an int.
  static bool suits_clblast(const Operand &matrix) {
    const std::size_t padded = rounded_up(matrix.rows, 256) * rounded_up(matrix.cols, 256);
    return padded != 0 && padded <= CL_INT_MAX;
  }

  void multiply() const {
    // CLBlast has no integers, and refuses an empty matrix.
    if (type == "int" || !suits_clblast(a) || !suits_clblast(b) || !suits_clblast(c) || !clblast())
      return multiply_by_tiles();
    if (type == "float") return multiply_by<decltype(CLBlastSgemm)>("CLBlastSgemm");
    multiply_by<decltype(CLBlastDgemm)>("CLBlastDgemm");
  }
};

} // namespace

Operand compute(Session &session, char operation, const std::string &type, std::size_t element_size, Operand a,
                Operand b, cl_event *event) {
  auto &open = static_cast<OpenSession &>(session);
  if (operation == '*' ? a.cols != b.rows : a.rows != b.rows || a.cols != b.cols)
    throw Error("DMatrix: the shapes in (" + shape_of(a) + ") " + operation + " (" + shape_of(b) + ") do not fit");
  if (type == "double" && !open.info().has_extension("cl_khr_fp64"))
    throw Error("DMatrix: " + session.device_name + " has no double precision", CL_INVALID_OPERATION);
  const std::size_t count = static_cast<std::size_t>(a.rows) * b.cols;
  core::Handle<cl_mem> result(create_buffer(session.context, CL_MEM_READ_WRITE, count, element_size));
  const Calculation calculation{open, type, a, b, {result.get(), a.rows, b.cols}, event};
  operation == '*' ? calculation.multiply() : calculation.combine(operation == '-');
  return {result.detach(), a.rows, b.cols};
}

} // namespace oclalgo::detail
