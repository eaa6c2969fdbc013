// OCLAlgo's DMatrix and matrix.cl, against the host's Matrix.
#include <oclalgo/dmatrix.h>

#include "check.h"

using namespace oclalgo;

// Small integers, whose sums and products every type holds exactly.
template <class T> static Matrix<T> pattern(int rows, int cols, int seed) {
  Matrix<T> matrix(rows, cols);
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < cols; ++j) matrix(i, j) = (i * 7 + j * seed) % 23 - 11;
  return matrix;
}

template <class T> static bool same(const Matrix<T> &a, const Matrix<T> &b) {
  return a.rows() == b.rows() && a.cols() == b.cols() && a.data() == b.data();
}

template <class T> static void products() {
  const int shapes[][3] = {{37, 53, 19}, {1, 70, 1}, {64, 32, 96}, {3, 0, 2}, {0, 4, 5}};
  for (const auto &shape : shapes) {
    const Matrix<T> a = pattern<T>(shape[0], shape[1], 3), b = pattern<T>(shape[1], shape[2], 5);
    CHECK(same((DMatrix<T>(a) * DMatrix<T>(b)).get().ToHost(), a * b));
  }
}

template <class T> static void sums() {
  const Matrix<T> a = pattern<T>(37, 53, 3), b = pattern<T>(37, 53, 5);
  const DMatrix<T> left(a), right(b);
  CHECK(same((left + right).get().ToHost(), a + b) && same((left - right).get().ToHost(), a - b));
}

static void transfers() {
  const Matrix<int> a = pattern<int>(3, 4, 1), b = pattern<int>(5, 2, 2);
  DMatrix<int> matrix, other(3, 4);
  matrix.UpdateData(a);
  CHECK(same(matrix.ToHost(BlockingType::Unblock).get(), a) && other.rows() == 3 && other.cols() == 4);
  matrix = matrix.UpdateData(pattern<int>(5, 2, 2), BlockingType::Unblock).get();
  Matrix<int> target(1, 1);
  matrix.ToHost(&target);
  CHECK(same(target, b) && same(DMatrix<int>(5, 2, matrix.buffer()).ToHost(BlockingType::Block).get(), b));
  other = std::move(matrix);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(matrix.rows() == 0 && matrix.cols() == 0 && matrix.ToHost().rows() == 0 && same(other.ToHost(), b));
  const cl::Buffer shared = MatrixQueue::instance()->CreateBuffer(a.data(), BufferType::ReadOnly);
  CHECK(same(DMatrix<int>(3, 4, shared).ToHost(), a));
}

static void kernel_file() {
  Queue &queue = *MatrixQueue::instance();
  const auto in = [&](const Matrix<float> &matrix) { return queue.CreateKernelArg(matrix.data(), ArgType::IN); };
  const auto result = [&](const Task &task, const Grid &grid, int rows, int cols) {
    return DMatrix<float>(rows, cols, queue.EnqueueTask(task, grid).get()[0]).ToHost();
  };
  const std::string options = "-D BLOCK_SIZE=2 -D VAR_TYPE=" + PrintType<float>();
  const Matrix<float> a = pattern<float>(4, 6, 3), c = pattern<float>(4, 6, 4), b = pattern<float>(6, 2, 5);
  const BufferArg out = queue.CreateKernelArg<float>(24, ArgType::OUT);
  const Grid grid(cl::NDRange(4, 6));
  CHECK(same(result(queue.CreateTask("matrix.cl", "matrix_add", options, in(a), in(c), out), grid, 4, 6), a + c));
  CHECK(same(result(queue.CreateTask("matrix.cl", "matrix_sub", options, in(a), in(c), out), grid, 4, 6), a - c));

  const auto shape = [&](int rows, int cols, PackingType packing) {
    return queue.CreateKernelArg(shared_array<matrix_param_t>(new matrix_param_t[1]{{rows, cols, packing}}, 1),
                                 ArgType::IN);
  };
  Matrix<float> by_columns = b;
  by_columns.transpose();
  const Task product = queue.CreateTask("matrix.cl", "matrix_mul", options, in(a), shape(4, 6, ROW), in(by_columns),
                                        shape(6, 2, COL), out);
  CHECK(same(result(product, Grid(cl::NDRange(2, 4), cl::NDRange(2, 2)), 4, 2), a * b));
  CHECK(std::max(MatrixQueue::block_size, 1) == 32 && PrintType<int>() + PrintType<double>() == "intdouble");
}

void check_dmatrix(const std::string &group) {
  if (group == "transfers") return transfers();
  if (group == "kernel_file") return kernel_file();
  if (group == "int") return sums<int>(), products<int>();
  if (group == "float") return sums<float>(), products<float>();
  if (group == "double") return sums<double>(), products<double>();
  if (group == "small_buffer") DMatrix<int>(2, 3, DMatrix<int>(1, 5).buffer());
  if (group == "bad_product") DMatrix<int>(2, 3) * DMatrix<int>(2, 3);
  CHECK(!"a known group");
}
