#include <cstdio>
#include <sstream>
#include <stdexcept>
#include <string>

volatile int n = 6;

struct BadInput : std::runtime_error {
  explicit BadInput(int value) : std::runtime_error("bad input " + std::to_string(value)) {}
};

static int checked_root(int square) {
  if (square < 0) throw BadInput(square);
  int root = 0;
  while (root * root < square) root++;
  if (root * root != square) {
    std::ostringstream message;
    message << square << " lies below " << root << " squared";
    throw std::domain_error(message.str());
  }
  return root;
}

int main() {
  int *roots = new int[n];
  try {
    for (int i = 0; i < n; i++) roots[i] = checked_root(i * i * n * n);
  } catch (...) {
    delete[] roots;
    throw;
  }
  for (int i = 0; i < n; i++) printf("%d ", roots[i]);
  printf("\n");
  delete[] roots;
  return 0;
}
