// Timing a runner, and bringing it to its best before that.
#pragma once

#include "kernels/runner.hpp"

#include <functional>

namespace bench {

/// Gives the seconds of one launch, from a sample that lasts `least` seconds.
std::function<double()> timer(const std::shared_ptr<Runner> &runner, double least);

/// Gives a peer its fastest work-group size or variant, if it has a choice, and says which in its note.
void tune(const std::shared_ptr<Runner> &runner, const Problem &problem, const oclkit::Device &device);

/// Launches as the first steps of a program would, so that a contender that tunes itself has done so.
void warm_up(Runner &runner, bool on_cpu);

} // namespace bench
