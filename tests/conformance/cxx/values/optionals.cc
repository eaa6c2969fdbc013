#include <cstdio>
#include <optional>
#include <vector>

const char *volatile texts[] = {"42", "", "7x", "1005"};

static std::optional<int> parse(const char *text) {
  std::optional<int> value;
  for (; *text; text++) {
    if (*text < '0' || *text > '9') return std::nullopt;
    value = value.value_or(0) * 10 + *text - '0';
  }
  return value;
}

int main() {
  std::optional<int> largest;
  std::optional<std::vector<int>> run;
  for (const char *text : texts) {
    const auto number = parse(text);
    if (number > largest) largest = number;
    if (!number)
      run.reset();
    else if (!run)
      run.emplace(*number % 4 + 1, *number);
    const auto copy = run;
    printf("%d %d %d %zu\n", number.has_value(), largest.value(), number == 42, copy ? copy->size() : 0);
  }
  return 0;
}
