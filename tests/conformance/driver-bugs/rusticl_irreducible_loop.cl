// With a loop of several entries before another loop, rusticl 22.3 stores nothing at all.
__kernel void bug(__global long *data) {
  int count = data[2] + 11, rounds = (count + 3) / 4, sum = 0, right = 0;
  switch (count % 4) {
  case 0: do { sum = sum * 3 + 1;
    case 3: sum = sum * 3 + 2;
    case 2: sum = sum * 3 + 3;
    case 1: sum = sum * 3 + 4;
    } while (--rounds > 0);
  }
  data[0] = sum;
  for (int i = 1; i < 12; i++) right = right * 3 + i % 4 + 1;
  data[1] = right;
}
