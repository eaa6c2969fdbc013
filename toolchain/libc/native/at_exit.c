#include "../src/at_exit.c"
