/* The types that several standard headers define. */
#ifndef _OCLKIT_TYPES_H
#define _OCLKIT_TYPES_H 1

#define __need_size_t
#define __need_wchar_t
#define __need_NULL
#include <stddef.h>

typedef signed char __int8_t;
typedef unsigned char __uint8_t;
typedef short __int16_t;
typedef unsigned short __uint16_t;
typedef int __int32_t;
typedef unsigned __uint32_t;
typedef long __int64_t;
typedef unsigned long __uint64_t;
typedef struct _IO_FILE __FILE;
typedef struct __locale_struct *__locale_t;
typedef struct {
  int __count;
  unsigned __value;
} __mbstate_t;
typedef struct {
  unsigned long __bits[16];
} __sigset_t;

#endif
