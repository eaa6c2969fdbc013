#include <cglm/cglm.h>
#include <cglm/struct.h>
#include <stdio.h>

volatile float k = 2;

int main(void) {
  mat4 m = {{k, 1, 0, 0}, {0, k, 3, 0}, {1, 0, 4, 0}, {5, 6, 7, 1}}, inverse, product;
  glm_mat4_inv(m, inverse);
  glm_rotate(inverse, k, (vec3){1, 2, 3});
  glm_mat4_mul(m, inverse, product);
  versors q = glms_quat_slerp(glms_quatv(k, (vec3s){{0, 0, 1}}), glms_quat_identity(), 0.25f);
  for (int i = 0; i < 4; i++) printf("%.3f %.3f %.3f\n", product[i][0], product[i][1], q.raw[i] + 1);
}
