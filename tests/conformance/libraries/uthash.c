#include <stdio.h>
#include <utarray.h>
#include <uthash.h>
#include <utlist.h>
#include <utstring.h>

typedef struct Node {
  int id;
  struct Node *prev, *next;
  UT_hash_handle hh;
} Node;

static int descending(Node *a, Node *b) { return b->id - a->id; }
static int by_text(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

int main(void) {
  Node *table = NULL, *list = NULL, *node, *spare;
  for (int i = 0; i < 400; i++) {
    node = malloc(sizeof *node);
    node->id = i * 37 % 401;
    HASH_ADD_INT(table, id, node);
    if (i % 80 == 0) DL_APPEND(list, node);
  }
  HASH_SORT(table, descending);
  DL_SORT(list, descending);
  UT_array *texts;
  UT_string *text;
  utarray_new(texts, &ut_str_icd);
  utstring_new(text);
  DL_FOREACH(list, node) {
    HASH_FIND_INT(table, &node->id, spare);
    utstring_printf(text, "%d ", spare->id);
    char *body = utstring_body(text);
    utarray_push_back(texts, &body);
  }
  utarray_sort(texts, by_text);
  printf("%u %d %s\n", HASH_COUNT(table), table->id, *(char **)utarray_back(texts));
  HASH_ITER(hh, table, node, spare) {
    HASH_DEL(table, node);
    free(node);
  }
}
