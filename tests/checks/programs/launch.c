/* usage: launch MODULE STEP...
   MODULE is a shared module, or "-" for the one that is linked in. A step is "host", which calls the host's function
   `change`; "set", which sets the export `gain` to 9; or the name of a kernel, whose result or error is printed. */
#include "m.h"

#include <stdio.h>
#include <string.h>

void change(void);

int main(int count, char **words) {
  oclkit_device *device;
  const oclkit_module *module = &oclkit_module_m;
  oclkit_int_buffer out;
  oclkit_check(oclkit_open(&device, NULL));
  if (strcmp(words[1], "-") != 0) oclkit_check(oclkit_load(&module, words[1]));
  oclkit_check(oclkit_create(&out, device, 1, NULL));
  for (int step = 2; step < count; ++step) {
    int value = 9;
    const oclkit_argument argument = oclkit_buffer(out);
    if (strcmp(words[step], "host") == 0)
      change();
    else if (strcmp(words[step], "set") == 0)
      oclkit_check(m_set_gain(device, value));
    else if (oclkit_launch(module, device, words[step], NULL, &argument, 1) == 0 && oclkit_read(out, &value, 1) == 0)
      printf("%d\n", value);
    else
      puts(oclkit_message());
  }
}
