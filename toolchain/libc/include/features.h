/* These headers stand in for the host's glibc's on a device. Types and constants equal glibc's, and a name is visible
   under the same feature macros, so that a file means the same to the host's compiler and to oclcc. Many functions are
   only declared: the device link reports one that a kernel reaches. */
#ifndef _FEATURES_H
#define _FEATURES_H 1

/* oclcc defines the first for a host with an Arm processor. */
#ifdef __OCLKIT_FOR_ARM
#define __OCLKIT_BY_HOST(x86, arm) arm
#else
#define __OCLKIT_BY_HOST(x86, arm) x86
#endif

#include <sys/cdefs.h>

#define __GLIBC__ 2
#define __GLIBC_MINOR__ 36
#define __GLIBC_PREREQ(major, minor) (__GLIBC__ * 1000 + __GLIBC_MINOR__ >= (major) * 1000 + (minor))
#define __GNUC_PREREQ(major, minor) (__GNUC__ * 1000 + __GNUC_MINOR__ >= (major) * 1000 + (minor))
#define __WORDSIZE 64

#ifdef _GNU_SOURCE
#define __USE_GNU 1
#endif
#if defined _GNU_SOURCE || defined _XOPEN_SOURCE
#define __USE_XOPEN 1
#endif
#if defined _GNU_SOURCE || defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE ||                   \
    !(defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)
#define __USE_MISC 1
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#if defined _POSIX_C_SOURCE || defined _POSIX_SOURCE || defined _XOPEN_SOURCE
#define __USE_POSIX 1
#endif

#endif
