/* The blocks that kernels hold of the host's heap, in order, for code that must tell them from the host's own. */
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <stdint.h>

/* glibc gives each thread arenas of 64 MiB, so threads seldom meet at one tree. */
enum { TREES = 61 };
static struct Tree {
  _Alignas(64) pthread_mutex_t lock;
  void *blocks;
} trees[TREES];

static struct Tree *lock_tree(const void *address, unsigned before) {
  struct Tree *tree = &trees[(((uintptr_t)address >> 26) + TREES - before) % TREES];
  pthread_mutex_lock(&tree->lock);
  return tree;
}

static int compare(const void *address, const void *block) {
  if ((uintptr_t)address < (uintptr_t)block) return -1;
  return (uintptr_t)address - (uintptr_t)block >= malloc_usable_size((void *)block);
}

void __oclkit_heap_search_add(void *block) {
  if (!block) return;
  struct Tree *tree = lock_tree(block, 0);
  tsearch(block, &tree->blocks, compare);
  pthread_mutex_unlock(&tree->lock);
}

void __oclkit_heap_search_remove(void *block) {
  struct Tree *tree = lock_tree(block, 0);
  tdelete(block, &tree->blocks, compare);
  pthread_mutex_unlock(&tree->lock);
}

int __oclkit_heap_search(const void *address) {
  int found = 0;
  for (unsigned before = 0; before < TREES && !found; before++) {
    struct Tree *tree = lock_tree(address, before);
    found = tfind(address, &tree->blocks, compare) != NULL;
    pthread_mutex_unlock(&tree->lock);
  }
  return found;
}
