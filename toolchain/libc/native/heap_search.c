/* The blocks that kernels hold of the host's heap, in order, for code that must tell them from the host's own. */
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <stdint.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static void *blocks;

static int compare(const void *address, const void *block) {
  if ((uintptr_t)address < (uintptr_t)block) return -1;
  return (uintptr_t)address - (uintptr_t)block >= malloc_usable_size((void *)block);
}

void __oclkit_heap_search_add(void *block) {
  if (!block) return;
  pthread_rwlock_wrlock(&lock);
  tsearch(block, &blocks, compare);
  pthread_rwlock_unlock(&lock);
}

void __oclkit_heap_search_remove(void *block) {
  pthread_rwlock_wrlock(&lock);
  tdelete(block, &blocks, compare);
  pthread_rwlock_unlock(&lock);
}

int __oclkit_heap_search(const void *address) {
  pthread_rwlock_rdlock(&lock);
  const int found = tfind(address, &blocks, compare) != NULL;
  pthread_rwlock_unlock(&lock);
  return found;
}
