#include <cstdio>
#include <utility>

volatile int n = 3;

struct Token {
  int value, *alive;
  Token(int value, int *alive) : value(value), alive(alive) { ++*alive; }
  Token(const Token &) = delete;
  ~Token() { --*alive, value = -1; }
  int read() const & { return value; }
  int read() && { return std::exchange(value, 0) * 10; }
};
struct Holder {
  const Token &token;
};

template <class T> int relay(T &&token) { return std::forward<T>(token).read(); }
static Token make(int value, int *alive) { return value % 2 ? Token(value, alive) : Token(-value, alive); }

int main() {
  int alive = 0;
  for (int i = 1; i <= n; i++) {
    const Token &kept = make(i, &alive);
    Token &&movable = make(i + 10, &alive);
    const int &member = make(i + 20, &alive).value;
    const Holder holder{make(i + 30, &alive)};
    const int passing = relay(make(i + 40, &alive)), taken = relay(std::move(movable));
    printf("%d %d %d %d %d %d %d\n", relay(kept), passing, taken, relay(movable), member, holder.token.value, alive);
  }
  printf("%d\n", alive);
  return 0;
}
