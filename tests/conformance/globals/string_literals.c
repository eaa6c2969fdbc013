#include <stddef.h>
#include <stdio.h>

static const char joined[] = "tab\t\"quote\" back\\slash ?\?/ */"
                             "\0hidden\xff";
static const wchar_t wide[] = L"wé€";
static const unsigned short narrow[] = u"x€";
char exact[3] = "abc";
volatile int one = 1;

int main(void) {
  for (size_t i = 0; i < sizeof joined; i += one) printf("%d ", joined[i]);
  printf("\n%s %d %d %c %c %s\n", joined, wide[one + 1], narrow[one], exact[one + 1], "xyz"[one], __func__);
}
