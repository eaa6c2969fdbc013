#include "../src/signgam.c"

KEEP_SIGN(long double, lgammal)
