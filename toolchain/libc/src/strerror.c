/* The texts of the error numbers that code on a device has a use for. */
#include "output.h"
#include <errno.h>
#include <string.h>

NOINLINE char *strerror(int number) {
  switch (number) {
  case 0: return "Success";
  case EPERM: return "Operation not permitted";
  case ENOENT: return "No such file or directory";
  case ESRCH: return "No such process";
  case EINTR: return "Interrupted system call";
  case EIO: return "Input/output error";
  case ENXIO: return "No such device or address";
  case E2BIG: return "Argument list too long";
  case ENOEXEC: return "Exec format error";
  case EBADF: return "Bad file descriptor";
  case ECHILD: return "No child processes";
  case EAGAIN: return "Resource temporarily unavailable";
  case ENOMEM: return "Cannot allocate memory";
  case EACCES: return "Permission denied";
  case EFAULT: return "Bad address";
  case ENOTBLK: return "Block device required";
  case EBUSY: return "Device or resource busy";
  case EEXIST: return "File exists";
  case EXDEV: return "Invalid cross-device link";
  case ENODEV: return "No such device";
  case ENOTDIR: return "Not a directory";
  case EISDIR: return "Is a directory";
  case EINVAL: return "Invalid argument";
  case ENFILE: return "Too many open files in system";
  case EMFILE: return "Too many open files";
  case ENOTTY: return "Inappropriate ioctl for device";
  case ETXTBSY: return "Text file busy";
  case EFBIG: return "File too large";
  case ENOSPC: return "No space left on device";
  case ESPIPE: return "Illegal seek";
  case EROFS: return "Read-only file system";
  case EMLINK: return "Too many links";
  case EPIPE: return "Broken pipe";
  case EDOM: return "Numerical argument out of domain";
  case ERANGE: return "Numerical result out of range";
  case EDEADLK: return "Resource deadlock avoided";
  case ENAMETOOLONG: return "File name too long";
  case ENOLCK: return "No locks available";
  case ENOSYS: return "Function not implemented";
  case ENOTEMPTY: return "Directory not empty";
  case ELOOP: return "Too many levels of symbolic links";
  case ENODATA: return "No data available";
  case EBADMSG: return "Bad message";
  case EOVERFLOW: return "Value too large for defined data type";
  case EILSEQ: return "Invalid or incomplete multibyte or wide character";
  case EMSGSIZE: return "Message too long";
  case ENOTSUP: return "Operation not supported";
  case ENOBUFS: return "No buffer space available";
  case ETIMEDOUT: return "Connection timed out";
  case ECANCELED: return "Operation canceled";
  default: return "Unknown error";
  }
}

void perror(const char *prefix) {
  if (prefix && *prefix)
    __oclkit_fprintf_deferred(stderr, "%s: %s\n", prefix, strerror(errno));
  else
    __oclkit_fprintf_deferred(stderr, "%s\n", strerror(errno));
}
