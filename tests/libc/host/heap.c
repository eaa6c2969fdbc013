#include "check.h"
#include <malloc.h>

enum { NEARLY_ALL = HEAP_SIZE / 100 * 99 };

/* Each block holds one byte value of its own, so an overlap shows. */
static void *churn(void *index) {
  struct {
    unsigned char *bytes, mark;
    size_t size;
  } blocks[200] = {0};
  for (int step = 0; step < 60000; step++) {
    __auto_type block = &PICK(blocks);
    size_t size = 1 + next_random() % (step % 50 ? 300 : 30000), alignment = step % 7 ? 16 : 1 << step % 11;
    for (size_t i = 0; i < block->size; i++) CHECK(block->bytes[i] == block->mark, "thread %p", index);
    if (step % 3) {
      OUR(free)(block->bytes);
      block->bytes = OUR(aligned_alloc)(alignment, size);
      CHECK((uintptr_t)block->bytes % alignment == 0, "%zu", alignment);
    } else {
      block->bytes = OUR(realloc)(block->bytes, size);
      for (size_t i = 0; i < size && i < block->size; i++) CHECK(block->bytes[i] == block->mark, "realloc");
    }
    CHECK(OUR(malloc_usable_size)(block->bytes) >= size, "%zu", size);
    memset(block->bytes, block->mark = next_random(), block->size = size);
  }
  for (size_t i = 0; i < COUNT(blocks); i++) OUR(free)(blocks[i].bytes);
  return NULL;
}

static void check_whole(const char *when) { CHECK(!FAULT_OF(OUR(free)(OUR(malloc)(NEARLY_ALL))), "%s", when); }

static void fill_and_refill(size_t size, size_t footprint) {
  static void *blocks[HEAP_SIZE / 16];
  static size_t count;
  count = 0;
  CHECK(FAULT_OF(for (;; count++) blocks[count] = OUR(malloc)(size)) == OCLKIT_FAULT_HEAP, "%zu", size);
  CHECK(count * footprint > HEAP_SIZE * 0.9, "only %zu blocks of %zu bytes", count, size);
  for (size_t i = 0; i < count; i += 3) OUR(free)(blocks[i]);
  CHECK(!FAULT_OF(for (size_t i = 0; i < count; i += 3) blocks[i] = OUR(malloc)(size)), "holes of %zu bytes", size);
  for (size_t i = 0; i < count; i++) OUR(free)(blocks[i]);
  check_whole("after a full heap");
}

void check(void) {
  in_threads(churn);
  check_whole("after threads");
  fill_and_refill(24, 32);
  fill_and_refill(5000, 5008);
  fill_and_refill(300000, 300016);

  void *survivors[500];
  for (size_t i = 0; i < COUNT(survivors); i++) {
    void *scratch = OUR(malloc)(20000);
    survivors[i] = OUR(malloc)(40);
    for (int j = 0; j < 300; j++) OUR(free)(OUR(malloc)(100));
    OUR(free)(scratch);
  }
  CHECK(!FAULT_OF(OUR(free)(OUR(malloc)(HEAP_SIZE * 0.9))), "small survivors split the heap");

  CHECK(!OUR(calloc)(next_random() | 1UL << 63, 3) && our___oclkit_errno == ENOMEM, "overflow");
  CHECK(FAULT_OF(OUR(malloc)(HEAP_SIZE)) == OCLKIT_FAULT_HEAP, "too large");
  OUR(free)(survivors[0]);
  CHECK(FAULT_OF(OUR(free)(survivors[0])) == OCLKIT_FAULT_TRAP, "freed twice");
  CHECK(FAULT_OF(OUR(free)(survivors)) == OCLKIT_FAULT_TRAP, "not from malloc");
}
