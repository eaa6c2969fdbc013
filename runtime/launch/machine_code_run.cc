#include "launch/machine_code_run.hpp"

#include "devices/trace.hpp"
#include "launch/chunk_shape.hpp"
#include "modules/output.hpp"
#include "modules/processor.hpp"
#include "process/callers.hpp"
#include "process/settings.hpp"
#include "process/stack.hpp"
#include "process/thread_pool.hpp"

#include <algorithm>
#include <csetjmp>
#include <memory>

namespace oclkit::core {
namespace {

// About what sharing a launch among threads costs, in instructions.
constexpr std::uint64_t brief_cost = 100'000;
// In a launch that is shorter than this, moving work and its data to another core loses more than an even load gains.
constexpr std::uint64_t brief_ns = 60'000;
// Waking the driver's thread would add several per cent to a launch that is shorter than this.
constexpr std::uint64_t deferrable_ns = 400'000;

// The thread may be set to flush denormals or to trap, and a kernel may change the rounding mode.
class DefaultArithmetic {
#ifdef __x86_64__
public:
  DefaultArithmetic() {
    __builtin_ia32_ldmxcsr(0x1f80);
    set_x87_control(0x37f);
  }
  ~DefaultArithmetic() {
    __builtin_ia32_ldmxcsr(saved_);
    set_x87_control(saved_x87_);
  }

private:
  static std::uint16_t x87_control() {
    std::uint16_t word = 0;
    asm volatile("fnstcw %0" : "=m"(word));
    return word;
  }
  // An exception's flag would trap as soon as it is unmasked.
  static void set_x87_control(std::uint16_t word) {
    if (word != x87_control()) asm volatile("fnclex; fldcw %0" : : "m"(word));
  }

  unsigned saved_ = __builtin_ia32_stmxcsr();
  std::uint16_t saved_x87_ = x87_control();
#else
public:
  DefaultArithmetic() {
    asm volatile("mrs %0, fpcr" : "=r"(saved_));
    if (saved_ != 0) asm volatile("msr fpcr, xzr");
  }
  ~DefaultArithmetic() { asm volatile("msr fpcr, %0" : : "r"(saved_)); }

private:
  std::uint64_t saved_ = 0;
#endif
};

// Cuts a space into about `wanted` boxes of whole rows or planes, or rows into multiples of 64, which suit
// vector code; or of less, where each of `least_chunks` threads would not get that many.
struct Chunks {
  std::array<std::uint64_t, 3> size{1, 1, 1}, across{};
  std::uint64_t count = 1;

  Chunks(const IndexSpace &space, std::uint64_t wanted, std::uint64_t least_indices, std::uint64_t least_chunks = 1) {
    std::uint64_t granule = 64;
    while (granule > 1 && space.count() / granule < least_chunks) granule /= 2;
    std::uint64_t indices = std::max(divide_up(space.count(), wanted), least_indices);
    for (unsigned d = 0; d < 3; ++d) {
      const std::uint64_t pieces = divide_up(space.extent(d), std::max<std::uint64_t>(indices, 1));
      size[d] = pieces == 1 ? space.extent(d) : round_up(divide_up(space.extent(d), pieces), d == 0 ? granule : 1);
      across[d] = divide_up(space.extent(d), size[d]);
      count *= across[d];
      indices /= space.extent(d);
    }
  }

  Chunks(const IndexSpace &space, const std::array<std::uint64_t, 3> &box) : size(box) {
    for (unsigned d = 0; d < 3; ++d) count *= across[d] = divide_up(space.extent(d), size[d]);
  }

  void place(const IndexSpace &space, std::uint64_t number, oclkit_native_chunk &chunk) const {
    for (unsigned d = 0; d < 3; number /= across[d++]) {
      const std::uint64_t start = number % across[d] * size[d];
      chunk.begin[d] = space.begin[d] + static_cast<std::int64_t>(start);
      chunk.end[d] = chunk.begin[d] + static_cast<std::int64_t>(std::min(size[d], space.extent(d) - start));
    }
  }
};

// Each worker starts on a stretch of chunks of its own, which is still in its cache from the last launch.
struct alignas(64) Stretch {
  std::atomic<std::uint64_t> next{0};
  std::uint64_t end = 0;
};

struct alignas(64) Line {
  char bytes[64];
};

// Memory that the next launch uses again. It is not thread_local, since a thread may launch while those are destroyed.
class Scratch {
public:
  struct Memory {
    std::vector<Line> partials;
    std::unique_ptr<Stretch[]> stretches{new Stretch[machine_code_threads().size()]};
  };

  Scratch() : memory_(spare_.exchange(nullptr)) {
    if (!memory_) memory_ = new Memory;
  }
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch() { delete spare_.exchange(memory_); }
  Memory *operator->() const { return memory_; }

private:
  static inline std::atomic<Memory *> spare_{nullptr};
  Memory *memory_;
};

// Every worker reads it, so it shares no line with the rest of a stack.
struct alignas(64) Job {
  const IndexSpace &space;
  const Chunks chunks;
  void (*const run)(const oclkit_native_chunk *);
  void *const *const arguments;
  char *const partials;
  const std::uint64_t partial_size;
  Stretch *const stretches; ///< null if no worker takes another's chunks
  const unsigned workers;
  std::atomic<std::uint32_t> fault{0};
  int status = 0;
  std::string message{};
  bool disjoint = false;

