#include <cstdio>

volatile int n = 4;

struct Noisy {
  int id;
  explicit Noisy(int id) : id(id) { printf("+%d ", id); }
  ~Noisy() { printf("-%d ", id); }
};

struct Whole : Noisy {
  Noisy first{id + 1}, rest[2]{Noisy(id + 2), Noisy(id + 3)};
  explicit Whole(int id) : Noisy(id) {}
};

static int leave(int how) {
  Noisy outer(10);
  for (int i = 0; i < 3; i++) {
    Noisy inner(20 + i);
    if (how == i) continue;
    if (how == i + 1) break;
    if (how == 3) goto out;
    return inner.id + Noisy(30).id;
  }
out:
  return how > 1 && Noisy(40).id > how ? Whole(50).first.id : 0;
}

int main() {
  for (int how = 0; how < n; how++) printf("= %d\n", leave(how));
  return 0;
}
