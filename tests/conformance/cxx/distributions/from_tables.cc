#include <cstdio>
#include <random>

volatile int n = 8;

int main() {
  std::ranlux24_base engine(n);
  const double edges[] = {0, 1, 2.5, double(n)}, weights[] = {3, 1, 0.5, 2};
  std::discrete_distribution<> loaded{1, 2, double(n), 0, 4};
  std::piecewise_constant_distribution<> steps(edges, edges + 4, weights);
  std::piecewise_linear_distribution<> ramps(n, 0, 2, [](double x) { return 1 + x * x; });
  for (int i = 0; i < n; i++)
    printf("%d ", loaded(engine)), printf("%.12f ", steps(engine)), printf("%.12f\n", ramps(engine));
  printf("%.12f %.12f\n", loaded.probabilities()[2], steps.densities().back());
  return 0;
}
