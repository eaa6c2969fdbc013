// The part of Libcl that calls the core. It must not look into the structs of cl_user_structs.h, which projects edit.
// The steps are weak, so that a project's libcl/srcs can replace any of them.
#include "devices/choose.hpp"
#include "launch/enqueue.hpp"
#include "launch/program.hpp"
#include "memory/transfer.hpp"
#include "process/files.hpp"
#include "process/table.hpp"
#include "programs/build.hpp"
#include "programs/oclcc.hpp"
#include "queues/wait.hpp"

#include <algorithm>
#include <cstring>
#include <libcl.h>
#include <sstream>

namespace {

namespace core = oclkit::core;
using oclkit::Error;

struct Hidden {
  std::string file = "kernel.cl";
  std::unique_ptr<core::Queue> queue;
  core::Handle<cl_program> unbuilt; ///< what create_program has made
  core::Program program;
};

auto &table() { return core::immortal<core::Table<const t_cl *, std::shared_ptr<Hidden>>>(); }

Hidden &hidden(const t_cl *cl) {
  if (!table().find(cl)) table().put(cl, std::make_shared<Hidden>());
  return *table().find(cl);
}

[[noreturn]] void fail(const char *line, const std::string &cause, const std::string &log = "") {
  std::fputs(line, stdout);
  if (!log.empty()) std::puts(log.c_str());
  std::fflush(stdout);
  std::fprintf(stderr, "libcl: %s\n", cause.c_str());
  std::exit(1);
}

template <class Action> auto step(t_cl *cl, const char *line, Action action) -> decltype(action()) {
  if (!cl) fail(line, "the t_cl is null; make one with init_opencl_structs");
  try {
    cl->dev_info->ret = CL_SUCCESS;
    return action();
  } catch (const oclkit::BuildError &error) {
    cl->dev_info->ret = error.code();
    const std::string message = error.what();
    fail(line, message.substr(0, message.find(":\n")), error.log());
  } catch (const Error &error) {
    cl->dev_info->ret = error.code();
    fail(std::strcmp(error.call(), "clCreateCommandQueue") == 0 ? QUEUE_ERR : line, error.what());
  } catch (const std::exception &error) {
    fail(line, error.what());
  }
}

template <class Pointer> Pointer made_by(const char *function, Pointer pointer) {
  if (!pointer) throw Error(std::string("call ") + function + " first");
  return pointer;
}

cl_context context_of(const t_cl *cl) { return made_by("create_context_coms_queue", cl->context->context); }
cl_command_queue queue_of(const t_cl *cl) { return made_by("create_context_coms_queue", cl->context->command_queue); }
cl_kernel kernel_of(const t_cl *cl) { return made_by("prep_kernel", cl->context->kernel); }

template <class Raw> void release(Raw &raw) { const core::Handle<Raw> released(std::exchange(raw, nullptr)); }

std::string own_source(cl_program program) {
  std::size_t size = 0;
  core::check(clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size), "clGetProgramInfo");
  std::string text(size, '\0');
  core::check(clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text.data(), nullptr), "clGetProgramInfo");
  return text.c_str();
}

// The project's shared headers need no option, and neither does the toolkit's cl_complex.h.cl.
std::string with_header_directories(const char *options) {
  std::ostringstream all;
  all << (options ? options : "") << " -I kernel_includes";
  // A stream puts a path in quotes.
  if (const std::filesystem::path oclcc = core::real_path(core::find_oclcc()); !oclcc.empty())
    all << " -I " << oclcc.parent_path().parent_path() / "include";
  return all.str();
}

} // namespace

void libcl_require(int condition, const char *cause) {
  if (!condition) fail(BUFF_CREAT_ERR, cause);
}

void *libcl_allocate(size_t count, size_t size) {
  void *memory = std::calloc(count, std::max<size_t>(size, 1));
  if (!memory) fail(BUFF_CREAT_ERR, "the host has no " + std::to_string(count * size) + " bytes to spare");
  return memory;
}

size_t libcl_bytes(int NDRange, const char *error_line) {
  if (NDRange < 0) fail(error_line, "the range is " + std::to_string(NDRange));
  return NDRange * sizeof(int);
}

[[gnu::weak]] void get_cl_info(t_cl *cl) {
  const bool has_platform = step(cl, PLATFORM_ERR, [] { return !core::platforms().empty(); });
  step(cl, has_platform ? DEVICE_ERR : PLATFORM_ERR, [&] {
    core::DeviceRequest first;
    first.type = CL_DEVICE_TYPE_DEFAULT;
    const core::DeviceInfo &device = core::choose_device(first);
    *cl->dev_info = {device.platform, device.id, 1, static_cast<cl_uint>(core::platforms().size()), CL_SUCCESS};
  });
}

[[gnu::weak]] void create_context_coms_queue(t_cl *cl) {
  step(cl, CONTEXT_ERR, [&] {
    auto &queue = hidden(cl).queue;
    queue = std::make_unique<core::Queue>(core::describe(made_by("get_cl_info", cl->dev_info->device_id)));
    cl->context->context = core::Handle<cl_context>::share(queue->context()->get()).detach();
    cl->context->command_queue = core::Handle<cl_command_queue>::share(queue->get()).detach();
  });
}

