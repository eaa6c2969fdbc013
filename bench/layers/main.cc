// The worker for the compatibility layers. Each is measured beside the core's calls that do the same work.
#include <oclalgo/queue.h>

#include "devices/choose.hpp"
#include "launch/enqueue.hpp"
#include "launch/program.hpp"
#include "layers/sgemm.hpp"
#include "memory/transfer.hpp"
#include "overheads/api.hpp"
#include "queues/wait.hpp"

#define OCLWRAPPER_NO_USING_CL
#include <OclWrapper.h>
#include <libcl.h>

namespace bench {
namespace {

namespace core = oclkit::core;

char tick_file[] = "layers/tick.cl", tick_name[] = "tick";
constexpr const char *tick_c = "void tick(int *counter) { ++*counter; }";
constexpr const char *tick_wrapper =
    "void tick(__global int *); __kernel void wrapper(__global int *a, __global int *b, __global int *c) { tick(a); }";

std::size_t bytes_of(const std::vector<int> &values) { return values.size() * sizeof(int); }

/// What a layer's interface obliges it to do.
struct Duties {
  bool profiling, event, wraps_c, sets_arguments, writes_twice, leaves_group_size;
};

class CoreApi : public Api {
public:
  explicit CoreApi(Duties duties)
      : duties_(duties), queue_(core::choose_device(), duties.profiling ? CL_QUEUE_PROFILING_ENABLE : 0) {
    core::Recipe recipe{{oclkit::Source::file(tick_file)}, {}, {}};
    if (duties.wraps_c) recipe.inputs = {oclkit::Source::opencl(tick_wrapper), oclkit::Source::c(tick_c)};
    kernel_ = core::Program(queue_.context()->get(), queue_.device().id, recipe)
                  .kernel(duties.wraps_c ? "wrapper" : tick_name);
    grid_.local[0] = duties.leaves_group_size ? 0 : 1;
  }
  void allocate(std::size_t count) override {
    buffer_ = core::create_buffer(queue_.context()->get(), CL_MEM_READ_WRITE, count * sizeof(int));
    set_arguments();
  }
  void write(const std::vector<int> &values) override {
    for (int i = 0; i <= static_cast<int>(duties_.writes_twice); ++i)
      core::write_buffer(queue_.get(), buffer_.get(), true, 0, bytes_of(values), values.data());
  }
  void read(std::vector<int> &values) override {
    core::read_buffer(queue_.get(), buffer_.get(), true, 0, bytes_of(values), values.data());
  }
  void launch() override {
    core::Handle<cl_event> event;
    if (duties_.sets_arguments) set_arguments();
    core::enqueue_kernel(queue_.get(), kernel_.get(), grid_, {0, nullptr, duties_.event ? event.out() : nullptr});
  }
  void finish() override { core::finish(queue_.get()); }

private:
  void set_arguments() {
    cl_mem memory = buffer_.get();
    for (cl_uint i = 0; i < 3; ++i) core::set_argument(kernel_.get(), i, sizeof(cl_mem), &memory);
  }

  Duties duties_;
  core::Queue queue_;
  core::Handle<cl_kernel> kernel_;
  core::Handle<cl_mem> buffer_;
  core::Grid grid_;
};

class TelajaxApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = t_.allocate(count * sizeof(int));
    t_.set_arguments(buffer_, buffer_, buffer_);
  }
  void write(const std::vector<int> &values) override {
    Telajax::check(telajax_device_mem_write(&t_.device, buffer_, values.data(), bytes_of(values)));
  }
  void read(std::vector<int> &values) override {
    Telajax::check(telajax_device_mem_read(&t_.device, buffer_, values.data(), bytes_of(values)));
  }
  void launch() override { Telajax::check(telajax_kernel_enqueue(&t_.kernel, &t_.device)); }
  void finish() override { Telajax::check(telajax_device_waitall(&t_.device)); }

private:
  Telajax t_{tick_wrapper, tick_c, nullptr};
  mem_t buffer_ = nullptr;
};

class OclAlgoApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = queue_.CreateBuffer<int>(count, oclalgo::BufferType::ReadWrite);
    const oclalgo::BufferArg counter(buffer_, oclalgo::ArgType::IN_OUT);
    task_ = queue_.CreateTask(tick_file, tick_name, "", counter, buffer_, buffer_);
  }
  void write(const std::vector<int> &values) override { queue_.memcpy(buffer_, view(values)); }
  void read(std::vector<int> &values) override { queue_.memcpy(view(values), buffer_); }
  void launch() override { queue_.EnqueueTask(task_, grid_); }
  void finish() override { queue_.queue().finish(); }

