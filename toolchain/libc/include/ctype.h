#ifndef _CTYPE_H
#define _CTYPE_H 1

#include <endian.h>
#include <features.h>

int isalnum(int), isalpha(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int), islower(int), isprint(int),
    ispunct(int), isspace(int), isupper(int), isxdigit(int), tolower(int), toupper(int);
#if defined __USE_MISC || defined __USE_XOPEN
int isascii(int), toascii(int);
#define _tolower(c) tolower(c)
#define _toupper(c) toupper(c)
#endif

#endif
