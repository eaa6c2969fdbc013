#ifndef TYPES_H
#define TYPES_H

enum Colour { RED, GREEN };

typedef struct {
  float position[3];
  struct {
    char tag;
    double mass;
  } inner;
  enum Colour colour;
  unsigned flag : 1;
} Body;

#endif
