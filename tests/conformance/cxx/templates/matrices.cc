#include <cstdio>

volatile int n = 11;

template <class T, int rows, int columns> struct Matrix {
  T at[rows][columns];
  template <int others> Matrix<T, rows, others> operator*(const Matrix<T, columns, others> &right) const {
    Matrix<T, rows, others> result{};
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < others; j++)
        for (int k = 0; k < columns; k++) result.at[i][j] += at[i][k] * right.at[k][j];
    return result;
  }
};

template <class T> T determinant(const Matrix<T, 1, 1> &m) { return m.at[0][0]; }
template <class T, int size> T determinant(const Matrix<T, size, size> &m) {
  T sum = 0;
  for (int skipped = 0; skipped < size; skipped++) {
    Matrix<T, size - 1, size - 1> rest;
    for (int i = 1; i < size; i++)
      for (int j = 0; j < size - 1; j++) rest.at[i - 1][j] = m.at[i][j + (j >= skipped)];
    sum += (skipped % 2 ? -1 : 1) * m.at[0][skipped] * determinant(rest);
  }
  return sum;
}

template <class T, int rows, int columns> Matrix<T, rows, columns> filled(T unit) {
  Matrix<T, rows, columns> m;
  for (int i = 0; i < rows * columns; i++) m.at[i / columns][i % columns] = unit * (i * i * i % n - 4);
  return m;
}

int main() {
  printf("%ld %a %a\n", determinant(filled<long, 4, 5>(1) * filled<long, 5, 4>(2)),
         determinant(filled<float, 3, 3>(0.3f)), determinant(filled<double, 2, 6>(0.1) * filled<double, 6, 2>(0.7)));
  return 0;
}
