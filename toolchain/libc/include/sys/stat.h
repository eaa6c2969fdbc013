#ifndef _SYS_STAT_H
#define _SYS_STAT_H 1

#include <features.h>
#include <oclkit/timespec.h>
#include <sys/types.h>

struct stat {
  dev_t st_dev;
  ino_t st_ino;
#ifdef __OCLKIT_FOR_ARM
  mode_t st_mode;
  nlink_t st_nlink;
#else
  nlink_t st_nlink;
  mode_t st_mode;
#endif
  uid_t st_uid;
  gid_t st_gid;
  dev_t st_rdev;
#ifdef __OCLKIT_FOR_ARM
  dev_t __padding;
#endif
  off_t st_size;
  blksize_t st_blksize;
  blkcnt_t st_blocks;
  struct timespec st_atim, st_mtim, st_ctim;
  long __reserved[__OCLKIT_BY_HOST(3, 1)];
};
#define st_atime st_atim.tv_sec
#define st_mtime st_mtim.tv_sec
#define st_ctime st_ctim.tv_sec

#define S_IFMT 0170000
#define S_IFDIR 040000
#define S_IFCHR 020000
#define S_IFBLK 060000
#define S_IFREG 0100000
#define S_IFIFO 010000
#define S_IFLNK 0120000
#define S_IFSOCK 0140000
#define S_ISUID 04000
#define S_ISGID 02000
#define S_ISVTX 01000
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IXUSR 0100
#define S_IRWXU 0700
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IXGRP 010
#define S_IRWXG 070
#define S_IROTH 04
#define S_IWOTH 02
#define S_IXOTH 01
#define S_IRWXO 07
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISCHR(mode) (((mode) & S_IFMT) == S_IFCHR)
#define S_ISBLK(mode) (((mode) & S_IFMT) == S_IFBLK)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)
#define S_ISSOCK(mode) (((mode) & S_IFMT) == S_IFSOCK)

int stat(const char *, struct stat *), lstat(const char *, struct stat *), fstat(int, struct stat *);
int mkdir(const char *, mode_t), mkfifo(const char *, mode_t), chmod(const char *, mode_t), fchmod(int, mode_t);
mode_t umask(mode_t);

#endif
