// A row-major matrix of int, float or double on the device.
#ifndef OCLALGO_DMATRIX_H
#define OCLALGO_DMATRIX_H

#include "matrix.h"
#include "queue.h"

namespace oclalgo {

/// As in matrix.cl.
enum PackingType { ROW, COL };

struct matrix_param_t {
  matrix_param_t() = default;
  matrix_param_t(int row_count, int col_count, PackingType order) : rows(row_count), cols(col_count), packing(order) {}

  int rows, cols;
  PackingType packing;
};

/// The type's name in OpenCL C.
template <class T> std::string PrintType() {
  static_assert(std::is_same<T, int>::value || std::is_same<T, float>::value || std::is_same<T, double>::value,
                "a DMatrix computes with int, float or double");
  return std::is_same<T, int>::value ? "int" : std::is_same<T, float>::value ? "float" : "double";
}

namespace detail {

// A template, so that before C++17 a header can define the constant and a reference can bind to it.
template <class> struct MatrixConstants {
  static constexpr int block_size = 32;
};
#if __cplusplus < 201703L
template <class Unused> constexpr int MatrixConstants<Unused>::block_size;
#endif

} // namespace detail

class MatrixQueue : public detail::MatrixConstants<void> {
public:
  /// The queue of every DMatrix, on the best device. It is never destroyed, so static matrices can use it.
  static Queue *instance() {
    static Queue *const queue = new Queue(oclkit::with_cl_errors([] { return detail::open_session(); }));
    return queue;
  }
};

/// A matrix that has been moved from is 0 x 0.
template <class T> class DMatrix {
public:
  DMatrix() {}
  explicit DMatrix(const Matrix<T> &matrix) { UpdateData(matrix); }
  DMatrix(int rows, int cols)
      : rows_(rows), cols_(cols), buffer_(queue().template CreateBuffer<T>(count(), BufferType::ReadWrite)) {}
  /// Shares a buffer of MatrixQueue::instance().
  DMatrix(int rows, int cols, const cl::Buffer &buffer) : rows_(rows), cols_(cols), buffer_(buffer) {
    const std::size_t held = buffer() ? buffer.getInfo<CL_MEM_SIZE>() / sizeof(T) : 0;
    if (held < count())
      oclkit::throw_cl_error(CL_INVALID_BUFFER_SIZE,
                             "DMatrix: " + shape() + " elements are not in a buffer of " + std::to_string(held));
  }

  DMatrix(DMatrix &&other) noexcept { swap(other); }
  DMatrix &operator=(DMatrix &&other) noexcept {
    DMatrix(std::move(other)).swap(*this);
    return *this;
  }

  Matrix<T> ToHost() const {
    Matrix<T> matrix;
    ToHost(&matrix);
    return matrix;
  }

  future<Matrix<T>> ToHost(BlockingType blocking) const {
    Matrix<T> matrix(rows_, cols_);
    cl::Event event;
    queue().read(matrix.data(), buffer_, blocking == BlockingType::Block, 0, Queue::order_of(nullptr, &event));
    detail::Owner owner = Queue::borrowed(matrix.data(), blocking);
    return future<Matrix<T>>(std::move(matrix), std::move(event), std::move(owner));
  }

  /// Resizes the target if its shape differs.
  void ToHost(Matrix<T> *matrix) const {
    if (!matrix) throw cl::Error(CL_INVALID_VALUE, "DMatrix::ToHost: the target is null");
    if (matrix->rows() != rows_ || matrix->cols() != cols_) matrix->resize(rows_, cols_);
    queue().memcpy(elements_of(*matrix), buffer_);
  }

  /// These two take the shape of `matrix`. The future's matrix shares this one's buffer.
  void UpdateData(const Matrix<T> &matrix) {
    take_shape(matrix);
    queue().memcpy(buffer_, elements_of(matrix));
  }

  future<DMatrix> UpdateData(const Matrix<T> &matrix, BlockingType blocking) {
    take_shape(matrix);
    cl::Event event;
    queue().write(buffer_, elements_of(matrix), blocking == BlockingType::Block, 0, Queue::order_of(nullptr, &event));
    return future<DMatrix>(DMatrix(rows_, cols_, buffer_), std::move(event), Queue::borrowed(matrix.data(), blocking));
  }

  int rows() const noexcept { return rows_; }
  int cols() const noexcept { return cols_; }
  cl::Buffer buffer() const { return buffer_; }

  /// What the operators do: `operation` is '+', '-' or '*'.
  future<DMatrix> Compute(char operation, const DMatrix &other) const {
    cl::Event event;
    const detail::Operand result = oclkit::with_cl_errors([&] {
      return detail::compute(*queue().session_, operation, PrintType<T>(), sizeof(T), operand(), other.operand(),
                             &event());
    });
    return future<DMatrix>(DMatrix(result.rows, result.cols, cl::Buffer(result.buffer)), event);
  }

private:
  static const Queue &queue() { return *MatrixQueue::instance(); }
  std::string shape() const { return std::to_string(rows_) + " x " + std::to_string(cols_); }
  detail::Operand operand() const { return {buffer_(), rows_, cols_}; }

  std::size_t count() const {
    if (rows_ < 0 || cols_ < 0) oclkit::throw_cl_error(CL_INVALID_VALUE, "DMatrix: " + shape() + " is no shape");
    return detail::element_count(rows_, cols_);
  }

  /// A matrix may lie at the start of a longer array.
  static shared_array<T> elements_of(const Matrix<T> &matrix) {
    return shared_array<T>(matrix.data().get(), detail::element_count(matrix.rows(), matrix.cols()));
  }

  void take_shape(const Matrix<T> &matrix) {
    if (matrix.rows() != rows_ || matrix.cols() != cols_) *this = DMatrix(matrix.rows(), matrix.cols());
  }

  void swap(DMatrix &other) noexcept {
    std::swap(rows_, other.rows_);
    std::swap(cols_, other.cols_);
    std::swap(buffer_(), other.buffer_());
  }

  int rows_ = 0, cols_ = 0;
  cl::Buffer buffer_;
};

template <class T> future<DMatrix<T>> operator+(const DMatrix<T> &a, const DMatrix<T> &b) { return a.Compute('+', b); }
template <class T> future<DMatrix<T>> operator-(const DMatrix<T> &a, const DMatrix<T> &b) { return a.Compute('-', b); }
template <class T> future<DMatrix<T>> operator*(const DMatrix<T> &a, const DMatrix<T> &b) { return a.Compute('*', b); }

} // namespace oclalgo

#endif
