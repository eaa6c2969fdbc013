// The range of a launch.
#ifndef OCLALGO_GRID_H
#define OCLALGO_GRID_H

#include <oclkit/cl_exceptions.hpp>

namespace oclalgo {

class Grid {
public:
  explicit Grid(const cl::NDRange &global) : global_(global) {}
  Grid(const cl::NDRange &global, const cl::NDRange &local) : global_(global), local_(local) {}
  Grid(const cl::NDRange &offset, const cl::NDRange &global, const cl::NDRange &local)
      : offset_(offset), global_(global), local_(local) {}

  cl::NDRange &offset() noexcept { return offset_; }
  cl::NDRange &global() noexcept { return global_; }
  cl::NDRange &local() noexcept { return local_; }
  const cl::NDRange &offset() const noexcept { return offset_; }
  const cl::NDRange &global() const noexcept { return global_; }
  const cl::NDRange &local() const noexcept { return local_; }

private:
  cl::NDRange offset_, global_, local_;
};

} // namespace oclalgo

#endif