  struct Thread : oclkit_native_thread {
    Job *job;
    std::jmp_buf escape;
  };

  static void fail(oclkit_native_thread *base, std::uint32_t fault, std::int32_t status, const char *message) {
    auto *thread = static_cast<Thread *>(base);
    if (std::uint32_t none = 0; thread->job->fault.compare_exchange_strong(none, fault)) {
      thread->job->status = status;
      thread->job->message = message ? message : "";
    }
    _longjmp(thread->escape, 1);
  }

  [[gnu::noinline]] void take_chunks(unsigned worker, Thread &thread) {
    oclkit_native_chunk chunk{{}, {}, arguments, nullptr, &thread, disjoint};
    const auto run_chunk = [&](std::uint64_t number) {
      chunks.place(space, number, chunk);
      chunk.partial = partials + number * partial_size;
      run(&chunk);
    };
    const auto goes_on = [&] { return fault.load(std::memory_order_relaxed) == 0; };
    if (!stretches) {
      for (std::uint64_t number = first_chunk(worker), end = first_chunk(worker + 1); number < end && goes_on();
           ++number)
        run_chunk(number);
      return;
    }
    for (unsigned i = 0; i < workers; ++i) {
      Stretch &stretch = stretches[(worker + i) % workers];
      while (stretch.next.load(std::memory_order_relaxed) < stretch.end && goes_on())
        if (const std::uint64_t number = stretch.next.fetch_add(1, std::memory_order_relaxed); number < stretch.end)
          run_chunk(number);
    }
  }

  std::uint64_t first_chunk(unsigned worker) const { return chunks.count * worker / workers; }

  /// Calls machine code, which a fault leaves.
  template <class Call> void guard(Call call) {
    [[maybe_unused]] const DefaultArithmetic arithmetic;
    const InCommand in_command;
    Thread thread;
    thread.fail = fail;
    thread.stack_limit = stack_limit();
    thread.job = this;
    if (_setjmp(thread.escape) == 0) call(thread);
  }

