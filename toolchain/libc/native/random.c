#include "../src/random.c"
