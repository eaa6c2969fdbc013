#pragma once

struct vec {
  float x, y;
};

struct particle {
  struct vec at;
  double mass;
  short tags[3];
};
