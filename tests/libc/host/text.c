#include "check.h"
#include <ctype.h>

typedef struct {
  _Alignas(8) char bytes[128];
} Buffer;

static int sign(int x) { return (x > 0) - (x < 0); }

/* Calls both functions on equal memory, in which a and b are strings. */
#define COMPARE_AS(convert, function, ...)                                                                             \
  do {                                                                                                                 \
    work = start;                                                                                                      \
    long ours = convert(OUR(function)(__VA_ARGS__));                                                                   \
    Buffer after = work;                                                                                               \
    work = start;                                                                                                      \
    CHECK(ours == convert(function(__VA_ARGS__)) && !memcmp(&after, &work, sizeof work), #function " '%s' '%s' %zu",   \
          a, b, n);                                                                                                    \
  } while (0)
#define COMPARE(...) COMPARE_AS((long), __VA_ARGS__)
#define CLASS(function) CHECK(OUR(function)(c) == function(c), #function " %d", c)

static void compare_strings(void) {
  static const char alphabet[] = {'a', 'a', 'a', 'b', 'b', 'A', ',', '\xe9'};
  Buffer start, work;
  for (size_t i = 0; i < sizeof start; i++) start.bytes[i] = PICK(alphabet);
  size_t i = next_random() % 9, j = 64 + next_random() % 9, n = next_random() % 28;
  start.bytes[i + next_random() % 20] = start.bytes[j + next_random() % 5] = 0;
  char *a = work.bytes + i, *b = work.bytes + j, *rest, c = next_random() % 8 ? PICK(alphabet) : 0;
  COMPARE(memcpy, a, b, n);
  COMPARE(memmove, a, a + j % 17, n);
  COMPARE(memmove, a + j % 17, a, n);
  COMPARE(memset, a, c, n);
  COMPARE(memchr, a, c, n);
  COMPARE(memrchr, a, c, n);
  COMPARE(memmem, a, n, b, j % 4);
  COMPARE(memccpy, a, b, c, n);
  COMPARE(mempcpy, a, b, n);
  COMPARE(strlen, a);
  COMPARE(strnlen, a, n);
  COMPARE(strcpy, b, a);
  COMPARE(stpcpy, b, a);
  COMPARE(strncpy, b, a, n);
  COMPARE(stpncpy, b, a, n);
  COMPARE(strcat, b, a);
  COMPARE(strncat, b, a, n);
  COMPARE(strxfrm, b, a, n);
  COMPARE(strchr, a, c);
  COMPARE(strrchr, a, c);
  COMPARE(strchrnul, a, c);
  COMPARE(strstr, a, b);
  COMPARE(strcasestr, a, b);
  COMPARE(strspn, a, b);
  COMPARE(strcspn, a, b);
  COMPARE(strpbrk, a, b);
  COMPARE(strtok, a, b);
  COMPARE(strtok, NULL, ",");
  COMPARE(strtok_r, a, b, &rest);
  COMPARE(strsep, (rest = a, &rest), b);
  COMPARE_AS(sign, memcmp, a, b, n);
  COMPARE_AS(sign, strcmp, a, b);
  COMPARE_AS(sign, strncmp, a, b, n % 4);
  COMPARE_AS(sign, strcasecmp, a, b);
  COMPARE_AS(sign, strncasecmp, a, b, n % 4);
}

static int by_first_byte(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }
static int by_byte(const void *a, const void *b, void *at) {
  return ((const char *)b)[*(size_t *)at] - ((const char *)a)[*(size_t *)at];
}

static void compare_sorting(size_t count, size_t size) {
  static char ours[40000], theirs[sizeof ours];
  size_t spread = 1 + next_random() % 200, last = size - 1;
  for (size_t i = 0; i < count * size; i++) ours[i] = theirs[i] = next_random() % spread;
  OUR(qsort_r)(ours, count, size, by_byte, &last);
  qsort_r(theirs, count, size, by_byte, &last);
  OUR(qsort)(ours, count, size, by_first_byte);
  qsort(theirs, count, size, by_first_byte);
  CHECK(!memcmp(ours, theirs, count * size), "%zu elements of %zu bytes", count, size);
  char key = next_random() % 100;
  CHECK(OUR(bsearch)(&key, ours, count, size, by_first_byte) == bsearch(&key, ours, count, size, by_first_byte), "%d",
        key);
}

void check(void) {
  for (int i = 0; i < 20000; i++) compare_strings();
  for (int i = 0; i < 1000; i++) compare_sorting(i % 10 ? i % 67 : i * 3, 1 + i % 12);
  for (int c = EOF; c < 256; c++) {
    CLASS(isalnum);
    CLASS(isalpha);
    CLASS(isblank);
    CLASS(iscntrl);
    CLASS(isdigit);
    CLASS(isgraph);
    CLASS(islower);
    CLASS(isprint);
    CLASS(ispunct);
    CLASS(isspace);
    CLASS(isupper);
    CLASS(isxdigit);
    CLASS(tolower);
    CLASS(toupper);
  }
  for (int number = -3; number < 140; number++) CHECK(!strcmp(OUR(strerror)(number), strerror(number)), "%d", number);
  extern __thread bool our___oclkit_has_no_index;
  our___oclkit_has_no_index = true;
  for (unsigned round = 0, seed = 0; round < 50; round++, seed = round == 1 ? 0 : next_random()) {
    if (round) OUR(srand)(seed), srand(seed), OUR(srand48)(seed), srand48(seed);
    for (unsigned i = 0, ours = seed, theirs = seed; i < 100; i++) {
      CHECK(OUR(rand)() == rand() && OUR(rand_r)(&ours) == rand_r(&theirs), "seed %u", seed);
      CHECK(OUR(drand48)() == drand48() && OUR(lrand48)() == lrand48() && OUR(mrand48)() == mrand48(), "seed %u", seed);
    }
  }
}
