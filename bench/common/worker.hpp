// The program's side of the talk with harness/worker.py, which describes it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include <unistd.h>

namespace bench {

/// Thrown for a contender that this machine lacks.
struct Missing : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One contender in one case, whose result has been checked.
struct Trial {
  std::function<double()> measure;
  std::string note;
};

using Prepare = std::function<Trial(const std::string &name, const std::string &contender)>;

inline double seconds(const std::function<void()> &work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Measures the seconds of one launch: after a launch to warm up, the mean of enough of them to last `least` seconds.
inline std::function<double()> launch_timer(std::function<void()> launch, std::function<void()> finish, double least) {
  return [=, count = 1L]() mutable {
    const auto time = [&](long launches) {
      return seconds([&] {
        for (long i = 0; i < launches; ++i) launch();
        finish();
      });
    };
    // A launch this long gains nothing from warming up.
    if (const double first = time(1); first > 0.1) return first;
    for (;;) {
      const double elapsed = time(count);
      if (elapsed >= least) return elapsed / count;
      count = static_cast<long>(count * 1.2 * least / elapsed) + 1;
    }
  };
}

/// Answers requests until its input ends. The trials of one case are dropped when another case begins.
inline int serve(const Prepare &prepare) {
  // What a driver prints must not be taken for a reply.
  std::FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::map<std::string, Trial> trials;
  std::string verb, name, contender, current;
  while (std::getline(std::cin, verb, '\t') && std::getline(std::cin, name, '\t') &&
         std::getline(std::cin, contender)) {
    std::ostringstream reply;
    reply.precision(17);
    try {
      if (name != current) trials.clear();
      current = name;
      if (verb == "prepare") {
        trials[contender] = prepare(name, contender);
        reply << "ok\t" << trials[contender].note;
      } else {
        const double value = trials.at(contender).measure();
        reply << "ok\t" << value;
      }
    } catch (const Missing &error) {
      reply << "skipped\t" << error.what();
    } catch (const std::exception &error) {
      reply << "failed\t" << error.what();
    }
    std::string line = reply.str();
    std::replace(line.begin(), line.end(), '\n', ' ');
    std::fprintf(replies, "%s\n", line.c_str());
    std::fflush(replies);
  }
  return 0;
}

/// Whether sizes are to be tiny.
inline bool quick() { return std::getenv("BENCH_QUICK") != nullptr; }

} // namespace bench