private:
  static oclalgo::shared_array<int> view(const std::vector<int> &values) {
    return {std::shared_ptr<int>(std::shared_ptr<int>(), const_cast<int *>(values.data())), values.size()};
  }

  oclalgo::Queue queue_{0, 0};
  cl::Buffer buffer_;
  oclalgo::Task task_{cl::Kernel()};
  oclalgo::Grid grid_{1, 1};
};

// Its three buffers are one here, so that what is written can be read back.
class LibclApi : public Api {
public:
  LibclApi() {
    get_cl_info(cl_);
    create_context_coms_queue(cl_);
    load_kernel_src_code(tick_file, cl_);
    prep_kernel(cl_, tick_name, nullptr);
  }
  ~LibclApi() override {
    cl_clean_up_all(cl_);
    cl_clean_structs(cl_, nullptr);
  }
  void allocate(std::size_t count) override {
    buffer_ = core::create_buffer(cl_->context->context, CL_MEM_READ_WRITE, count * sizeof(int));
    cl_->items->a_mem_obj = cl_->items->b_mem_obj = cl_->items->c_mem_obj = buffer_.get();
    set_kernel_args(cl_);
  }
  void write(const std::vector<int> &values) override {
    int *data = const_cast<int *>(values.data());
    cpy_to_buffs(cl_, data, data, static_cast<int>(values.size()));
  }
  void read(std::vector<int> &values) override {
    int *result = read_buff(cl_, static_cast<int>(values.size()));
    std::copy_n(result, values.size(), values.begin());
    std::free(result);
  }
  void launch() override { exec_kernel(cl_, 1); }
  void finish() override { clFinish(cl_->context->command_queue); }

private:
  t_cl *cl_ = init_opencl_structs();
  core::Handle<cl_mem> buffer_;
};

class OclWrapperApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = wrapper_.makeReadWriteBuffer(count * sizeof(int));
    wrapper_.enqueueNDRange(cl::NDRange(1), cl::NDRange(1));
  }
  void write(const std::vector<int> &values) override {
    wrapper_.writeBuffer(buffer_, bytes_of(values), values.data());
  }
  void read(std::vector<int> &values) override { wrapper_.readBuffer(buffer_, bytes_of(values), values.data()); }
  void launch() override { wrapper_.runKernel(buffer_, buffer_, buffer_); }
  void finish() override { wrapper_.queue.finish(); }

private:
  OclWrapper wrapper_{tick_file, tick_name};
  cl::Buffer buffer_;
};

template <class Layer> std::shared_ptr<Api> either(const std::string &contender, Duties duties) {
  if (contender == "core") return std::make_shared<CoreApi>(duties);
  return std::make_shared<Layer>();
}

std::shared_ptr<Api> api_of(const std::string &layer, const std::string &contender) {
  if (layer == "telajax") return either<TelajaxApi>(contender, {true, true, true, false, false, false});
  if (layer == "oclalgo") return either<OclAlgoApi>(contender, {false, true, false, false, false, false});
  if (layer == "libcl") return either<LibclApi>(contender, {false, false, false, false, true, true});
  return either<OclWrapperApi>(contender, {true, true, false, true, false, false});
}

/// The seconds of a write and a read of 4 KiB. A larger one would only hide the layer's part.
Trial transfer_trial(const std::shared_ptr<Api> &api) {
  constexpr std::size_t count = 1024;
  api->allocate(count);
  const auto there_and_back = [api, sent = std::vector<int>(count), back = std::vector<int>(count)]() mutable {
    ++sent.back();
    api->write(sent);
    api->read(back);
    if (back.back() != sent.back()) throw std::runtime_error("wrong result: a transfer changed the data");
  };
  return {launch_timer(there_and_back, [] {}, quick() ? 0.001 : 0.03), ""};
}

Trial prepare(const std::string &name, const std::string &contender) {
  if (name == "sgemm") return sgemm_trial(contender);
  const std::size_t dash = name.find('-');
  const auto api = api_of(name.substr(0, dash), contender);
  const std::string measure = name.substr(dash + 1);
  return measure == "transfer" ? transfer_trial(api) : overhead_trial(measure, api);
}

} // namespace
} // namespace bench

int main() { return bench::serve(bench::prepare); }
