#include <cstddef>
#include <cstdio>

volatile int n = 4;

namespace codes {
enum Plain { one = 1 };
enum class Flags : unsigned char { read = 1, write = 2, run = 128 };
constexpr Flags operator|(Flags a, Flags b) { return Flags(int(a) | int(b)); }

long code(bool x) { return 100 + x; }
long code(char x) { return 200 + x; }
long code(int x, int base = n * 100) { return base + x; }
long code(unsigned long x) { return 500 + x; }
long code(double x) { return long(600 + 10 * x); }
long code(const char *x) { return 700 + *x; }
long code(std::nullptr_t) { return 800; }
long code(Flags x) { return 900 + int(x); }
long code(std::byte x) { return 2000 + std::to_integer<int>(x << 1); }
} // namespace codes

int main() {
  using namespace codes;
  long (*const chosen)(double) = code;
  for (short i = 0; i < n; i++)
    printf("%ld %ld %ld %ld %ld %ld %ld %ld %ld %ld\n", code(i > 1), code("abcd"[i]), code(i), code(sizeof i * i),
           code(i / 2.0f), code(&"abcd"[i]), i ? code(one) : code(nullptr), code(Flags(i) | Flags::run),
           code(std::byte(i * 70)), chosen(i));
  return 0;
}
