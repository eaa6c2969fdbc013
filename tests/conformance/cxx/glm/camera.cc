#include <cstdio>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

volatile float k = 2;

int main() {
  const glm::mat4 view = glm::lookAt(glm::vec3(k, 3, 5), glm::vec3(0), glm::vec3(0, 1, 0));
  const glm::mat4 lens = glm::perspective(glm::radians(25 * k), 1.5f, 0.5f, 20.0f);
  const glm::mat4 model =
      glm::scale(glm::rotate(glm::translate(glm::mat4(1), {0.2f, 0, 0}), k, {1, 1, 0}), glm::vec3(0.7f));
  for (int corner = 0; corner < 2 * k; corner++) {
    const glm::vec3 point(corner & 1, corner >> 1, 0.3f),
        screen = glm::project(point, view * model, lens, glm::vec4(0, 0, 2, 1));
    printf("%.3f %.3f %.3f\n", screen.x, screen.y, (glm::inverse(view * model) * glm::vec4(point, 1)).z);
  }
  printf("%.3f\n", glm::determinant(lens));
  return 0;
}
