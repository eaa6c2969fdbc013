// The adjacency matrix of a ring in which each node is linked to those up to `reach` places away.
__kernel void ring(__global int *links, int reach) {
  const int from = get_global_id(1), to = get_global_id(0), nodes = get_global_size(0);
  const int distance = min(abs(from - to), nodes - abs(from - to));
  links[from * nodes + to] = distance != 0 && distance <= reach;
}