  static void work(void *job, unsigned worker) {
    static_cast<Job *>(job)->guard([worker](Thread &thread) { thread.job->take_chunks(worker, thread); });
  }
};

auto best_level(const oclkit_native_kernel &code, unsigned limit = OCLKIT_AVX512) {
  static const unsigned highest = processor_level();
  unsigned level = std::min(highest, limit);
  while (level > 0 && !code.run[level]) --level;
  return code.run[level];
}

void throw_fault(const Job &job, const format::Kernel &kernel, const char *stack_option) {
  if (job.fault != 0) throw make_fault(kernel.name, job.fault, job.status, job.message, stack_option);
}

bool is_cheap(const IndexSpace &space, std::uint64_t cost) { return cost != 0 && space.count() <= brief_cost / cost; }

// An estimate of `brief_ns` that needs no clock. A core runs about so many instructions in that time, in all its lanes.
bool looks_brief(const IndexSpace &space, std::uint64_t cost, unsigned threads) {
  return cost != 0 && space.count() / threads <= 2'000'000 / cost;
}

// Such a launch waits for main memory, which a Skylake reads about 8% faster in 32-byte pieces than in 64-byte ones.
bool only_streams(const IndexSpace &space, const format::Kernel &kernel, std::uint64_t cost) {
  return cost != 0 && cost <= 16 && kernel.partial_size == 0 && space.count() >= std::uint64_t{1} << 22;
}

// Each chunk then ends by combining the results of a vector's lanes one at a time, so chunks should be longer.
bool has_custom_reduction(const format::Kernel &kernel) {
  return std::any_of(kernel.parameters.begin(), kernel.parameters.end(),
                     [](const format::Parameter &parameter) { return parameter.role == format::Role::custom; });
}

Chunks cut(const IndexSpace &space, const format::Kernel &kernel, std::uint64_t cost, unsigned threads) {
  constexpr std::uint64_t most_partial_bytes = 4 << 20;
  if (is_cheap(space, cost)) return {space, 1, 1};
  const std::uint64_t least_indices = cost == 0 ? 1 : brief_cost / 4 / cost;
  // With reductions the cuts decide the rounding, so they must not depend on the number of threads.
  if (kernel.partial_size != 0)
    return {space,
            std::clamp<std::uint64_t>(std::min(most_partial_bytes / kernel.partial_size,
                                               std::min(space.count(), most_partial_bytes) * 64 / kernel.partial_size),
                                      1, 512),
            least_indices * (cost != 0 && has_custom_reduction(kernel) ? 8 : 1), 16};
  // Threads stand idle for half of the last chunk, so a very large space gets more.
  const std::uint64_t each = cost == 0 ? 64 : std::clamp<std::uint64_t>(space.count() / threads >> 15, 16, 64);
  return {space, threads == 1 ? 1 : each * threads, least_indices, threads};
}

// One chunk for each thread, or a few where the space does not divide so.
Chunks cut_evenly(const IndexSpace &space, std::uint64_t cost, unsigned threads) {
  const std::uint64_t least_indices = cost == 0 ? 1 : brief_cost / 4 / cost;
  // Chunks are rounded down to whole rows, so ask for as many more indices.
  const std::uint64_t share = divide_up(space.count(), threads), row = space.extent(0);
  const Chunks whole(space, threads, std::max(least_indices, share > row ? round_up(share, row) : 1), threads);
  if (whole.count <= threads) return whole;
  return {space, std::uint64_t{4} * threads, least_indices, threads};
}

} // namespace

MachineCodeRun::MachineCodeRun(const format::Kernel &kernel, const format::Variant &variant,
                               const oclkit_native_kernel &code)
    : kernel_(kernel), variant_(variant), finish_(code.finish),
      // We do not know how much stack a driver's thread has, so it only helps with kernels that need little.
      needs_big_stack_(variant.reports || (kernel.index_count() == 0 && variant.cost == 0) ||
                       variant.private_size > (256 << 10)) {
  run_chunk_ = best_level(code);
  stream_chunk_ = best_level(code, OCLKIT_AVX2);
  if (!run_chunk_) throw Error(kernel.name + ": its machine code needs a newer processor", CL_INVALID_BINARY);
}

void MachineCodeRun::prepare(const IndexSpace &space) const {
  ThreadPool &pool = machine_code_threads();
  if (space.count() > 1 && !is_cheap(space, variant_.cost) && pool.size() > 1)
    pool.reserve(pool.size());
  else if (needs_big_stack_)
    pool.reserve(1);
}

bool MachineCodeRun::is_deferrable(const IndexSpace &space) const {
  return space.count() <= deferrable_count_.load(std::memory_order_relaxed);
}

// The counts change only when they have been wrong, so their line stays in the launching thread's cache.
void MachineCodeRun::note_time(const IndexSpace &space, std::uint64_t ns) {
  const auto correct = [count = space.count()](std::atomic<std::uint64_t> &most, bool is_within) {
    if (is_within != (count <= most.load(std::memory_order_relaxed)))
      most.store(is_within ? count : count / 2, std::memory_order_relaxed);
  };
  correct(brief_count_, ns < brief_ns);
  correct(deferrable_count_, ns < deferrable_ns);
}

void MachineCodeRun::run(const IndexSpace &space, void *const *arguments, bool disjoint) {
  ThreadPool &pool = machine_code_threads();
  const bool was_brief = space.count() <= brief_count_.load(std::memory_order_relaxed);
  const bool is_shared = !is_cheap(space, variant_.cost) && kernel_.partial_size == 0;
  const auto box = is_shared ? chunk_of_tiles(space, variant_, pool.size()) : std::nullopt;
  const bool is_even = variant_.chunks_agree ? was_brief : looks_brief(space, variant_.cost, pool.size());
  const Chunks chunks = box                    ? Chunks(space, *box)
                        : is_even && is_shared ? cut_evenly(space, variant_.cost, pool.size())
                                               : cut(space, kernel_, variant_.cost, pool.size());
  const auto workers = static_cast<unsigned>(std::min<std::uint64_t>(chunks.count, pool.size()));
  const Scratch scratch;
  std::vector<Line> &partials = scratch->partials;
  partials.resize(
      std::max<std::uint64_t>(partials.size(), divide_up(chunks.count * kernel_.partial_size, sizeof(Line))));
  Job job{space,
          chunks,
          stream_chunk_ && !box && only_streams(space, kernel_, variant_.cost) ? stream_chunk_ : run_chunk_,
          arguments,
          reinterpret_cast<char *>(partials.data()),
          kernel_.partial_size,
          was_brief || workers == 1 ? nullptr : scratch->stretches.get(),
          workers};
  job.disjoint = disjoint;
  for (unsigned worker = 0; job.stretches && worker < workers; ++worker) {
    job.stretches[worker].next.store(job.first_chunk(worker), std::memory_order_relaxed);
    job.stretches[worker].end = job.first_chunk(worker + 1);
  }

  const std::uint64_t start = now_ns();
  pool.run(Job::work, &job, workers, !needs_big_stack_);
  note_time(space, now_ns() - start);
  if (kernel_.partial_size != 0 && job.fault == 0)
    job.guard([&](Job::Thread &thread) { finish_(arguments, job.partials, chunks.count, &thread); });
  throw_fault(job, kernel_, "OCLKIT_STACK_SIZE (MiB) for machine code, or oclcc --stack-size for other images");
}

void run_on_this_thread(const format::Kernel &kernel, const oclkit_native_kernel &code, void *const *arguments) {
  static const IndexSpace once;
  static const Chunks whole(once, 1, 1);
  Job job{once, whole, best_level(code), arguments, nullptr, 0, nullptr, 1};
  Job::work(&job, 0);
  throw_fault(job, kernel, "`ulimit -s` for the driver's threads, or oclcc --stack-size with OCLKIT_IMAGE=portable");
}

} // namespace oclkit::core
