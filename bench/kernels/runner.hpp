// The contenders in kernel time.
#pragma once

#include "common/worker.hpp"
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
  /// If it is a tuned peer that has several forms: their names, and the one to launch.
  std::vector<std::string> variants;
  std::size_t variant = 0;
  std::string note;
};

/// Returns `path`, a file that the build makes only if it finds `tool`.
inline std::string built(const std::string &path, const std::string &tool) {
  if (access(path.c_str(), F_OK) != 0) throw Missing(tool + " was not found when the benchmark was built");
  return path;
}

/// `module` is the output of `oclcc -shared`. With `waits`, each launch is waited for.
std::shared_ptr<Runner> oclkit_runner(const Problem &problem, const oclkit::Device &device, const std::string &module,
                                      bool waits = false);
std::shared_ptr<Runner> fortran_runner(const Problem &problem, const oclkit::Device &device);
std::shared_ptr<Runner> opencl_runner(const Problem &problem, bool on_cpu);
std::shared_ptr<Runner> clblast_runner(const Problem &problem, bool on_cpu);
/// `library` exports what peers/cuda_library.h describes.
std::shared_ptr<Runner> cuda_runner(const Problem &problem, const std::string &device_name, const std::string &library);
/// `library` exports what peers/loops.h describes.
std::shared_ptr<Runner> openmp_runner(const Problem &problem, const std::string &library);
/// Each library is a build of directives/regions.c, and they have one OpenMP runtime. The fastest is timed.
std::shared_ptr<Runner> region_runner(const Problem &problem, const std::vector<std::string> &libraries,
                                      const std::string &name);

} // namespace bench