[[gnu::weak]] void load_kernel_src_code(char *kernel_file, t_cl *cl) {
  step(cl, KERNEL_LOAD_ERR, [&] {
    if (!kernel_file) throw Error("the name of the kernel file is null");
    const std::string text = core::read_file(kernel_file);
    hidden(cl).file = kernel_file;
    std::free(cl->kernel_src->source_str);
    *cl->kernel_src = {-1, static_cast<char *>(libcl_allocate(1, text.size() + 1)), text.size()};
    text.copy(cl->kernel_src->source_str, text.size());
  });
}

[[gnu::weak]] void create_program(t_cl *cl) {
  step(cl, PROGRAM_ERR, [&] {
    const char *text = made_by("load_kernel_src_code", cl->kernel_src->source_str);
    auto program = OCLKIT_CREATE(clCreateProgramWithSource, context_of(cl), 1, &text, &cl->kernel_src->source_size);
    hidden(cl).unbuilt = program;
    cl->context->program = program.detach();
  });
}

// The core's program, which may come from the cache or from C, takes the place of the one that create_program made.
[[gnu::weak]] void build_program(t_cl *cl, char *build_options) {
  step(cl, PROGRAM_BUILD_ERR, [&] {
    const cl_program given = made_by("create_program", cl->context->program);
    Hidden &state = hidden(cl);
    // A program that the project has made itself need not hold the text of the file.
    const bool is_ours = given == state.unbuilt.get() || given == state.program.get();
    const std::string text =
        is_ours ? std::string(made_by("load_kernel_src_code", cl->kernel_src->source_str), cl->kernel_src->source_size)
                : own_source(given);
    if (!is_ours && text.empty())
      return core::check(clBuildProgram(given, 0, nullptr, build_options, nullptr, nullptr), "clBuildProgram");
    state.program = core::Program(context_of(cl), cl->dev_info->device_id,
                                  {{{state.file, text}}, with_header_directories(build_options), {}});
    release(cl->context->program);
    cl->context->program = core::Handle<cl_program>::share(state.program.get()).detach();
  });
}

// An earlier kernel is not released: a program with several keeps their handles, and puts each back in turn.
[[gnu::weak]] void(prep_kernel)(t_cl *cl, char *function_name, char *build_options) {
  create_program(cl);
  build_program(cl, build_options);
  step(cl, KERNEL_CREAT_ERR, [&] {
    core::Program &program = hidden(cl).program;
    if (made_by("create_program", cl->context->program) != program.get())
      program = core::Program(core::Handle<cl_program>::share(cl->context->program));
    cl->context->kernel = program.kernel(function_name ? function_name : "").detach();
  });
}

[[gnu::weak]] void exec_kernel(t_cl *cl, int NDRange) {
  step(cl, EXEC_ERR, [&] {
    constexpr std::size_t usual_group = 64;
    const std::size_t items = libcl_bytes(NDRange, EXEC_ERR) / sizeof(int);
    const auto limit = [&] {
      return OCLKIT_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel_of(cl), cl->dev_info->device_id,
                          CL_KERNEL_WORK_GROUP_SIZE);
    };
    cl->context->ndrange = items;
    cl->context->work_group = items % usual_group == 0 && limit() >= usual_group ? usual_group : 0;
    core::enqueue_kernel(queue_of(cl), kernel_of(cl), core::Grid(1, nullptr, &items, &cl->context->work_group));
  });
}

cl_mem libcl_buffer(t_cl *cl, cl_mem_flags flags, size_t bytes, const void *contents) {
  return step(cl, BUFF_CREAT_ERR, [&] {
    return core::create_buffer(context_of(cl), flags | (contents ? CL_MEM_COPY_HOST_PTR : 0), bytes, contents).detach();
  });
}

void libcl_write(t_cl *cl, cl_mem buffer, const int *values, int NDRange) {
  step(cl, BUFF_CPY_ERR, [&] {
    core::write_buffer(queue_of(cl), made_by("create_buffs", buffer), true, 0, libcl_bytes(NDRange, BUFF_CPY_ERR),
                       values);
  });
}

int *libcl_read(t_cl *cl, cl_mem buffer, int NDRange) {
  return step(cl, BUFF_READ_ERR, [&] {
    const std::size_t bytes = libcl_bytes(NDRange, BUFF_READ_ERR);
    std::unique_ptr<void, void (*)(void *)> result(std::malloc(std::max<size_t>(bytes, 1)), std::free);
    if (!result) throw std::bad_alloc();
    core::read_buffer(queue_of(cl), made_by("create_buffs", buffer), true, 0, bytes, result.get());
    return static_cast<int *>(result.release());
  });
}

void libcl_set_argument(t_cl *cl, cl_uint index, cl_mem buffer) {
  step(cl, ARG_ERR, [&] {
    made_by("create_buffs", buffer);
    core::set_argument(kernel_of(cl), index, sizeof(cl_mem), &buffer);
  });
}

void libcl_release_kernel(t_cl *cl) {
  release(cl->context->kernel);
  release(cl->context->program);
}

[[gnu::weak]] void cl_clean_up_all(t_cl *cl) {
  step(cl, EXEC_ERR, [&] {
    if (cl->context->command_queue) core::finish(cl->context->command_queue);
    libcl_release_kernel(cl);
    hidden(cl) = {hidden(cl).file, nullptr, {}, {}};
    release(cl->context->command_queue);
    release(cl->context->context);
  });
}

void libcl_forget(t_cl *cl) { table().take(cl); }

[[gnu::weak]] void print_log(t_cl *cl) {
  std::puts(step(cl, PROGRAM_ERR, [&] {
              return core::build_log(made_by("create_program", cl->context->program), cl->dev_info->device_id);
            }).c_str());
  std::exit(1);
}
