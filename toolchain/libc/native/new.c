#include "../src/new.c"
