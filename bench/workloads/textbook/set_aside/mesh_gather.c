/* The gradient, in each tetrahedron of an unstructured mesh, of a field that is given at the nodes. */
#include <oclkit/kernel.h>

static void cross(const double a[3], const double b[3], double result[3]) {
  result[0] = a[1] * b[2] - a[2] * b[1];
  result[1] = a[2] * b[0] - a[0] * b[2];
  result[2] = a[0] * b[1] - a[1] * b[0];
}

OCL_KERNEL void mesh_gather(ocl_index cell, const int nodes[][4], const double position[][3], const double *field,
                            double gradient[][3]) {
  double edge[3][3], rise[3], normal[3][3];
  for (int k = 0; k < 3; k++) {
    int from = nodes[cell][0], to = nodes[cell][k + 1];
    for (int d = 0; d < 3; d++) edge[k][d] = position[to][d] - position[from][d];
    rise[k] = field[to] - field[from];
  }
  for (int k = 0; k < 3; k++) cross(edge[(k + 1) % 3], edge[(k + 2) % 3], normal[k]);
  double determinant = edge[0][0] * normal[0][0] + edge[0][1] * normal[0][1] + edge[0][2] * normal[0][2];
  for (int d = 0; d < 3; d++)
    gradient[cell][d] = (rise[0] * normal[0][d] + rise[1] * normal[1][d] + rise[2] * normal[2][d]) / determinant;
}
