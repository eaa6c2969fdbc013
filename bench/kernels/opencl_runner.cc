// The hand-written OpenCL C of peers/, on the raw API.
#include "kernels/raw_runner.hpp"

namespace bench {
namespace {

class OpenClRunner : public RawRunner {
public:
  OpenClRunner(const Problem &problem, bool on_cpu) : RawRunner(problem, on_cpu) {
    const raw::Program program = build(on_cpu);
    kernel_ = raw::kernel(program, problem.name + "_peer");
    raw::check(clGetKernelWorkGroupInfo(kernel_.get(), queue_.device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group_limit,
                                        &group_limit, nullptr),
               "clGetKernelWorkGroupInfo");
    // NVIDIA answers 256 for kernels that can run larger groups. A size that is refused is left out of the search.
    if (!on_cpu) group_limit = raw::query<std::size_t>(queue_.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    cl_uint position = 0;
    for (const Argument &argument : problem.arguments) {
      if (argument.role == Argument::scalar)
        raw::set_argument(kernel_, position, argument.data.get(), argument.bytes());
      else
        raw::set_argument(kernel_, position, buffers_[position]);
      ++position;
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

  void launch() override {
    const Sizes global = problem_.reduces ? Sizes{shape.groups * shape.local[0], 1, 1} : problem_.extent;
    queue_.launch(kernel_, problem_.dimensions, global.data(), shape.local[0] ? shape.local.data() : nullptr);
    if (problem_.swaps) swap_last_two();
    if (!second_) return;
    const cl_int groups = shape.groups;
    raw::set_argument(second_, 0, &groups, sizeof groups);
    queue_.launch(second_, 1, &second_stage_size, &second_stage_size);
  }

private:
  void swap_last_two() {
    const cl_uint last = buffers_.size() - 1;
    buffers_[last].swap(buffers_[last - 1]);
    for (const cl_uint position : {last - 1, last}) raw::set_argument(kernel_, position, buffers_[position]);
  }

  raw::Program build(bool on_cpu) const {
    std::string options = on_cpu ? "-I include -D ON_CPU" : "-I include";
    if (raw::query<cl_device_fp_config>(queue_.device, CL_DEVICE_SINGLE_FP_CONFIG) &
        CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
      options += " -cl-fp32-correctly-rounded-divide-sqrt";
    const std::string contraction = std::string("#pragma OPENCL FP_CONTRACT ") + (problem_.strict ? "OFF\n" : "ON\n");
    const std::string directory = problem_.textbook ? "peers/textbook/" : "peers/";
    return queue_.build(contraction + raw::read_file(directory + problem_.name + ".cl"), options);
  }

  raw::Kernel kernel_, second_;
  raw::Memory partials_;
};

} // namespace

std::shared_ptr<Runner> opencl_runner(const Problem &problem, bool on_cpu) {
  return std::make_shared<OpenClRunner>(problem, on_cpu);
}

} // namespace bench
