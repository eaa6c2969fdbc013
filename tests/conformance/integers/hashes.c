#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>

const char *volatile text = "The quick brown fox jumps over the lazy dog";

int main(void) {
  uint32_t table[256], crc = ~0U;
  uint64_t fnv = 0xcbf29ce484222325;
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int k = 0; k < 8; k++) c = c >> 1 ^ (0xedb88320 & -(c & 1));
    table[i] = c;
  }
  for (const char *p = text; *p; p++) {
    crc = table[(crc ^ *p) & 255] ^ crc >> 8;
    fnv = (fnv ^ *p) * 0x100000001b3;
  }
  printf("%08" PRIx32 " %016" PRIx64 "\n", ~crc, fnv);
}
