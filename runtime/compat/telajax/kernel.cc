// Wrappers, kernels and launches.
#include "callbacks.hpp"
#include "launch/enqueue.hpp"
#include "launch/program.hpp"
#include "process/table.hpp"
#include "programs/cache.hpp"
#include "programs/oclcc.hpp"
#include "queues/wait.hpp"
#include "recipe.hpp"

#include <algorithm>
#include <atomic>

namespace telajax {
namespace {

struct Launches {
  core::Program program;
  std::atomic<int> refused_argument{-1}; ///< the kernel may still hold an earlier value there
  std::mutex mutex;
  core::Handle<cl_command_queue> queue; ///< of the latest launch
  core::Handle<cl_event> event;         ///< likewise, if it has one

  std::pair<core::Handle<cl_command_queue>, core::Handle<cl_event>> latest() {
    const std::lock_guard lock(mutex);
    if (!queue) throw Error("the kernel has not been enqueued");
    return {queue, event};
  }
};

auto &wrappers() { return core::immortal<core::Table<cl_program, std::shared_ptr<core::Recipe>>>(); }
auto &kernels() { return core::immortal<core::Table<cl_kernel, std::shared_ptr<Launches>>>(); }

std::shared_ptr<Launches> built(const kernel_t *kernel) {
  auto launches = kernels().find(required(kernel, "the kernel")->_kernel);
  if (!launches) throw Error("the kernel does not exist: its build failed, or it has been released");
  return launches;
}

// A wrapper cannot be built until it has its C. Without oclcc, it is that build which says so.
void check_syntax(const core::Recipe &wrapper) {
  if (core::find_oclcc().empty()) return;
  const core::DriverSource source = core::resolve_includes(wrapper.inputs, wrapper.options);
  const std::string key = core::cache_key({"syntax", source.options, source.text});
  core::cached_for(source, key, [&] { return core::compile_source(source, {"-c"}); });
}

kernel_t build(const char *name, const core::Recipe &recipe, const device_t &device) {
  const auto launches = std::make_shared<Launches>();
  launches->program = core::Program(device._context, device._device_id, recipe);
  auto kernel = launches->program.kernel(name);
  auto program =
      core::Handle<cl_program>::share(OCLKIT_QUERY(cl_program, clGetKernelInfo, kernel.get(), CL_KERNEL_PROGRAM));
  kernels().put(kernel.get(), launches);
  return {program.detach(), kernel.detach(), 3, {1, 1, 1}, {1, 1, 1}};
}

// An event on a profiling queue doubles the cost of a launch on some drivers, so there is one only if it is wanted.
void enqueue(const kernel_t *kernel, const device_t *device, bool with_event, event_t *result) {
  const auto launches = built(kernel);
  cl_command_queue queue = opened(device)._queue;
  if (const int index = launches->refused_argument; index >= 0)
    throw Error("telajax_kernel_set_args has failed at argument index " + std::to_string(index) + "; set it again");
  const core::Grid grid(kernel->_work_dim, nullptr, kernel->_globalSize, kernel->_localSize);
  core::Handle<cl_event> event;
  core::enqueue_kernel(queue, kernel->_kernel, grid, {0, nullptr, with_event ? event.out() : nullptr});
  if (result) *result = core::Handle<cl_event>(event).detach();
  const std::lock_guard lock(launches->mutex);
  if (launches->queue.get() != queue) launches->queue = core::Handle<cl_command_queue>::share(queue);
  std::swap(launches->event, event);
}

} // namespace
} // namespace telajax

using namespace telajax;

wrapper_t telajax_wrapper_build(const char *kernel_name, const char *ocl_source, const char *options, device_t *device,
                                int *error) {
  wrapper_t wrapper{};
  attempt(__func__, error, [&] {
    required(kernel_name, "the kernel's name");
    const auto recipe = std::make_shared<core::Recipe>(wrapper_recipe(required(ocl_source, "the source"), options));
    auto program = OCLKIT_CREATE(clCreateProgramWithSource, opened(device)._context, 1, &ocl_source, nullptr);
    check_syntax(*recipe);
    wrappers().put(program.get(), recipe);
    wrapper = {strdup(kernel_name), program.detach()};
  });
  return wrapper;
}

