// A Queue's device, and the programs that it has built.
#pragma once

#include "launch/program.hpp"

#include <map>
#include <mutex>
#include <oclalgo/bridge.h>
#include <tuple>

namespace oclalgo::detail {

namespace core = oclkit::core;
using oclkit::Error;

class OpenSession final : public Session {
public:
  explicit OpenSession(const core::DeviceInfo &chosen);

  cl_kernel kernel(const std::string &file, const std::string &name, const std::string &options, Check &check) override;
  /// From the library's own vector.cl or matrix.cl, whatever the working directory holds.
  core::Handle<cl_kernel> own_kernel(const std::string &file, const std::string &name, const std::string &options);

  const core::DeviceInfo &info() const { return queue_.device(); }

private:
  const core::Program &program(bool own, const std::string &file, const std::string &options);

  core::Queue queue_;
  std::mutex mutex_;
  std::map<std::tuple<bool, std::string, std::string>, core::Program> programs_;
};

} // namespace oclalgo::detail
