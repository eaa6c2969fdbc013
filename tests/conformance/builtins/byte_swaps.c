#include <arpa/inet.h>
#include <byteswap.h>
#include <endian.h>
#include <stdio.h>
volatile unsigned long x = 0x0123456789abcdef;

static unsigned reversed(unsigned v) {
  v = (v >> 1 & 0x55555555) | (v & 0x55555555) << 1;
  v = (v >> 2 & 0x33333333) | (v & 0x33333333) << 2;
  return __builtin_bswap32((v >> 4 & 0x0f0f0f0f) | (v & 0x0f0f0f0f) << 4);
}

int main(void) {
  printf("%x %x %lx %x %x %lx %x\n", __builtin_bswap16(x), bswap_32(x), __builtin_bswap64(x), htons(x), ntohl(x),
         htobe64(x), reversed(x));
}
