/* The blocks that one device's kernels hold of the host's heap, so that they can be freed when it closes. They are
   listed apart, in hash tables, because a header on each would hide it from the host's free and from sanitizers. */
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

/* Open addressing, at most half full. The size is a power of two. */
typedef struct {
  _Alignas(64) pthread_mutex_t lock;
  void **slots;
  size_t size, count;
} Table;

enum { TABLES = 61 };
static Table tables[TABLES];

#define INLINE static inline __attribute__((always_inline))

/* glibc gives each thread arenas of 64 MiB, so threads seldom meet at one table. */
INLINE Table *table_of(void *block) { return &tables[((uintptr_t)block >> 26) % TABLES]; }
INLINE size_t home(const Table *table, void *block) {
  return (uintptr_t)block * 0x9e3779b97f4a7c15 >> 32 & (table->size - 1);
}

/* The block's slot, or the empty one where it would go. */
INLINE size_t find(const Table *table, void *block) {
  size_t at = home(table, block);
  while (table->slots[at] && table->slots[at] != block) at = (at + 1) & (table->size - 1);
  return at;
}

static void grow(Table *table) {
  size_t old_size = table->size, size = old_size ? 2 * old_size : 64;
  void **old = table->slots, **slots = calloc(size, sizeof *slots);
  if (!slots) return;
  table->slots = slots;
  table->size = size;
  for (size_t i = 0; i < old_size; i++)
    if (old[i]) slots[find(table, old[i])] = old[i];
  free(old);
}

__attribute__((noinline)) void __oclkit_heap_add(void *block) {
  if (!block) return;
  Table *table = table_of(block);
  pthread_mutex_lock(&table->lock);
  if (2 * table->count >= table->size) grow(table);
  if (2 * table->count < table->size) {
    void **slot = &table->slots[find(table, block)];
    table->count += !*slot;
    *slot = block;
  }
  pthread_mutex_unlock(&table->lock);
}

__attribute__((noinline)) void __oclkit_heap_remove(void *block) {
  if (!block) return;
  Table *table = table_of(block);
  pthread_mutex_lock(&table->lock);
  size_t gap = table->count ? find(table, block) : 0, mask = table->size - 1;
  if (table->count && table->slots[gap]) {
    /* A later block moves into the gap if its search would pass there. */
    for (size_t at = (gap + 1) & mask; table->slots[at]; at = (at + 1) & mask) {
      if (((at - home(table, table->slots[at])) & mask) < ((at - gap) & mask)) continue;
      table->slots[gap] = table->slots[at];
      gap = at;
    }
    table->slots[gap] = NULL;
    table->count--;
  }
  pthread_mutex_unlock(&table->lock);
}

/* oclkit_module::release. */
void __oclkit_heap_release(void) {
  for (Table *table = tables; table < tables + TABLES; table++) {
    for (size_t i = 0; i < table->size; i++) free(table->slots[i]);
    free(table->slots);
  }
}
