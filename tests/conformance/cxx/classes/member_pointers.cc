#include <cstdio>

volatile int n = 7;

struct Label {
  long tag = 3;
  long shifted(int by) { return tag <<= by; }
};
struct Account {
  int cash = 10, debt = 2;
  virtual long pay(int amount) { return cash -= amount; }
  long borrow(int amount) { return debt += amount, cash += amount; }
};
struct Savings : Label, Account {
  long pay(int amount) override { return cash -= amount + int(tag % 5); }
};

using Action = long (Savings::*)(int);
const Action actions[] = {&Account::pay, &Account::borrow, &Label::shifted, nullptr};
int Account::*const fields[] = {&Account::cash, &Account::debt};

int main() {
  Savings savings;
  for (int i = 0; i < n; i++) {
    const Action action = actions[i * n % 4];
    const long result = action ? (savings.*action)(i + 1) : -1;
    printf("%ld %d %d\n", result, savings.*fields[i % 2], action == actions[0]);
  }
  return 0;
}
