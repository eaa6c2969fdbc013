#include "launch/tuner.hpp"

#include "process/settings.hpp"
#include "programs/cache.hpp"
#include "queues/backlog.hpp"
#include "queues/wait.hpp"

#include <cmath>

namespace oclkit::core {
namespace {

/// The model's choice stays unless another takes at most this part of its time.
constexpr double winning_share = 0.97;
/// It is timed first and last. If those times are further apart, the launches do different work, and cannot be
/// compared.
constexpr double steady_ratio = 1.25;
constexpr std::size_t most_attempts = 3, most_cases = 1000;

/// Infinite for a command that was refused or has failed.
double nanoseconds_of(cl_event event) {
  cl_ulong start = 0, end = 0;
  const bool is_known =
      event &&
      clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr) == CL_SUCCESS &&
      clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr) == CL_SUCCESS;
  return is_known && end > start ? static_cast<double>(end - start) : INFINITY;
}

/// What a tiling's worth depends on, beside the range: the size of its table, or the length of its loop.
std::uint64_t measure_of(const format::Tiling &tiling, const Launch &launch) {
  return tiling.table_argument >= 0 ? launch.arguments[tiling.table_argument].bytes
                                    : length_of(tiling, launch.arguments);
}

std::string magnitude(std::uint64_t number) { return std::to_string(64 - __builtin_clzll(number | 1)) + " "; }

} // namespace

Tuner::Tuner(const Instance &instance, const format::Kernel &kernel, const format::Variant &variant)
    : instance_(instance), device_(instance.context().device()), kernel_(kernel), variant_(variant) {
  const std::string word = variable("OCLKIT_TILING");
  const std::optional<std::uint64_t> number = word == "off" ? 0 : parse_count(word);
  if (!number && !word.empty() && word != "timed" && word != "model")
    throw Error("OCLKIT_TILING is '" + word + "', but must be timed, model, off or a number");
  if (number && *number != 0 && *number <= variant.tilings.size()) forced_ = &variant.tilings[*number - 1];
  if (number || (word.empty() && (device_.type & CL_DEVICE_TYPE_GPU) == 0))
    mode_ = Mode::forced;
  else if (word == "model" || variant.tilings_differ)
    mode_ = Mode::model;
}

bool Tuner::has_a_say(const IndexSpace &space) const {
  if (space.empty() || space.local[0] != 0) return false;
  return mode_ == Mode::forced ? forced_ != nullptr : may_have_plans(variant_, device_, space);
}

void Tuner::run(const Launch &launch, const Enqueue &enqueue) {
  const auto follow = [&](const Plan &plan) {
    if ((plan.tiling && !can_run(*plan.tiling, device_, launch)) || !enqueue(plan, launch)) enqueue({}, launch);
  };
  if (mode_ == Mode::forced) return follow({forced_});
  const auto is_as_before = [&](const format::Tiling &tiling, std::uint64_t length) {
    return measure_of(tiling, launch) == length;
  };
  const bool is_aligned = is_aligned_for_tiles(launch.arguments);
  if (last_.plan && launch.space == last_.space && is_aligned == last_.is_aligned &&
      std::equal(variant_.tilings.begin(), variant_.tilings.end(), last_.lengths.begin(), is_as_before))
    return follow(*last_.plan);

  const std::vector<Plan> plans = plans_for(variant_, device_, launch);
  std::size_t chosen = 0;
  if (mode_ == Mode::timed && plans.size() > 1 && cases_.size() < most_cases) {
    auto &[description, known] = find_case(launch, plans);
    if (!known.is_settled && known.trials.size() > plans.size()) settle(description, known, plans);
    // The first launch finds the device cold, and a program that makes no other pays nothing.
    if (!known.is_settled) {
      if (known.launches++ == 0 || known.trials.size() > plans.size() || !run_trial(known, plans, launch, enqueue))
        follow(plans[0]);
      return;
    }
    chosen = known.chosen;
  }
  last_ = {launch.space, is_aligned, {}, plans[chosen]};
  for (const format::Tiling &tiling : variant_.tilings) last_.lengths.push_back(measure_of(tiling, launch));
  follow(plans[chosen]);
}

