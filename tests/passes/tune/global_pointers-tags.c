// A walk that starts in a parameter and goes on in a buffer tests no tags.
// RUN: oclcc --emit=opencl-c -DALSO= %s
// CONTROL: oclcc --emit=opencl-c -DALSO='struct Node own = {1}; list.head->next = &own;' %s
// NOWHERE: flat_load
#include <oclkit/kernel.h>

struct Node {
  int key;
  struct Node *next;
};

struct List {
  struct Node *head;
};

// CHECK: __kernel void
OCL_KERNEL void find(ocl_index key, struct List list, int *places) {
  ALSO int place = 0;
  for (const struct Node *node = list.head; node && node->key != key; node = node->next) place++;
  places[key] = place;
}
