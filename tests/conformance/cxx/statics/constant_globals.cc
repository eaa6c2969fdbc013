#include <array>
#include <complex>
#include <cstdio>
#include <optional>
#include <tuple>

volatile int n = 3;

struct Element {
  const char *symbol;
  double mass;
  const Element *decays_to;
  constexpr Element(const char *symbol, int nucleons, const Element *decays_to = nullptr)
      : symbol(symbol), mass(nucleons * 1.0078), decays_to(decays_to) {}
  static const Element lead;
  static constexpr int shells[] = {2, 8, 18};
};
const Element Element::lead("Pb", 206);
constexpr Element polonium("Po", 210, &Element::lead);
inline Element radon("Rn", 222, &polonium);

const Element &first = radon;
const double &extended = 2.5 * 3;
std::array<std::pair<char, short>, 3> pairs{{{'a', 1}, {'b', -2}, {'c', 300}}};
constexpr std::complex<double> roots[] = {{1, 0}, {-0.5, 0.866}, {-0.5, -0.866}};
const std::tuple<int, std::optional<float>> settings[] = {{1, 0.5f}, {2, std::nullopt}, {3, 8.0f}};

int main() {
  const Element *element = &first;
  for (int i = 0; i < n; i++, element = element->decays_to)
    printf("%s %.17g %d %c %d %g %g\n", element->symbol, element->mass * extended, Element::shells[i], pairs[i].first,
           pairs[i].second, roots[i].imag(), std::get<1>(settings[i]).value_or(-1));
  return 0;
}