int telajax_wrapper_release(wrapper_t *wrapper) {
  return attempt(__func__, [&] {
    const wrapper_t old = std::exchange(*required(wrapper, "the wrapper"), {});
    if (!wrappers().take(old._program)) return;
    const core::Handle<cl_program> released(old._program);
    std::free(old._name);
  });
}

kernel_t(telajax_kernel_build)(const char *c_source, const char *cflags, const char *lflags, const wrapper_t *wrapper,
                               device_t *device, int *error) {
  kernel_t kernel{};
  attempt(__func__, error, [&] {
    required(c_source, "the source");
    const auto recipe = wrappers().find(required(wrapper, "the wrapper")->_program);
    if (!recipe) throw Error("the wrapper does not exist: its build failed, or it has been released");
    kernel = build(wrapper->_name, kernel_recipe(*recipe, c_source, cflags, lflags), opened(device));
  });
  return kernel;
}

kernel_t telajax_kernel_build_with_wrapper(const char *c_source, const char *cflags, const char *lflags,
                                           const char *kernel_name, const char *ocl_source, device_t *device,
                                           int *error) {
  kernel_t kernel{};
  attempt("telajax_kernel_build", error, [&] {
    const core::Recipe wrapper = wrapper_recipe(required(ocl_source, "the wrapper's source"), nullptr);
    kernel = build(required(kernel_name, "the kernel's name"),
                   kernel_recipe(wrapper, required(c_source, "the source"), cflags, lflags), opened(device));
  });
  return kernel;
}

int telajax_kernel_set_dim(int work_dim, const size_t *global, const size_t *local, kernel_t *kernel) {
  return attempt(__func__, [&] {
    if (work_dim < 1 || work_dim > 3) throw Error("a range has 1 to 3 dimensions, not " + std::to_string(work_dim));
    const core::Grid grid(work_dim, nullptr, required(global, "the global size"), local);
    required(kernel, "the kernel")->_work_dim = work_dim;
    std::copy_n(grid.global.begin(), work_dim, kernel->_globalSize);
    std::copy_n(grid.local.begin(), work_dim, kernel->_localSize);
  });
}

int telajax_kernel_set_args(int n, size_t *sizes, void **values, kernel_t *kernel) {
  return attempt(__func__, [&] {
    const auto launches = built(kernel);
    if (n < 0) throw Error("the number of arguments is " + std::to_string(n));
    for (int i = 0; i < n; ++i) {
      try {
        core::set_argument(kernel->_kernel, i, required(sizes, "the list of sizes")[i],
                           required(values, "the list of values")[i]);
      } catch (const Error &error) {
        if (error.code() != CL_INVALID_ARG_INDEX)
          launches->refused_argument = std::max<int>(launches->refused_argument, i);
        throw;
      }
      if (launches->refused_argument == i) launches->refused_argument = -1;
    }
  });
}

int(telajax_kernel_enqueue)(kernel_t *kernel, device_t *device, event_t *event) {
  return attempt_command(__func__, event, [&](event_t *made) { enqueue(kernel, device, made != nullptr, made); });
}

int telajax_kernel_enqueue_remembered(kernel_t *kernel, device_t *device) {
  return attempt("telajax_kernel_enqueue", [&] { enqueue(kernel, device, true, nullptr); });
}

int telajax_kernel_set_callback(telajax_callback_t callback, void *user_data, kernel_t *kernel) {
  return attempt(__func__, [&] {
    const auto event = built(kernel)->latest().second;
    if (!event) throw Error("the latest launch has no event: leave the null argument of telajax_kernel_enqueue out");
    add_callback(event.get(), callback, user_data);
  });
}

int telajax_kernel_wait(kernel_t *kernel) {
  return attempt(__func__, [&] {
    wait_with_callbacks([&] {
      const auto launches = kernels().find(required(kernel, "the kernel")->_kernel);
      if (!launches && kernel->_work_dim != 0) return; // its callback has released it
      const auto [queue, event] = (launches ? launches : built(kernel))->latest();
      cl_event raw = event.get();
      raw ? core::wait(1, &raw) : core::finish(queue.get());
    });
  });
}

int telajax_kernel_release(kernel_t *kernel) {
  return attempt(__func__, [&] {
    const auto launches = kernels().take(required(kernel, "the kernel")->_kernel);
    if (!launches) return;
    const core::Handle<cl_program> program(std::exchange(kernel->_program, nullptr));
    const core::Handle<cl_kernel> released(std::exchange(kernel->_kernel, nullptr));
  });
}
