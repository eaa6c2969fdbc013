#ifndef _SETJMP_H
#define _SETJMP_H 1

#include <features.h>

typedef struct __jmp_buf_tag {
  long __words[__OCLKIT_BY_HOST(25, 39)];
} jmp_buf[1], sigjmp_buf[1];

int setjmp(jmp_buf), _setjmp(jmp_buf), sigsetjmp(sigjmp_buf, int);
__attribute__((__noreturn__)) void longjmp(jmp_buf, int), _longjmp(jmp_buf, int), siglongjmp(sigjmp_buf, int);
#define setjmp setjmp

#endif
