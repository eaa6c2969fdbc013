#include <cstdio>
#include <utility>

volatile int n = 5;

struct Counts {
  int copies = 0, moves = 0, alive = 0;
};

class Text {
public:
  Text(Counts &counts, int size) : counts_(&counts), size_(size), letters_(new char[size + 1]()) {
    for (int i = 0; i < size; i++) letters_[i] = char('a' + i * size % 26);
    counts.alive++;
  }
  Text(const Text &other) : Text(*other.counts_, other.size_) { counts_->copies++; }
  Text(Text &&other) noexcept
      : counts_(other.counts_), size_(std::exchange(other.size_, 0)), letters_(std::exchange(other.letters_, nullptr)) {
    counts_->moves++, counts_->alive++;
  }
  Text &operator=(Text other) {
    std::swap(size_, other.size_), std::swap(letters_, other.letters_);
    return *this;
  }
  ~Text() { delete[] letters_, counts_->alive--; }
  Text longer() const { return Text(*counts_, size_ + 2); }
  const char *letters() const { return letters_ ? letters_ : "(moved)"; }

private:
  Counts *counts_;
  int size_;
  char *letters_;
};

int main() {
  Counts counts;
  for (int i = 1; i < n; i++) {
    Text a(counts, i), b = a, c = std::move(a);
    b = c.longer().longer();
    if (i % 2) a = b;
    printf("%s %s %s %d\n", a.letters(), b.letters(), c.letters(), counts.alive);
  }
  printf("%d %d %d\n", counts.copies, counts.moves, counts.alive);
  return 0;
}
