#include <stdio.h>

int numbers[5] = {1, 2, 3, 4, 5};

struct {
  char pad;
  long value;
} record = {'x', 77};

int *middle = &numbers[2], *end = numbers + 5, **indirect = &middle;
long *const member = &record.value;
volatile int back = 1;

int main(void) {
  **indirect += 10;
  middle -= back;
  *member += *middle;
  printf("%d %d %td %ld\n", numbers[2], end[-back], end - middle, record.value);
}
