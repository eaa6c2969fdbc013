#include <cstdio>
#include <cstdlib>
#include <vector>

volatile int n = 20;
thread_local long requested, blocks;

void *operator new(std::size_t size) { return requested += size, blocks++, std::malloc(size); }
void operator delete(void *block) noexcept { blocks -= block != nullptr, std::free(block); }

int main() {
  const long before = requested, blocks_before = blocks;
  {
    std::vector<int> numbers;
    for (int i = 0; i < n; i++) numbers.push_back(i);
    short *volatile more = new short[numbers.back()];
    printf("%ld %ld\n", requested - before, blocks - blocks_before);
    delete[] more;
  }
  printf("%ld\n", blocks - blocks_before);
  return 0;
}
