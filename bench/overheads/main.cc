// The worker for the overheads of OclKit and of the raw API.
#include "common/raw.hpp"
#include "directives/library.hpp"
#include "overheads/api.hpp"
#include "ticks.hpp"

#include <oclkit/oclkit.hpp>

namespace bench {
namespace {

const oclkit::Device &shared_device() {
  static const oclkit::Device device;
  return device;
}

class OclKitApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = oclkit::Buffer<int>::uninitialized(device_, count);
    next_ = oclkit::Buffer<int>::uninitialized(device_, 1);
  }
  void write(const std::vector<int> &values) override { buffer_.write(values); }
  void read(std::vector<int> &values) override { buffer_.read(values); }
  void launch() override {
    ticks::tick(device_, 1, buffer_, next_);
    std::swap(buffer_, next_);
  }
  void finish() override { device_.finish(); }

private:
  oclkit::Device device_ = shared_device();
  oclkit::Buffer<int> buffer_, next_;
};

// It checks nothing, and asks for no event: the least that such a launch can be.
class RawApi : public Api {
public:
  void allocate(std::size_t count) override {
    buffer_ = queue().buffer(count * sizeof(int));
    next_ = queue().buffer(sizeof(int));
  }
  void write(const std::vector<int> &values) override {
    queue().write(buffer_, values.data(), values.size() * sizeof(int));
  }
  void read(std::vector<int> &values) override { queue().read(buffer_, values.data(), values.size() * sizeof(int)); }
  void launch() override {
    if (!kernel_) kernel_ = raw::kernel(queue().build(raw::read_file("peers/tick.cl")), "tick");
    raw::set_argument(kernel_, 0, buffer_);
    raw::set_argument(kernel_, 1, next_);
    constexpr std::size_t one = 1;
    queue().launch(kernel_, 1, &one, &one);
    std::swap(buffer_, next_);
  }
  void finish() override { queue().finish(); }

private:
  static const raw::Queue &queue() {
    static const raw::Queue shared;
    return shared;
  }

  raw::Memory buffer_, next_;
  raw::Kernel kernel_;
};

/// A region, with so many other arrays mapped.
class RegionApi : public Api {
public:
  explicit RegionApi(std::size_t others) : cells_(2 + others) {
    for (int &cell : cells_) regions_.map(&cell, sizeof cell);
  }
  ~RegionApi() override {
    for (int &cell : cells_) regions_.unmap(&cell, sizeof cell);
  }
  void allocate(std::size_t) override {}
  void write(const std::vector<int> &values) override {
    *static_cast<int *>(arrays_[0]) = values[0];
    regions_.write(arrays_[0], sizeof(int));
  }
  void read(std::vector<int> &values) override {
    regions_.read(arrays_[0], sizeof(int));
    values[0] = *static_cast<int *>(arrays_[0]);
  }
  void launch() override {
    regions_.loop(1, arrays_);
    std::swap(arrays_[0], arrays_[1]);
  }
  void finish() override {}

private:
  Regions regions_{"./region.so", "tick"};
  std::vector<int> cells_;
  void *arrays_[2] = {&cells_[cells_.size() / 2 - 1], &cells_[cells_.size() / 2]};
};

class WaitingRawApi : public RawApi {
public:
  void launch() override { RawApi::launch(), finish(); }
};

std::string indices_of(cl_device_id wanted) {
  const std::vector<cl_platform_id> platforms = raw::platforms();
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    const std::vector<cl_device_id> devices = raw::devices(platforms[p]);
    if (const auto found = std::find(devices.begin(), devices.end(), wanted); found != devices.end())
      return std::to_string(p) + ":" + std::to_string(found - devices.begin());
  }
  throw std::runtime_error("no platform lists OclKit's device");
}

std::string describe(const oclkit::Device &device) {
  const auto driver = raw::query<std::array<char, 1024>>(device.raw_device(), CL_DRIVER_VERSION);
  return indices_of(device.raw_device()) + "\t" + device.type() + "\t" + device.name() + "\t" + device.platform_name() +
         "\t" + driver.data() + "\t" + std::to_string(device.compute_units()) + "\t" +
         ticks::module().kernel("tick").image(device);
}

/// The bytes by which the process grows when a kernel changes all of a vector that it has lent.
double lending_cost() {
  const oclkit::Device &device = shared_device();
  std::vector<int> values(transfer_count(), 1);
  oclkit::Buffer<int> warm_up(device, 1 << 20);
  ticks::tick(device, warm_up.size(), warm_up, warm_up);
  device.finish();
  const double before = resident_bytes();
  auto lent = oclkit::Buffer<int>::borrow(device, values);
  ticks::tick(device, values.size(), lent, lent);
  device.finish();
  if (std::count(values.begin(), values.end(), 2) != static_cast<std::ptrdiff_t>(values.size()))
    throw std::runtime_error("the kernel did not change the lent memory in place");
  return resident_bytes() - before;
}

/// The result of the kernel `result` in a module's file.
double module_result(const std::string &path) {
  oclkit::Buffer<unsigned> value(shared_device(), {1U});
  oclkit::Module(path).launch(shared_device(), "result", 1, value);
  return value.read()[0];
}

Trial prepare(const std::string &name, const std::string &contender) {
  if (name == "device") return {{}, describe(shared_device())};
  if (name == "lend") return {lending_cost, ""};
  if (name == "module") return {[contender] { return module_result(contender); }, ""};
  if (contender == "region") return overhead_trial("launch", std::make_shared<RegionApi>(name == "empty" ? 0 : 10000));
  if (name.rfind("empty", 0) == 0) return overhead_trial("launch", std::make_shared<WaitingRawApi>());
  if (contender == "oclkit") return overhead_trial(name, std::make_shared<OclKitApi>());
  return overhead_trial(name, std::make_shared<RawApi>(), contender != "driver");
}

} // namespace
} // namespace bench

int main() { return bench::serve(bench::prepare); }
