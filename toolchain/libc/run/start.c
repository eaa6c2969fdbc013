/* The kernel that `oclcc --run` launches. */
#include <oclkit/kernel.h>
#include <stdlib.h>

int main();

OCL_KERNEL void __oclkit_main(void) {
  char name[] = "main";
  char *arguments[] = {name, NULL};
  exit(main(1, arguments, arguments + 1));
}
