#include <stdio.h>

static int zeros[300000];
int sparse[50000] = {[3] = 1, [49999] = 2};
static const unsigned char constant[100000] = {[0] = 7, [70000 ... 70002] = 9};
volatile int far = 49999;

int main(void) {
  zeros[far * 6] = sparse[far];
  printf("%d %d %d %d %d\n", zeros[299994], zeros[far], sparse[far - 49996], constant[far + 20002], constant[far * 2]);
}
