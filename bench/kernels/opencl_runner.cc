// The hand-written OpenCL C of peers/, on the raw API.
#include "common/raw.hpp"
#include "kernels/runner.hpp"

namespace bench {
namespace {

const raw::Queue &shared_queue() {
  static const raw::Queue queue;
  return queue;
}

class OpenClRunner : public Runner {
public:
  OpenClRunner(const Problem &problem, bool on_cpu) : problem_(problem) {
    const raw::Program program = build(on_cpu);
    kernel_ = raw::kernel(program, problem.name + "_peer");
    raw::check(clGetKernelWorkGroupInfo(kernel_.get(), queue_.device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group_limit,
                                        &group_limit, nullptr),
               "clGetKernelWorkGroupInfo");
    // NVIDIA answers 256 for kernels that can run larger groups. A size that is refused is left out of the search.
    if (!on_cpu) group_limit = raw::query<std::size_t>(queue_.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    cl_uint position = 0;
    for (const Argument &argument : problem.arguments) {
      raw::Memory &buffer = buffers_.emplace_back();
      if (argument.role == Argument::scalar) {
        raw::set_argument(kernel_, position++, argument.data.get(), argument.bytes());
        continue;
      }
      buffer = on_cpu ? queue_.buffer(argument.bytes(), CL_MEM_USE_HOST_PTR, argument.data.get())
                      : queue_.buffer(argument.bytes());
      if (!on_cpu) queue_.write(buffer, argument.data.get(), argument.bytes());
      raw::set_argument(kernel_, position++, buffer);
    }
    if (!problem.reduces) return;
    const cl_int count = problem.extent[0];
    partials_ = queue_.buffer(most_groups * sizeof(double));
    raw::set_argument(kernel_, position++, &count, sizeof count);
    raw::set_argument(kernel_, position++, partials_);
    if (!problem.two_stages) return;
    second_ = raw::kernel(program, problem.name + "_second_stage");
    raw::set_argument(second_, 1, partials_);
    raw::set_argument(second_, 2, buffers_.back());
  }

  void write(std::size_t argument, const void *data) override {
    queue_.write(buffers_[argument], data, problem_.arguments[argument].bytes());
  }
  void read(std::size_t argument, void *data) override {
    queue_.read(buffers_[argument], data, problem_.arguments[argument].bytes());
  }
  void launch() override {
    const Sizes global = problem_.reduces ? Sizes{shape.groups * shape.local[0], 1, 1} : problem_.extent;
    queue_.launch(kernel_, problem_.dimensions, global.data(), shape.local[0] ? shape.local.data() : nullptr);
    if (!second_) return;
    const cl_int groups = shape.groups;
    raw::set_argument(second_, 0, &groups, sizeof groups);
    queue_.launch(second_, 1, &second_stage_size, &second_stage_size);
  }
  void finish() override { queue_.finish(); }

private:
  raw::Program build(bool on_cpu) const {
    std::string options = on_cpu ? "-I include -D ON_CPU" : "-I include";
    if (raw::query<cl_device_fp_config>(queue_.device, CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
      options += " -cl-fp32-correctly-rounded-divide-sqrt";
    const std::string contraction = std::string("#pragma OPENCL FP_CONTRACT ") + (problem_.strict ? "OFF\n" : "ON\n");
    return queue_.build(contraction + raw::read_file("peers/" + problem_.name + ".cl"), options);
  }

  const Problem &problem_;
  const raw::Queue &queue_ = shared_queue();
  raw::Kernel kernel_, second_;
  raw::Memory partials_;
  std::vector<raw::Memory> buffers_;
};

} // namespace

std::shared_ptr<Runner> opencl_runner(const Problem &problem, bool on_cpu) {
  return std::make_shared<OpenClRunner>(problem, on_cpu);
}

} // namespace bench
