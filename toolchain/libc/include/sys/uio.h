#ifndef _SYS_UIO_H
#define _SYS_UIO_H 1

#include <features.h>
#include <sys/types.h>

struct iovec {
  void *iov_base;
  size_t iov_len;
};

ssize_t readv(int, const struct iovec *, int), writev(int, const struct iovec *, int);

#endif
