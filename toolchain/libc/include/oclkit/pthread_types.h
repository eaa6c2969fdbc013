#ifndef _OCLKIT_PTHREAD_TYPES_H
#define _OCLKIT_PTHREAD_TYPES_H 1

#include <features.h>

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;
typedef int pthread_once_t;
typedef volatile int pthread_spinlock_t;
typedef struct {
  long __words[__OCLKIT_BY_HOST(7, 8)];
} pthread_attr_t;
typedef struct {
  long __words[__OCLKIT_BY_HOST(5, 6)];
} pthread_mutex_t;
typedef struct {
  long __words[6];
} pthread_cond_t;
typedef struct {
  long __words[7];
} pthread_rwlock_t;
typedef struct {
  long __words[4];
} pthread_barrier_t;
typedef struct {
  int __words[__OCLKIT_BY_HOST(1, 2)];
} pthread_mutexattr_t;
typedef struct {
  int __words[__OCLKIT_BY_HOST(1, 2)];
} pthread_condattr_t;
typedef struct {
  int __words[__OCLKIT_BY_HOST(1, 2)];
} pthread_barrierattr_t;
typedef struct {
  long __word;
} pthread_rwlockattr_t;

#endif
