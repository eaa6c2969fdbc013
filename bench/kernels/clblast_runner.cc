// CLBlast, as a limit for the two products.
#include "common/library.hpp"
#include "kernels/raw_runner.hpp"

#include <clblast_c.h>

namespace bench {
namespace {

class ClBlastRunner : public RawRunner {
public:
  using RawRunner::RawRunner;

  void launch() override {
    const std::size_t rows = problem_.extent[0], n = *static_cast<const int *>(problem_.arguments[0].data.get());
    cl_mem a = buffers_[1].get(), b = buffers_[2].get(), result = buffers_[3].get();
    cl_command_queue queue = queue_.queue;
    const auto layout = CLBlastLayoutRowMajor;
    const auto plain = CLBlastTransposeNo;
    if (problem_.name == "matvec")
      raw::check(gemv_(layout, plain, rows, n, 1, a, 0, n, b, 0, 1, 0, result, 0, 1, &queue, nullptr), "CLBlastSgemv");
    else
      raw::check(gemm_(layout, plain, plain, n, n, n, 1, a, 0, n, b, 0, n, 0, result, 0, n, &queue, nullptr),
                 "CLBlastSgemm");
  }

private:
  const std::string library_ = built("./clblast.so", "CLBlast");
  decltype(&CLBlastSgemv) gemv_ = find_symbol<decltype(gemv_)>(library_, "CLBlastSgemv");
  decltype(&CLBlastSgemm) gemm_ = find_symbol<decltype(gemm_)>(library_, "CLBlastSgemm");
};

} // namespace

std::shared_ptr<Runner> clblast_runner(const Problem &problem, bool on_cpu) {
  if (problem.name != "matvec" && problem.name != "matmul") throw Missing("CLBlast has no such operation");
  return std::make_shared<ClBlastRunner>(problem, on_cpu);
}

} // namespace bench
