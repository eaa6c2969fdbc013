#ifndef _SEMAPHORE_H
#define _SEMAPHORE_H 1

#include <features.h>
#include <sys/types.h>

typedef struct {
  long __words[4];
} sem_t;

int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_wait(sem_t *), sem_trywait(sem_t *), sem_post(sem_t *);

#endif
