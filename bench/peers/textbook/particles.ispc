// A lane has one member of a struct, so loads and stores are whole vectors, and shuffles bring the members together.
#include "support.isph"

PEER(particles) {
  const uniform float dt = SCALAR(float, 0), stiffness = SCALAR(float, 1);
  ARRAY(float, members, 2);
  const int member = programIndex & 7;
  const int first = programIndex - member, axis = member < 3 ? member : (member - 3) & 3;
  SHARE(8 * size, 32);
  for (uniform int i = begin; i < end; i += programCount) {
    const float own = members[i + programIndex];
    const float position = shuffle(own, first + axis);
    const float kick = dt * stiffness * shuffle(own, first + 7) / shuffle(own, first + 6);
    const float velocity = shuffle(own, first + 3 + axis) - kick * position;
    members[i + programIndex] = select(member < 3, position + dt * velocity, select(member < 6, velocity, own));
  }
}
