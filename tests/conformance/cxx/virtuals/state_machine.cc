#include <cstdio>
#include <new>

volatile int start = 0;

// Each state builds its successor in its own place, so the table pointer of one address keeps changing.
struct State {
  int total;
  explicit State(int total) : total(total) {}
  virtual void take(char c) = 0;
  virtual char letter() const = 0;
};
struct Between : State {
  using State::State;
  void take(char c) override;
  char letter() const override { return 'b'; }
};
struct Number : State {
  int value;
  Number(int total, int value) : State(total), value(value) {}
  void take(char c) override {
    if (c >= '0' && c <= '9')
      value = value * 10 + c - '0';
    else
      new (this) Between(total + value);
  }
  char letter() const override { return 'n'; }
};
void Between::take(char c) {
  if (c >= '0' && c <= '9') new (this) Number(total, c - '0');
}

int main() {
  alignas(Number) char place[sizeof(Number)];
  new (place) Between(0);
  for (const char *next = &"12 + 345, then 6."[start]; *next; next++) {
    std::launder(reinterpret_cast<State *>(place))->take(*next);
    const State *state = std::launder(reinterpret_cast<State *>(place));
    printf("%c%d ", state->letter(), state->total);
  }
  printf("\n");
  return 0;
}
