#include <array>
#include <cstdio>

volatile int n = 6;

using Board = std::array<std::array<bool, 6>, 6>;

static Board next_generation(Board board) {
  Board next{};
  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++) {
      int around = -board[y][x];
      for (int dy : std::array{5, 0, 1})
        for (int dx : {5, 0, 1}) around += board.at((y + dy) % n).at((x + dx) % n);
      next[y][x] = around == 3 || (around == 2 && board[y][x]);
    }
  return next;
}

int main() {
  Board board{{{0, 1}, {0, 0, 1}, {1, 1, 1}}};
  const Board first = board;
  std::array<int, 2> period{};
  auto &[steps, smaller] = period;
  do {
    Board next = next_generation(board);
    board.swap(next);
    steps++, smaller += board < next;
    printf("%d%d ", board.front()[2], std::get<3>(board.back()));
  } while (board != first);
  printf("%d %d\n", steps, smaller);
  return 0;
}
