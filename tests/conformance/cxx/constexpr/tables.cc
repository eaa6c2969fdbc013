#include <array>
#include <cstdint>
#include <cstdio>

volatile int n = 20;

constexpr std::uint32_t remainder_of(std::uint32_t byte) {
  for (int bit = 0; bit < 8; bit++) byte = byte >> 1 ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
}
constexpr auto remainders = [] {
  std::array<std::uint32_t, 256> table{};
  for (unsigned i = 0; i < 256; i++) table[i] = remainder_of(i);
  return table;
}();

template <int size> struct Pascal {
  long rows[size][size] = {};
  constexpr Pascal() {
    for (int i = 0; i < size; i++)
      for (int j = 0; j <= i; j++) rows[i][j] = j == 0 ? 1 : rows[i - 1][j - 1] + rows[i - 1][j];
  }
};

int main() {
  constexpr Pascal<24> pascal;
  static_assert(pascal.rows[6][3] == 20);
  std::uint32_t sum = ~0u;
  for (int i = 0; i < n; i++) {
    sum = remainders[(sum ^ pascal.rows[n][i]) & 255] ^ sum >> 8;
    printf("%x %d\n", sum, remainders[sum & 255] == remainder_of(sum & 255));
  }
  return 0;
}
