#ifndef _THREADS_H
#define _THREADS_H 1

#include <features.h>
#include <time.h>

#if __STDC_VERSION__ <= 201710L
#define thread_local _Thread_local
#endif
#define ONCE_FLAG_INIT {0}

typedef unsigned long thrd_t;
typedef unsigned tss_t;
typedef int (*thrd_start_t)(void *);
typedef void (*tss_dtor_t)(void *);
typedef struct {
  int __state;
} once_flag;
typedef struct {
  long __words[__OCLKIT_BY_HOST(5, 6)];
} mtx_t;
typedef struct {
  long __words[6];
} cnd_t;
enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };
enum { mtx_plain, mtx_recursive, mtx_timed };

thrd_t thrd_current(void);
int thrd_create(thrd_t *, thrd_start_t, void *), thrd_join(thrd_t, int *), thrd_detach(thrd_t);
int thrd_equal(thrd_t, thrd_t), thrd_sleep(const struct timespec *, struct timespec *);
int mtx_init(mtx_t *, int), mtx_lock(mtx_t *), mtx_trylock(mtx_t *), mtx_unlock(mtx_t *);
int cnd_init(cnd_t *), cnd_signal(cnd_t *), cnd_broadcast(cnd_t *), cnd_wait(cnd_t *, mtx_t *);
int tss_create(tss_t *, tss_dtor_t), tss_set(tss_t, void *);
void *tss_get(tss_t), tss_delete(tss_t), thrd_yield(void), thrd_exit(int), mtx_destroy(mtx_t *), cnd_destroy(cnd_t *);
void call_once(once_flag *, void (*)(void));

#endif
