#include "../src/guards.c"
