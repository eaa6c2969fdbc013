#define SQUARE(a) ((a) * (a))
