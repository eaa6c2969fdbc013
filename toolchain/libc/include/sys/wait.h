#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H 1

#include <features.h>
#include <signal.h>

typedef int pid_t;

#define WNOHANG 1
#define WUNTRACED 2
#define WEXITSTATUS(status) ((status) >> 8 & 255)
#define WTERMSIG(status) ((status) & 127)
#define WIFEXITED(status) (WTERMSIG(status) == 0)
#define WIFSIGNALED(status) (WTERMSIG(status) % 127 != 0)

pid_t wait(int *), waitpid(pid_t, int *, int);

#endif
