#include <cstdio>
#include <string_view>

using namespace std::literals;

volatile int start = 0;

constexpr unsigned hash(std::string_view text) { return text.empty() ? 5381 : hash(text.substr(1)) * 33 + text[0]; }
constexpr struct Unit {
  std::string_view name;
  double metres;
} units[] = {{"inch", 0.0254}, {"foot", 0.3048}, {"mile", 1609.344}};

int main() {
  std::string_view rest = "mile double foot inch negate yard inch"sv.substr(start);
  double length = 0;
  while (!rest.empty()) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(word.size() + (word.size() < rest.size()));
    switch (hash(word)) {
    case hash("double"): length *= 2; break;
    case hash("negate"): length = -length; break;
    default:
      for (const auto &[name, metres] : units)
        if (name == word) length += metres;
    }
    printf("%.17g %d %d\n", length, word < "inch", int(word.find_last_of("aeiou")));
  }
  return 0;
}