std::pair<const std::string, Tuner::Case> &Tuner::find_case(const Launch &launch, const std::vector<Plan> &plans) {
  std::string description;
  for (unsigned d = 0; d < 3; ++d) description += magnitude(launch.space.extent(d));
  for (const format::Tiling &tiling : variant_.tilings) description += magnitude(measure_of(tiling, launch));
  for (const Plan &plan : plans) description += plan.text() + ";";
  const auto [found, is_new] = cases_.try_emplace(description);
  if (const auto stored = is_new ? cache_load(cache_key_of(description)) : std::nullopt; stored && stored->size() == 1)
    for (std::size_t nth = 0; nth < plans.size(); ++nth)
      if (plans[nth].text() == stored->front()) {
        found->second.chosen = nth;
        found->second.is_settled = true;
        log("kernel " + kernel_.name + ": " + plans[nth].text() + ", from the cache");
      }
  return *found;
}

std::string Tuner::cache_key_of(const std::string &description) const {
  const LoadedModule &module = *instance_.module();
  return cache_key({"plan", module.manifest().id, module.manifest().name, kernel_.name, variant_.image, device_.name,
                    device_.driver_version, description});
}

// A queue that records times makes every launch slower, so a trial borrows one, between two markers on the program's.
bool Tuner::run_trial(Case &known, const std::vector<Plan> &plans, const Launch &launch, const Enqueue &enqueue) {
  const std::size_t nth = known.trials.size() % plans.size();
  std::uint64_t length = 1;
  for (const format::Tiling &tiling : variant_.tilings) length = std::max(length, length_of(tiling, launch.arguments));
  Trial trial{nth, static_cast<double>(launch.space.count()) * static_cast<double>(length), {}};
  const auto properties =
      OCLKIT_QUERY(cl_command_queue_properties, clGetCommandQueueInfo, launch.queue, CL_QUEUE_PROPERTIES);
  const Order &order = launch.order;
  bool ran = false;
  if ((properties & CL_QUEUE_PROFILING_ENABLE) != 0) {
    ran = enqueue(
        plans[nth],
        {launch.queue, launch.space, launch.arguments, {order.count, order.after, trial.event.out()}, launch.first});
    if (ran && order.event) check(clRetainEvent(*order.event = trial.event.get()), "clRetainEvent");
  } else {
    if (!timing_queue_) {
      cl_int status = CL_SUCCESS;
      timing_queue_ = Handle<cl_command_queue>(
          clCreateCommandQueue(instance_.context().get(), device_.id, CL_QUEUE_PROFILING_ENABLE, &status));
      check(status, "clCreateCommandQueue");
    }
    Handle<cl_event> before;
    enqueue_nothing(launch.queue, {order.count, order.after, before.out()});
    check(clFlush(launch.queue), "clFlush");
    cl_event marker = before.get();
    ran = enqueue(plans[nth], {timing_queue_.get(), launch.space, launch.arguments, {1, &marker, trial.event.out()}});
    check(clFlush(timing_queue_.get()), "clFlush");
    if (cl_event done = trial.event.get(); ran) {
      check(clEnqueueBarrierWithWaitList(launch.queue, 1, &done, order.event), "clEnqueueBarrierWithWaitList");
      note_command(launch.queue, {0, nullptr, order.event});
    }
  }
  known.trials.push_back(std::move(trial));
  return ran;
}

void Tuner::settle(const std::string &description, Case &known, const std::vector<Plan> &plans) {
  std::vector<Trial> &trials = known.trials;
  if (!std::all_of(trials.begin(), trials.end(),
                   [](const Trial &trial) { return !trial.event || is_over(trial.event.get()); }))
    return;
  std::vector<double> costs;
  for (const Trial &trial : trials) {
    const double time = nanoseconds_of(trial.event.get());
    costs.push_back(time / trial.work);
    log("kernel " + kernel_.name + ": " + plans[trial.plan].text() + ": " +
        (std::isinf(time) ? "refused" : std::to_string(static_cast<std::uint64_t>(time + 500) / 1000) + " us"));
  }
  trials.clear();
  const auto [least, most] = std::minmax({costs.front(), costs.back()});
  if (most > steady_ratio * least) {
    known.is_settled = ++known.attempts == most_attempts;
    return;
  }
  costs.front() = winning_share * least;
  known.chosen = std::min_element(costs.begin(), costs.end() - 1) - costs.begin();
  known.is_settled = true;
  log("kernel " + kernel_.name + ": " + plans[known.chosen].text() + ", by timing");
  cache_store(cache_key_of(description), {plans[known.chosen].text()});
}

} // namespace oclkit::core
