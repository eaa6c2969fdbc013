// OCLAlgo's shared_array and Matrix, which need no OpenCL. With an argument, it multiplies shapes that do not fit.
#include "check.h"
#include "inc/oclalgo/matrix.h"
#include <oclalgo/shared_array.h>

#include <sstream>

using oclalgo::Matrix;
using Array = oclalgo::shared_array<int>;

static void arrays() {
  Array none, a(new int[3]{1, 2, 3}, 3), zeros(3);
  CHECK(!none && none.size() == 0 && none.use_count() == 0 && a && a.unique() && a.memsize() == 3 * sizeof(int));
  Array twin = a;
  twin[1] = 5;
  const oclalgo::shared_array<const Array::element_type> view = a;
  CHECK(a[1] == 5 && view[1] == 5 && a.use_count() == 3 && !a.unique() && view.get_raw() == a.get().get());
  CHECK(a == Array(new int[3]{1, 5, 3}, 3) && a != zeros && a != Array(a.get(), 2));
  CHECK(zeros < a && !(a < zeros) && !(a < a) && Array(a.get(), 2) < zeros && a > zeros);
  swap(a, none);
  CHECK(!a && none.size() == 3 && none[2] == 3);
  a.swap(none);
  twin.reset();
  CHECK(!twin && twin.size() == 0 && a.use_count() == 2);
  twin.reset(new int[1]{9}, 1);
  none.reset(twin.get(), 1);
  CHECK(none[0] == 9 && none.size() == 1 && twin.use_count() == 2);
}

static std::string text(const Matrix<int> &matrix) {
  std::ostringstream out;
  out << matrix;
  return out.str();
}

static void matrices() {
  Array elements(new int[6]{1, 2, 3, 4, 5, 0}, 6);
  Matrix<int> a(2, 3, elements), copy = a, assigned;
  assigned = a;
  a(1, 2) = 6;
  CHECK(elements[5] == 6 && a.data().get_raw() == elements.get_raw() && copy(1, 2) == 0 && assigned(1, 2) == 0);
  CHECK(text(a + copy) == "2\t4\t6\t\n8\t10\t6\t\n" && text(a - copy) == "0\t0\t0\t\n0\t0\t6\t\n");
  CHECK(text(MatrixOperation(a, copy, [](int x, int y) { return x * y; })) == "1\t4\t9\t\n16\t25\t0\t\n");
  copy.transpose();
  CHECK(copy.rows() == 3 && copy.cols() == 2 && text(a * copy) == "14\t14\t\n32\t41\t\n");
  Matrix<int> moved(std::move(copy));
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(copy.rows() == 0 && copy.cols() == 0 && !copy.data() && moved(0, 1) == 4);
  assigned = std::move(moved);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(moved.rows() == 0 && !moved.data() && assigned.rows() == 3);
  a.resize(4, 5);
  CHECK(a.rows() == 4 && a.data().size() == 20 && elements.unique());
}

int main(int argc, char **) {
  if (argc > 1) Matrix<int>(2, 3) * Matrix<int>(4, 5);
  arrays();
  matrices();
}
