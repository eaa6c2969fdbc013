#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>

volatile int n = 5;

struct Sample {
  double time, value;
  virtual ~Sample() = default;
  Sample(double time, double value) : time(time), value(value) {}
  virtual Sample later(double dt) const { return {time + dt, value * (1 - dt)}; }
  virtual void write(std::ostream &out) const { out << std::setw(8) << time << ' ' << value << std::endl; }
};

void save(const Sample &sample) {
  std::ofstream file("samples.txt");
  sample.write(file ? file : std::cerr);
}

int main() {
  Sample *sample = new Sample(0, n);
  for (int i = 0; i < n; i++) {
    *sample = sample->later(0.1 * i);
    printf("%a %a\n", sample->time, sample->value);
  }
  delete sample;
  return 0;
}
