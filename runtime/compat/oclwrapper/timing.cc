// Gives the library a wsecond, for programs that only declare it.
#include "Timing.h"
