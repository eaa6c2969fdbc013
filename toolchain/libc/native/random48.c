#include "../src/random48.c"
