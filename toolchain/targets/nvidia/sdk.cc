// Finds the CUDA SDK, whose libdevice is the math library of the nvidia image.
#include "targets/nvidia/nvidia.hpp"

#include <llvm/Support/Program.h>

namespace oclcc::nvidia {
namespace {

CudaSdk look_in(const Twine &root) {
  CudaSdk sdk;
  for (const char *directory : {"/nvvm/libdevice", "/libdevice"})
    if (const std::string path = (root + directory + "/libdevice.10.bc").str(); sys::fs::exists(path))
      sdk.libdevice = path;
  const std::string own = (root + "/bin/ptxas").str();
  sdk.ptxas = sys::fs::exists(own) ? own : "ptxas";
  return sdk;
}

} // namespace

CudaSdk find_cuda(const std::string &path) {
  if (path == "none") return {};
  if (!path.empty()) {
    CudaSdk sdk = look_in(path);
    if (sdk.libdevice.empty())
      fail("--cuda-path=" + path + " is not a CUDA SDK: it has no nvvm/libdevice/libdevice.10.bc");
    return sdk;
  }
  if (const char *root = getenv("NVSDKCUDA_ROOT"); root && StringRef(root) == "none") return {};
  std::vector<std::string> roots;
  for (const char *name : {"NVSDKCUDA_ROOT", "CUDA_HOME", "CUDA_PATH"})
    if (const char *root = getenv(name); root && *root) roots.emplace_back(root);
  SmallString<128> nvcc;
  if (const auto found = sys::findProgramByName("nvcc"); found && !sys::fs::real_path(*found, nvcc))
    roots.push_back(sys::path::parent_path(sys::path::parent_path(nvcc)).str());
  append_range(roots, std::array{"/usr/local/cuda", "/usr/lib/cuda", "/usr/lib/nvidia-cuda-toolkit"});
  for (const std::string &root : roots)
    if (CudaSdk sdk = look_in(root); !sdk.libdevice.empty()) return sdk;
  return {};
}

} // namespace oclcc::nvidia
