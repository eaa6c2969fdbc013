#define XXH_INLINE_ALL
#include <stdio.h>
#include <xxhash.h>

const char *volatile piece = "a piece of thirty-seven bytes of text";

int main(void) {
  XXH3_state_t *on_heap = XXH3_createState();
  XXH64_state_t on_stack;
  XXH3_64bits_reset(on_heap);
  XXH64_reset(&on_stack, 5);
  for (int i = 0; i < 20; i++) {
    XXH3_64bits_update(on_heap, piece, 37 - i);
    XXH64_update(&on_stack, piece, 37 - i);
    printf("%lx %lx\n", XXH3_64bits_digest(on_heap), XXH64_digest(&on_stack));
  }
  XXH3_freeState(on_heap);
}
