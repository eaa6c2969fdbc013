#ifndef _PWD_H
#define _PWD_H 1

#include <features.h>

typedef unsigned uid_t, gid_t;
struct passwd {
  char *pw_name, *pw_passwd;
  uid_t pw_uid;
  gid_t pw_gid;
  char *pw_gecos, *pw_dir, *pw_shell;
};

struct passwd *getpwuid(uid_t), *getpwnam(const char *);

#endif
