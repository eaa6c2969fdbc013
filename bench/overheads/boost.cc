// The worker for the overheads of Boost.Compute.
#include "common/raw.hpp"
#include "overheads/api.hpp"

#include <boost/compute/command_queue.hpp>

namespace bench {
namespace {

namespace compute = boost::compute;

// The transfers are the calls that compute::copy makes for a std::vector, without the cost of compiling all of it.
class BoostApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = compute::buffer(context_, count * sizeof(int));
    next_ = compute::buffer(context_, sizeof(int));
  }
  void write(const std::vector<int> &values) override {
    queue_.enqueue_write_buffer(buffer_, 0, values.size() * sizeof(int), values.data());
  }
  void read(std::vector<int> &values) override {
    queue_.enqueue_read_buffer(buffer_, 0, values.size() * sizeof(int), values.data());
  }
  void launch() override {
    kernel_.set_args(buffer_, next_);
    queue_.enqueue_1d_range_kernel(kernel_, 0, 1, 1);
    std::swap(buffer_, next_);
  }
  void finish() override { queue_.finish(); }

private:
  compute::device device_{raw::chosen_device()};
  compute::context context_{device_};
  compute::command_queue queue_{context_, device_};
  compute::kernel kernel_{compute::program::build_with_source(raw::read_file("peers/tick.cl"), context_), "tick"};
  compute::buffer buffer_, next_;
};

} // namespace
} // namespace bench

int main() {
  const auto api = std::make_shared<bench::BoostApi>();
  return bench::serve([&](const auto &name, const auto &) { return bench::overhead_trial(name, api); });
}
