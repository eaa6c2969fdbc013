// A row-major matrix on the host. It needs no OpenCL.
#ifndef OCLALGO_MATRIX_H
#define OCLALGO_MATRIX_H

#include "shared_array.h"

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <ostream>

namespace oclalgo {
namespace detail {

/// An assertion that NDEBUG leaves in.
inline void assert_shapes(bool fit, const char *format, long a, long b, long c = 0, long d = 0) {
  if (fit) return;
  std::fputs("oclalgo::Matrix: Assertion failed: ", stderr);
  std::fprintf(stderr, format, a, b, c, d);
  std::abort();
}

inline std::size_t element_count(int rows, int cols) {
  assert_shapes(rows >= 0 && cols >= 0, "%ld x %ld is no shape\n", rows, cols);
  return static_cast<std::size_t>(rows) * static_cast<std::size_t>(cols);
}

} // namespace detail

/// A copy has elements of its own. A matrix that has been moved from is 0 x 0.
template <class T> class Matrix {
public:
  Matrix() {}
  Matrix(int rows, int cols) : rows_(rows), cols_(cols), data_(count()) {}
  /// Shares the array.
  Matrix(int rows, int cols, const shared_array<T> &array) : rows_(rows), cols_(cols), data_(array) {
    detail::assert_shapes(count() <= array.size(), "%ld x %ld elements are not in an array of %ld\n", rows, cols,
                          static_cast<long>(array.size()));
  }

  Matrix(const Matrix &other) : rows_(other.rows_), cols_(other.cols_) {
    if (other.data_) data_ = shared_array<T>(count());
    std::copy_n(other.data_.get_raw(), count(), data_.get_raw());
  }
  Matrix(Matrix &&other) noexcept { swap(other); }
  Matrix &operator=(Matrix other) noexcept {
    swap(other);
    return *this;
  }
  virtual ~Matrix() {}

  int rows() const noexcept { return rows_; }
  int cols() const noexcept { return cols_; }
  /// Shares the elements.
  shared_array<T> data() const { return data_; }

  T &operator()(int i, int j) { return data_[static_cast<std::ptrdiff_t>(i) * cols_ + j]; }
  const T &operator()(int i, int j) const { return data_[static_cast<std::ptrdiff_t>(i) * cols_ + j]; }

  /// Drops the contents.
  virtual void resize(int rows, int cols) { *this = Matrix(rows, cols); }

  virtual void transpose() {
    Matrix result(cols_, rows_);
    for (int i = 0; i < rows_; ++i)
      for (int j = 0; j < cols_; ++j) result(j, i) = (*this)(i, j);
    swap(result);
  }

private:
  std::size_t count() const { return detail::element_count(rows_, cols_); }

  void swap(Matrix &other) noexcept {
    std::swap(rows_, other.rows_);
    std::swap(cols_, other.cols_);
    data_.swap(other.data_);
  }

  int rows_ = 0, cols_ = 0;
  shared_array<T> data_;
};

/// Applies `function` to each pair of elements.
template <class T, class Function>
Matrix<T> MatrixOperation(const Matrix<T> &a, const Matrix<T> &b, Function function) {
  detail::assert_shapes(a.rows() == b.rows() && a.cols() == b.cols(), "the shapes %ld x %ld and %ld x %ld differ\n",
                        a.rows(), a.cols(), b.rows(), b.cols());
  Matrix<T> result(a.rows(), a.cols());
  for (int i = 0; i < a.rows(); ++i)
    for (int j = 0; j < a.cols(); ++j) result(i, j) = function(a(i, j), b(i, j));
  return result;
}

template <class T> Matrix<T> operator+(const Matrix<T> &a, const Matrix<T> &b) {
  return MatrixOperation(a, b, std::plus<T>());
}

template <class T> Matrix<T> operator-(const Matrix<T> &a, const Matrix<T> &b) {
  return MatrixOperation(a, b, std::minus<T>());
}

template <class T> Matrix<T> operator*(const Matrix<T> &a, const Matrix<T> &b) {
  detail::assert_shapes(a.cols() == b.rows(), "cannot multiply %ld x %ld by %ld x %ld\n", a.rows(), a.cols(), b.rows(),
                        b.cols());
  Matrix<T> result(a.rows(), b.cols());
  for (int i = 0; i < a.rows(); ++i)
    for (int k = 0; k < a.cols(); ++k)
      for (int j = 0; j < b.cols(); ++j) result(i, j) += a(i, k) * b(k, j);
  return result;
}

template <class T> std::ostream &operator<<(std::ostream &out, const Matrix<T> &matrix) {
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.cols(); ++j) out << matrix(i, j) << '\t';
    out << '\n';
  }
  return out;
}

} // namespace oclalgo

#endif
