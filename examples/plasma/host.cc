#include "plasma.h"

#include <cmath>
#include <complex>
#include <vector>

double simulate_on_host(double *position, double *velocity) {
  double energy = 0;
  for (int step = 0; step < STEPS; ++step) {
    std::vector<double> charge(CELLS, 1), field(CELLS);
    const auto for_both_cells = [&](int i, auto act) {
      const int cell = static_cast<int>(position[i] * CELLS);
      const double part = position[i] * CELLS - cell;
      act(cell % CELLS, 1 - part), act((cell + 1) % CELLS, part);
    };
    for (int i = 0; i < PARTICLES; ++i)
      for_both_cells(i, [&](int cell, double weight) { charge[cell] -= weight * CELLS / PARTICLES; });
    for (int mode = 1; mode < CELLS / 2; ++mode) {
      const auto wave = [&](int cell) { return std::polar(1.0, TWO_PI * mode * cell / CELLS); };
      std::complex<double> amplitude;
      for (int cell = 0; cell < CELLS; ++cell) amplitude += charge[cell] / wave(cell);
      for (int cell = 0; cell < CELLS; ++cell)
        field[cell] += 2 * (amplitude * wave(cell)).imag() / (TWO_PI * mode * CELLS);
    }
    energy = 0;
    for (const double value : field) energy += value * value / CELLS / 2;
    for (int i = 0; i < PARTICLES; ++i) {
      for_both_cells(i, [&](int cell, double weight) { velocity[i] -= TIME_STEP * weight * field[cell]; });
      position[i] += TIME_STEP * velocity[i];
      position[i] -= std::floor(position[i]);
    }
  }
  return energy;
}
