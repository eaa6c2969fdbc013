#include <cstdint>
#include <cstdio>
#include <new>

volatile int n = 4;
volatile std::size_t too_much = std::size_t(-1) / 2 + 9;

struct alignas(64) Line {
  int words[5] = {1, 2, 3, 4, n};
  ~Line() { words[0] = 0; }
};

static int misalignment(const void *pointer, int alignment) {
  const volatile std::uintptr_t address = reinterpret_cast<std::uintptr_t>(pointer);
  return int(address % alignment);
}

int main() {
  for (int i = 1; i <= n; i++) {
    char *odd = new (std::nothrow) char[i * 8];
    Line *one = new Line, *many = new (std::nothrow) Line[i];
    void *page = operator new(100, std::align_val_t(1024));
    printf("%d %d %d %d %d\n", misalignment(odd, 16), misalignment(one, 64), misalignment(many, 64),
           misalignment(page, 1024), many[i - 1].words[i]);
    operator delete(page, std::align_val_t(1024));
    delete[] many, delete one, delete[] odd;
  }
  void *volatile refused = operator new(too_much, std::nothrow);
  printf("%d\n", refused == nullptr);
  return 0;
}
