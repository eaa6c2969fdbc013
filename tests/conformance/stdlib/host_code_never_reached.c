#include <omp.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
jmp_buf escape;

long double on_the_host(const char *path) {
  struct timeval now;
  struct stat status;
  FILE *file = fopen(path, "r");
  if (!file || stat(path, &status) || setjmp(escape)) raise(SIGINT);
  gettimeofday(&now, NULL);
  return now.tv_sec * 1.5L + getpid() + clock();
}

int main(void) { printf("%zu %zu %zu\n", sizeof(struct stat), sizeof(struct tm), sizeof(pthread_mutex_t)); }
