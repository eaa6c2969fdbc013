#include "devices/trace.hpp"

#include "process/json_text.hpp"
#include "process/settings.hpp"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <deque>
#include <map>
#include <mutex>
#include <unistd.h>
#include <vector>

namespace oclkit::core {
namespace {

struct Entry {
  const char *category;
  std::string name;
  std::uint64_t bytes;
  std::uint64_t start;
  std::uint64_t end;
  Handle<cl_event> event; // null for time on the host
};

// Rank 3 writes "run.json" as "run.3.json".
std::string trace_path() {
  std::string path = variable("OCLKIT_TRACE");
  const auto rank = job_rank() ? job_rank() : local_rank();
  if (!rank) return path;
  const std::size_t dot = path.find_last_of("./");
  return path.insert(dot != std::string::npos && path[dot] == '.' ? dot : path.size(), "." + std::to_string(*rank));
}

// Microseconds, without printf's %f, whose decimal point follows the locale.
std::string thousandths(std::uint64_t value) {
  return std::to_string(value / 1000) + "." + std::to_string(1000 + value % 1000).substr(1);
}

// Streams Chrome's trace format, so that memory stays flat however long the run is.
class Trace {
public:
  Trace() : path_(trace_path()), file_(std::fopen(path_.c_str(), "we")) {
    if (!file_) {
      warn("OCLKIT_TRACE: cannot write '" + path_ + "': " + std::strerror(errno));
      return;
    }
    // Unbuffered, or a forked child would write our pending bytes again when it exits.
    std::setvbuf(file_, nullptr, _IONBF, 0);
    const auto rank = job_rank();
    text_ = "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n" +
            label("process_name", 0, rank ? "rank " + std::to_string(*rank) : program_invocation_short_name);
    at_exit(ExitStep::write_trace, [] { immortal<Trace>().close(); });
  }

  void add(Entry entry) {
    constexpr std::size_t backlog = 256;
    const std::lock_guard lock(mutex_);
    if (!file_) return;
    if (!entry.event) return write(entry);
    pending_.push_back(std::move(entry));
    for (; pending_.size() > backlog && has_ended(pending_.front()); pending_.pop_front()) write(pending_.front());
  }

private:
  struct Total {
    std::uint64_t count = 0, time = 0, bytes = 0;
  };

  static bool has_ended(const Entry &entry) {
    cl_int status = CL_COMPLETE;
    clGetEventInfo(entry.event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status <= CL_COMPLETE;
  }

  std::string place(std::uint64_t track) const {
    return "\"pid\":" + std::to_string(process_) + ",\"tid\":" + std::to_string(track);
  }

  std::string label(const char *kind, std::uint64_t track, const std::string &name) const {
    return "{\"ph\":\"M\",\"name\":" + json_text(kind) + "," + place(track) + ",\"args\":{\"name\":" + json_text(name) +
           "}}";
  }

  std::uint64_t track_of(cl_command_queue queue) {
    const auto [found, is_new] = tracks_.try_emplace({queue, queue ? 0 : gettid()}, tracks_.size() + 1);
    const std::string name = (queue ? "queue " : "host thread ") + std::to_string(found->second);
    if (is_new) text_ += ",\n" + label("thread_name", found->second, name);
    return found->second;
  }

  // The device's clock has its own origin, so times count from when the command was queued. Without profiling the
  // entry keeps the time that the host took to enqueue it.
  void use_device_times(Entry &entry, cl_command_queue queue) {
    const auto ask = [&](cl_profiling_info point, cl_ulong &time) {
      return clGetEventProfilingInfo(entry.event.get(), point, sizeof time, &time, nullptr) == CL_SUCCESS;
    };
    cl_ulong queued = 0, start = 0, end = 0;
    if (!ask(CL_PROFILING_COMMAND_QUEUED, queued) || !ask(CL_PROFILING_COMMAND_START, start) ||
        !ask(CL_PROFILING_COMMAND_END, end) || start < queued || end < start)
      return;
    const std::uint64_t shift = shifts_.try_emplace(queue, entry.start - queued).first->second;
    entry.start = start + shift;
    entry.end = end + shift;
  }

  void write(Entry &entry) {
    cl_command_queue queue = nullptr;
    if (entry.event) {
      clGetEventInfo(entry.event.get(), CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, nullptr);
      use_device_times(entry, queue);
    }
    const std::uint64_t track = track_of(queue);
    text_ += ",\n{\"ph\":\"X\",\"cat\":" + json_text(entry.category) + ",\"name\":" + json_text(entry.name) + "," +
             place(track) + ",\"ts\":" + thousandths(entry.start) + ",\"dur\":" + thousandths(entry.end - entry.start) +
             (entry.bytes ? ",\"args\":{\"bytes\":" + std::to_string(entry.bytes) + "}}" : "}");
    Total &total = totals_[entry.category + (" " + entry.name)];
    total = {total.count + 1, total.time + entry.end - entry.start, total.bytes + entry.bytes};
    if (text_.size() > 1 << 16) flush();
  }

  void flush() {
    std::fwrite(text_.data(), 1, text_.size(), file_);
    text_.clear();
  }

  void close() {
    const std::lock_guard lock(mutex_);
    if (!file_) return;
    for (; !pending_.empty(); pending_.pop_front()) write(pending_.front());
    text_ += "\n]}\n";
    flush();
    const bool failed = std::ferror(file_) != 0;
    if (std::fclose(std::exchange(file_, nullptr)) != 0 || failed)
      return warn("OCLKIT_TRACE: cannot write '" + path_ + "': " + std::strerror(errno));
    summarise();
  }

  void summarise() const {
    constexpr std::size_t most_lines = 12;
    std::multimap<std::uint64_t, const std::string *, std::greater<>> by_time;
    for (const auto &[name, total] : totals_) by_time.emplace(total.time, &name);
    std::string text = "oclkit: trace written to " + path_ + "\n          ms    count          bytes\n";
    std::size_t lines = 0;
    for (const auto &[time, name] : by_time) {
      if (++lines > most_lines) break;
      const Total &total = totals_.at(*name);
      char numbers[80];
      std::snprintf(numbers, sizeof numbers, "%12s %8" PRIu64 " %14s  ", thousandths(time / 1000).c_str(), total.count,
                    total.bytes ? std::to_string(total.bytes).c_str() : "");
      text += numbers + *name + "\n";
    }
    std::fputs(text.c_str(), stderr);
  }

  std::mutex mutex_;
  std::string path_;
  std::FILE *file_;
  pid_t process_ = getpid();
  std::string text_;
  std::deque<Entry> pending_;
  std::map<std::pair<cl_command_queue, pid_t>, std::uint64_t> tracks_;
  std::map<cl_command_queue, std::uint64_t> shifts_;
  std::map<std::string, Total> totals_;
};

} // namespace

[[gnu::hot]] bool tracing() {
  static const bool on = !variable("OCLKIT_TRACE").empty() && (immortal<Trace>(), true);
  return on;
}

TraceSpan::TraceSpan(const char *category, std::string_view name, std::uint64_t bytes)
    : category_(category), bytes_(bytes) {
  if (!tracing()) return;
  name_ = name;
  start_ = now_ns();
}

TraceSpan::~TraceSpan() {
  if (start_ != 0 && driver_usable()) immortal<Trace>().add({category_, name_, bytes_, start_, now_ns(), {}});
}

void TracedCommand::record(const char *category, std::string_view name, std::uint64_t bytes) const {
  immortal<Trace>().add({category, std::string(name), bytes, start_, now_ns(), Handle<cl_event>::share(*event_)});
}

} // namespace oclkit::core
