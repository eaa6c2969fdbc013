#include "../src/strtok.c"
