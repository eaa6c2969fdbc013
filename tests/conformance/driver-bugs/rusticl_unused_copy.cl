// rusticl 22.3's compiler crashes on a copy from part of a private array into another, if nothing reads the copy.
__kernel void bug(__global long *data) {
  ulong words[2];
  words[1] = 0;
  uchar *bytes = (uchar *)words, *second = bytes + 8;
  uint half_word = *(uint *)second;
  struct {
    uint parts[2];
  } copy;
  copy.parts[0] = half_word;
  data[0] = data[1] = 0;
}
