/* Character classes of the "C" locale. True is the bit that glibc's macros give, since programs print and sum it. */
#include "libc.h"
#include <ctype.h>

static bool within(int c, int first, int last) { return (unsigned)c - first <= (unsigned)(last - first); }

int isupper(int c) { return within(c, 'A', 'Z') ? 0x100 : 0; }
int islower(int c) { return within(c, 'a', 'z') ? 0x200 : 0; }
int isalpha(int c) { return within(c | 32, 'a', 'z') ? 0x400 : 0; }
int isdigit(int c) { return is_digit(c) ? 0x800 : 0; }
int isxdigit(int c) { return digit_value(c) < 16 ? 0x1000 : 0; }
int isspace(int c) { return is_space(c) ? 0x2000 : 0; }
int isprint(int c) { return within(c, ' ', '~') ? 0x4000 : 0; }
int isgraph(int c) { return within(c, '!', '~') ? 0x8000 : 0; }
int isblank(int c) { return c == ' ' || c == '\t'; }
int iscntrl(int c) { return within(c, 0, 31) || c == 127 ? 2 : 0; }
int ispunct(int c) { return within(c, '!', '~') && digit_value(c) == 36 ? 4 : 0; }
int isalnum(int c) { return digit_value(c) < 36 ? 8 : 0; }
int isascii(int c) { return within(c, 0, 127); }
int toascii(int c) { return c & 127; }
int tolower(int c) { return lower_case(c); }
int toupper(int c) { return within(c, 'a', 'z') ? c - 32 : c; }
