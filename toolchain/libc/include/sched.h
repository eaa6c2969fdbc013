#ifndef _SCHED_H
#define _SCHED_H 1

#include <features.h>
#include <oclkit/timespec.h>
#include <oclkit/types.h>

typedef int pid_t;
typedef struct {
  unsigned long __bits[16];
} cpu_set_t;
struct sched_param {
  int sched_priority;
};

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

int sched_yield(void);
#ifdef __USE_GNU
#define CPU_SETSIZE 1024
#define CPU_ZERO(set) ((void)__builtin_memset(set, 0, sizeof(cpu_set_t)))
#define CPU_SET(cpu, set) ((set)->__bits[(cpu) / 64] |= 1UL << (cpu) % 64)
#define CPU_ISSET(cpu, set) ((int)((set)->__bits[(cpu) / 64] >> (cpu) % 64 & 1))
#define CPU_COUNT(set) __sched_cpucount(sizeof(cpu_set_t), set)
int __sched_cpucount(size_t, const cpu_set_t *), sched_getcpu(void);
int sched_getaffinity(pid_t, size_t, cpu_set_t *), sched_setaffinity(pid_t, size_t, const cpu_set_t *);
#endif

#endif
