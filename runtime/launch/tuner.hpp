// Chooses among a launch's plans by timing the program's own first launches, and remembers the winner in the cache.
// Nothing runs twice, and nothing waits: until the times are in, launches follow the model.
#pragma once

#include "launch/plans.hpp"
#include "modules/instance.hpp"

#include <functional>

namespace oclkit::core {

class Tuner {
public:
  /// Enqueues a launch by a plan. Returns false, having enqueued nothing, if the device refuses the plan.
  using Enqueue = std::function<bool(const Plan &, const Launch &)>;

  /// Throws if OCLKIT_TILING is not valid.
  Tuner(const Instance &instance, const format::Kernel &kernel, const format::Variant &variant);

  /// Whether launches over a range may have any plan but the plain one.
  bool has_a_say(const IndexSpace &space) const;
  /// The launch's buffers must not overlap.
  void run(const Launch &launch, const Enqueue &enqueue);

private:
  struct Trial {
    std::size_t plan;
    double work;
    Handle<cl_event> event; ///< null if the plan was refused
  };
  /// Launches with the same plans, whose sizes are within a factor of two.
  struct Case {
    std::size_t chosen = 0, launches = 0, attempts = 0;
    bool is_settled = false;
    std::vector<Trial> trials;
  };

  std::pair<const std::string, Case> &find_case(const Launch &launch, const std::vector<Plan> &plans);
  std::string cache_key_of(const std::string &description) const;
  bool run_trial(Case &known, const std::vector<Plan> &plans, const Launch &launch, const Enqueue &enqueue);
  void settle(const std::string &description, Case &known, const std::vector<Plan> &plans);

  const Instance &instance_;
  const DeviceInfo &device_;
  const format::Kernel &kernel_;
  const format::Variant &variant_;
  enum class Mode { timed, model, forced } mode_ = Mode::timed;
  const format::Tiling *forced_ = nullptr;
  std::map<std::string, Case> cases_;
  Handle<cl_command_queue> timing_queue_;
  /// The last launch whose plan was settled.
  struct {
    IndexSpace space;
    bool is_aligned = false;
    std::vector<std::uint64_t> lengths;
    std::optional<Plan> plan;
  } last_;
};

} // namespace oclkit::core
