#ifndef _SYS_MMAN_H
#define _SYS_MMAN_H 1

#include <features.h>
#include <oclkit/types.h>

typedef long off_t;
typedef unsigned mode_t;

#define MAP_FAILED ((void *)-1)
#define MAP_NORESERVE 16384
#define MAP_POPULATE 32768
#define MAP_HUGETLB 262144
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4
#define PROT_NONE 0
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_FIXED 16
#define MAP_FILE 0
#define MAP_ANONYMOUS 32
#define MAP_ANON 32
#define MS_ASYNC 1
#define MS_SYNC 4
#define MS_INVALIDATE 2
#define MADV_NORMAL 0
#define MADV_RANDOM 1
#define MADV_SEQUENTIAL 2
#define MADV_WILLNEED 3
#define MADV_DONTNEED 4
#define MADV_HUGEPAGE 14

void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t), mprotect(void *, size_t, int), msync(void *, size_t, int), madvise(void *, size_t, int);
int mlock(const void *, size_t), munlock(const void *, size_t), shm_open(const char *, int, mode_t),
    shm_unlink(const char *);

#endif
