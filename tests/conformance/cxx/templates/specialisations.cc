#include <cstdio>
#include <cstring>
#include <type_traits>

volatile int n = 5;

template <class T, class = void> struct Hash {
  static unsigned of(const T &value) { return unsigned(value) * 2654435761u; }
};
template <> struct Hash<float> {
  static unsigned of(float value) {
    unsigned bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits ^ bits >> 15;
  }
};
template <class T> struct Hash<T *> {
  static unsigned of(const T *pointer) { return pointer ? ~Hash<T>::of(*pointer) : 0; }
};
template <class T, std::size_t size> struct Hash<T[size]> {
  static unsigned of(const T (&values)[size]) {
    unsigned sum = 0;
    for (const T &value : values) sum = sum * 31 + Hash<T>::of(value);
    return sum;
  }
};
template <class T> struct Hash<T, std::void_t<decltype(T::key)>> {
  static unsigned of(const T &value) { return Hash<decltype(T::key)>::of(value.key) + 1; }
};
template <class T> constexpr unsigned salt = sizeof(T) * 1000;
template <class T> unsigned hash(const T &value) { return Hash<T>::of(value) + salt<T>; }

struct Record {
  float key[2];
  int ignored;
};

int main() {
  for (int i = 0; i < n; i++) {
    Record record{{i / 3.0f, float(n)}, i};
    Record *pointers[] = {&record, i % 2 ? &record : nullptr};
    printf("%x %x %x %x\n", hash(i), hash(record), hash(pointers), hash("text"));
  }
  return 0;
}
