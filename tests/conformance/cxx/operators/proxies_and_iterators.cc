#include <cstdio>

volatile int n = 90;

class Bits {
public:
  struct Reference {
    unsigned &word, mask;
    operator bool() const { return word & mask; }
    Reference &operator=(bool on) { return word = on ? word | mask : word & ~mask, *this; }
  };
  struct End {};
  struct Iterator {
    Bits &bits;
    int at;
    int operator*() const { return at; }
    bool operator!=(End) const { return at < n; }
    void operator++() {
      do at++;
      while (at < n && bits[at]);
    }
  };
  Reference operator[](int at) { return {words_[at / 32], 1u << at % 32}; }
  Iterator begin() { return {*this, 2}; }
  End end() { return {}; }
  void operator()(int first, int step) {
    for (int at = first; at < n; at += step) (*this)[at] = true;
  }

private:
  unsigned words_[4] = {};
};

struct Counted {
  Bits bits;
  int uses = 0;
  Bits *operator->() { return uses++, &bits; }
  Bits &operator*() { return uses++, bits; }
};

int main() {
  Counted crossed;
  for (int prime : *crossed) {
    crossed->operator()(prime * prime, prime);
    printf("%d ", prime);
  }
  printf("%d\n", crossed.uses);
  return 0;
}
