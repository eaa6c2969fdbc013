// The contenders in kernel time.
#pragma once

#include "kernels/problem.hpp"

#include <oclkit/device.hpp>

namespace bench {

/// A work-group size, or zeros for the driver's choice. For a reduction, also the number of groups.
struct Shape {
  Sizes local{};
  std::size_t groups = 0;
};

/// The most work-groups in a peer's reduction, and the size of the one group of its second stage.
constexpr std::size_t most_groups = 1 << 16, second_stage_size = 256;

/// A problem with its inputs on a device. The problem must outlive it.
class Runner {
public:
  virtual ~Runner() = default;
  virtual void write(std::size_t argument, const void *data) = 0;
  virtual void read(std::size_t argument, void *data) = 0;
  virtual void launch() = 0;
  virtual void finish() = 0;
  /// Called around each sample, outside its time.
  virtual void begin_turn() {}
  virtual void end_turn() {}

  /// If it takes a shape: the most work-items in a group.
  std::size_t group_limit = 0;
  Shape shape;
  std::string note;
};

std::shared_ptr<Runner> oclkit_runner(const Problem &problem, const oclkit::Device &device, bool portable);
std::shared_ptr<Runner> fortran_runner(const Problem &problem, const oclkit::Device &device);
std::shared_ptr<Runner> opencl_runner(const Problem &problem, bool on_cpu);
std::shared_ptr<Runner> cuda_runner(const Problem &problem, const std::string &device_name);
/// `library` is a build of peers/openmp.c.
std::shared_ptr<Runner> openmp_runner(const Problem &problem, const std::string &library);

} // namespace bench
