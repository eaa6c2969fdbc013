#include "queues/batches.hpp"

#include "process/stack.hpp"

#include <algorithm>
#include <cstring>
#include <thread>
#include <unordered_map>

namespace oclkit::core {
namespace {

// A wait that comes this soon after a launch loses no overlap by running the launch itself.
constexpr std::uint64_t prompt_ns = 20'000;
// How long a thread spins for the turn, or for the next launch.
constexpr std::uint64_t turn_spin_ns = 40'000;
// The driver's thread looks this often for launches that have been left, and closes a batch that has been idle. Each
// look takes a core from a worker, so they get rarer while the host runs the launches.
constexpr std::uint64_t shortest_nap_ns = 1'000'000, longest_nap_ns = 4'000'000;
// The program's own queues may need the driver's thread too.
constexpr std::uint64_t longest_batch_ns = 250'000'000;
constexpr std::size_t most_kept_memories = 1024;
// What a thread of the program's must have left to stand in for one of the driver's.
constexpr std::size_t least_stack_room = std::size_t{2} << 20;

std::atomic<Batches *> last_opened{nullptr};

} // namespace

struct Batches::Batch {
  Batches &owner;
  const std::thread::id opener = std::this_thread::get_id();
  Position end = never;
  bool has_started = false;
  std::unordered_map<cl_mem, Handle<cl_mem>> memories{};
};

// The command's block follows. An entry with no function fills the end of the ring.
struct Batches::Entry {
  void(CL_CALLBACK *run)(void *block);
  Position size;
};

bool Batches::add(cl_command_queue queue, const HostCommand &command, std::string_view name) {
  const std::lock_guard adding(adding_);
  if (!ring_) ring_.reset(new char[capacity]);
  // Whole lines, and so many that the ring holds no more launches than a backlog does.
  const Position size = std::max<Position>((sizeof(Entry) + command.block.size() + 63) / 64 * 64, capacity / 2048);
  const Position before = written_.load(std::memory_order_relaxed);
  const auto is_full = [&] { return before + 2 * size > known_done_ + capacity; };
  if (is_full() && (known_done_ = done_, is_full())) {
    wait_for(known_done_ + capacity / 32, false);
    known_done_ = done_;
    waits_promptly_ = true;
  }

  std::unique_ptr<Batch> opened;
  std::unique_lock lock(mutex_);
  Batch *batch = open_.load(std::memory_order_relaxed);
  if (!batch) opened.reset(batch = new Batch{*this});
  for (cl_mem memory : command.memories)
    if (const auto [kept, is_new] = batch->memories.try_emplace(memory); is_new)
      kept->second = Handle<cl_mem>::share(memory);
  const bool keeps_too_many = batch->memories.size() > most_kept_memories;
  const bool is_first = done_.load(std::memory_order_relaxed) == before;
  const std::uint64_t now = now_ns();
  if (is_first) left_at_.store(now, std::memory_order_relaxed);
  const bool is_urgent = !command.is_deferrable || !waits_promptly_.load(std::memory_order_relaxed) ||
                         now > left_at_.load(std::memory_order_relaxed) + prompt_ns;
  if (is_urgent) is_urgent_.store(true, std::memory_order_relaxed);
  if (opened) open_ = batch;
  written_.store(write(command, size), std::memory_order_release);
  lock.unlock();

  const bool is_new = opened != nullptr;
  if (is_new) {
    if (Batches *other = last_opened.exchange(this); other && other != this) other->close();
    void *block = batch;
    const cl_int status = clEnqueueNativeKernel(queue, start, static_cast<void *>(&block), sizeof block, 0, nullptr,
                                                nullptr, 0, nullptr, nullptr);
    if (status != CL_SUCCESS) {
      lock.lock();
      open_ = nullptr;
      written_ = before;
      lock.unlock();
      check(status, "clEnqueueNativeKernel", name);
    }
    static_cast<void>(opened.release()); // The command owns it.
  } else if (is_urgent) {
    driver_bell_.ring();
  }
  // The time that those calls take is not the host's own work.
  if (is_first && (is_new || is_urgent)) left_at_.store(now_ns(), std::memory_order_relaxed);
  if (keeps_too_many) close();
  return is_new;
}

Batches::Position Batches::write(const HostCommand &command, Position size) {
  Position at = written_.load(std::memory_order_relaxed);
  if (const Position rest = capacity - at % capacity; rest < size) {
    const Entry filler{nullptr, rest};
    std::memcpy(&ring_[at % capacity], &filler, sizeof filler);
    at += rest;
  }
  const Entry entry{command.run, size};
  std::memcpy(&ring_[at % capacity], &entry, sizeof entry);
  std::memcpy(&ring_[at % capacity + sizeof entry], command.block.data(), command.block.size());
  return at + size;
}

// Null stands for whichever batch is open.
void Batches::close_if(const Batch *batch) noexcept {
  std::unique_lock lock(mutex_);
  Batch *open = open_;
  if (!open || (batch && batch != open)) return;
  open->end = written_;
  if (open->has_started) limit_ = open->end;
  open_ = nullptr;
  lock.unlock();
  driver_bell_.ring();
}

void Batches::close_any() noexcept {
  if (Batches *batches = last_opened.load(std::memory_order_acquire)) batches->close();
}

// A later batch's launches are written after the limit has been set, so the limit must be read second.
Batches::Position Batches::runnable() const {
  const Position written = written_;
  return std::min(written, limit_.load());
}

// The caller has the turn.
void Batches::run_next() noexcept {
  const Position at = done_.load(std::memory_order_relaxed);
  Entry entry{};
  std::memcpy(&entry, &ring_[at % capacity], sizeof entry);
  if (entry.run) entry.run(&ring_[at % capacity + sizeof entry]);
  done_ = at + entry.size;
  if (at + entry.size < wake_at_) return;
  wake_at_ = never;
  waiters_bell_.ring();
}

void Batches::start(void *block) {
  void *address = nullptr;
  std::memcpy(static_cast<void *>(&address), block, sizeof address);
  const std::unique_ptr<Batch> batch(static_cast<Batch *>(address));
  batch->owner.hold(*batch);
}

// Whether the driver's thread should take the turn.
bool Batches::is_due() const {
  return !turn_is_taken_ && volunteers_ == 0 && done_ < runnable() &&
         (is_urgent_ || limit_ != never || wake_at_ != never || now_ns() > left_at_ + prompt_ns);
}

void Batches::hold(Batch &batch) {
  {
    const std::lock_guard lock(mutex_);
    batch.has_started = true;
    limit_ = batch.end;
  }
  // A driver with no threads runs the command inside a call of ours, so no more launches can come.
  if (batch.opener == std::this_thread::get_id()) close_if(&batch);
  const std::uint64_t deadline = now_ns() + longest_batch_ns;
  const auto close_if_old = [&] {
    if (limit_ == never && now_ns() > deadline) close_if(&batch);
  };
  const auto has_business = [&] { return done_ >= limit_ || is_due(); };
  for (std::uint64_t nap = shortest_nap_ns; done_ < limit_; close_if_old()) {
    if (is_due() && !turn_is_taken_.exchange(true)) {
      for (; volunteers_ == 0 && done_ < runnable(); close_if_old()) run_next();
      turn_is_taken_ = false;
      nap = shortest_nap_ns;
      // A host that waits needs this core, and is about to run the launches itself.
      if (volunteers_ == 0 && !waits_promptly_) spin_until(has_business, 0, turn_spin_ns);
      continue;
    }
    const Position seen = done_;
    const std::uint64_t asleep_at = now_ns();
    driver_bell_.sleep_unless(has_business, nap);
    if (now_ns() - asleep_at < nap) continue;
    if (written_ == seen) close_if(&batch);
    nap = std::min(2 * nap, longest_nap_ns);
  }
  const std::lock_guard lock(mutex_); // Whoever has closed the batch is then done with it.
}

bool Batches::finish() noexcept {
  if (!open_.load(std::memory_order_relaxed)) return false;
  std::unique_lock lock(mutex_);
  if (!open_) return false;
  const Position target = written_;
  lock.unlock();
  waits_promptly_.store(now_ns() < left_at_.load(std::memory_order_relaxed) + prompt_ns, std::memory_order_relaxed);
  return wait_for(target, true);
}

// With `may_give_up`, this returns false if the driver is slow to start the batch, since only it knows of a failure.
bool Batches::wait_for(Position target, bool may_give_up) noexcept {
  const auto can_run = [&] { return done_ < std::min(target, runnable()); };
  const auto take_turn = [&] { return can_run() && !turn_is_taken_ && !turn_is_taken_.exchange(true); };
  for (const bool may_run = stack_room() >= least_stack_room; done_ < target;) {
    bool has_turn = may_run && take_turn();
    if (may_run && !has_turn) {
      ++volunteers_;
      spin_until([&] { return done_ >= target || (has_turn = take_turn()); }, turn_spin_ns / 4, turn_spin_ns);
      --volunteers_;
    }
    if (has_turn) {
      is_urgent_.store(false, std::memory_order_relaxed);
      while (can_run()) run_next();
      if (done_ < written_) left_at_ = now_ns();
      turn_is_taken_ = false;
    } else if (done_ < target) {
      sleep_until(target, may_give_up && limit_ < target ? longest_nap_ns : 0);
      if (may_give_up && limit_ < target) return false;
    }
    // The driver's thread may have stood back for us.
    if (limit_ != never || wake_at_ != never || (is_urgent_ && done_ < written_)) driver_bell_.ring();
  }
  return true;
}

void Batches::sleep_until(Position target, std::uint64_t most_ns) noexcept {
  for (Position least = wake_at_; target < least && !wake_at_.compare_exchange_weak(least, target);) continue;
  driver_bell_.ring();
  waiters_bell_.sleep_unless([&] { return done_ >= target || wake_at_ > target; }, most_ns);
}

} // namespace oclkit::core
