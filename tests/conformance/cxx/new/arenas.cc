#include <cstddef>
#include <cstdio>
#include <new>

volatile int n = 9;

struct Arena {
  alignas(16) char bytes[512];
  std::size_t used = 0, freed = 0;
};

struct Item {
  Arena &arena;
  Item *next;
  Item(Arena &arena, Item *next) : arena(arena), next(next) {}
  virtual ~Item() = default;
  virtual int weight() const { return 1; }
  static void *operator new(std::size_t size, Arena &arena) {
    char *place = arena.bytes + arena.used;
    arena.used += sizeof(Arena *) + size;
    return new (place) Arena *(&arena) + 1;
  }
  static void operator delete(void *item, std::size_t size) { static_cast<Arena **>(item)[-1]->freed += size; }
};
struct Heavy : Item {
  int load[4] = {n, 2, 3, 4};
  using Item::Item;
  int weight() const override { return load[0] * load[3]; }
};

int main() {
  Arena arena;
  Item *list = nullptr;
  for (int i = 0; i < n; i++) list = i % 3 ? new (arena) Item(arena, list) : new (arena) Heavy(arena, list);
  while (Item *item = list) {
    list = item->next;
    printf("%d ", item->weight());
    delete item;
    printf("%zu of %zu\n", arena.freed, arena.used);
  }
  return 0;
}
