/* Runs the kernel `update` on a device, and in a serial loop. Its results do not depend on the order of the indices. */
#include "kernels.h"

#include <stdio.h>
#include <string.h>

enum { COUNT = 200000, WORDS = 64 };

#ifdef FORTRAN
void update_(const int *i, long *words, long *tickets, double *sum);
#define SERIAL(i, ...) update_(&(int){i + 1}, __VA_ARGS__)
#else
void update(long i, long *words, long *tickets, double *sum);
#define SERIAL update
#endif

static long ours[WORDS], theirs[WORDS], our_tickets[COUNT], their_tickets[COUNT];

int main(void) {
  oclkit_device *device;
  oclkit_int64_buffer words, tickets;
  double our_sum = 0, their_sum = 0;
  oclkit_check(oclkit_open(&device, NULL));
  oclkit_check(oclkit_create(&words, device, WORDS, ours));
  oclkit_check(oclkit_create(&tickets, device, COUNT, our_tickets));
  oclkit_check(kernels_update(device, COUNT, words, tickets, &our_sum));
  oclkit_check(oclkit_read(words, ours, WORDS));
  oclkit_check(oclkit_read(tickets, our_tickets, COUNT));
  for (int i = 0; i < COUNT; i++) SERIAL(i, theirs, their_tickets, &their_sum);
  for (int k = 0; k < WORDS; k++)
    if (ours[k] != theirs[k]) printf("word %d is %lx, not %lx\n", k, ours[k], theirs[k]);
  if (our_sum != their_sum) printf("the sum is %g, not %g\n", our_sum, their_sum);
  puts(memcmp(our_tickets, their_tickets, sizeof our_tickets) ? "the tickets differ" : "same");
}
