// Scenarios about faults, exit and queues, each in a process of its own. test_lives.py runs them and judges the output.
#include "devices/choose.hpp"
#include "launch/enqueue.hpp"
#include "launch/program.hpp"
#include "lives.hpp"
#include "memory/context.hpp"
#include "memory/transfer.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <thread>
#include <unistd.h>

namespace {

using namespace oclkit;
using Ints = std::vector<int>;

std::string word; ///< the scenario's variant

void say(const std::string &text) {
  std::puts(text.c_str());
  std::fflush(stdout);
}

template <class Wait> int faults_of(Wait wait) {
  int count = 0;
  for (int attempt = 0; attempt < 3; ++attempt) try {
      wait();
    } catch (const Fault &) {
      ++count;
    }
  return count;
}

void fail(const Device &device) { lives::halve(device, 1, Buffer<int>(device, {7})); }

// A user event that holds the queue back. OclKit does not see one that is `hidden`.
class Gate {
public:
  Gate(const Device &device, bool hidden) : event_(clCreateUserEvent(device.raw_context(), nullptr)) {
    if (hidden)
      clEnqueueMarkerWithWaitList(device.raw_queue(), 1, &event_, nullptr);
    else
      device.after(Event::adopt(event_));
  }
  void open() const {
    clSetUserEventStatus(event_, CL_COMPLETE);
    clReleaseEvent(event_);
  }

private:
  cl_event event_;
};

void told() {
  const Device device;
  Buffer<int> x(device, 1);
  const std::map<std::string, std::function<void()>> waits{
      {"event", [&] { device.mark().wait(); }},
      {"finish", [&] { device.finish(); }},
      {"get", [&] { lives::get_setting(device); }},
      {"map", [&] { x.map(); }},
      {"read", [&] { x.read(); }},
      {"sum", [&, sum = 0]() mutable { lives::total(device, 1, x, sum); }}};
  const auto finish = [&] { return faults_of(waits.at("finish")); };
  std::promise<void> go;
  auto older = std::async(std::launch::async, [&] { return go.get_future().wait(), finish(); });

  const Event before = device.mark();
  fail(device);
  for (const auto &[name, wait] : waits)
    say(name + " " + std::to_string(std::async(std::launch::async, faults_of<std::function<void()>>, wait).get()));
  say("before " + std::to_string(faults_of([&] { before.wait(); })));
  say("launcher " + std::to_string(finish()));
  go.set_value();
  say("older " + std::to_string(older.get()));
  say("newer " + std::to_string(std::async(std::launch::async, finish).get()));
  say("other device " + std::to_string(faults_of([] { Device().finish(); })));

  // The wait for an event gets past later work that is held back, and that work's fault comes in its turn.
  fail(device);
  const Event failed = device.mark();
  const Gate gate(device, false);
  fail(device);
  say("before a gate " + std::to_string(faults_of([&] { failed.wait(); })));
  gate.open();
  say("behind it " + std::to_string(finish()));

  // However the threads interleave, none reads what its own failed launch has left.
  std::vector<std::future<int>> misses;
  for (int thread = 0; thread < 4; ++thread)
    misses.push_back(std::async(std::launch::async, [&] {
      int missed = 0;
      for (int round = 0; round < 50; ++round) {
        Buffer<int> odd(device, {7});
        lives::halve(device, 1, odd);
        missed += faults_of([&] { odd.read(); }) == 0;
      }
      return missed;
    }));
  for (auto &missed : misses) say("missed " + std::to_string(missed.get()));
}

// It is made before any device, so it is destroyed after the driver's own static objects.
struct Early {
  std::optional<Device> device;
  std::function<void()> last_words;
  std::ofstream file;
  ~Early() {
    if (last_words) last_words();
  }
} early;

void unheard() {
  early.file.open("stream.txt");
  early.file << "stream";
  std::fputs("file", std::fopen("file.txt", "w"));
  std::atexit([] { std::puts("handler"); });
  if (word == "closed") return fail(Device());
  const Device &device = early.device.emplace();
  if (word == "thread")
    std::thread(fail, device).join();
  else
    fail(device);
  if (word == "heard") early.last_words = [] { faults_of([] { early.device->finish(); }); };
  if (word == "status") std::exit(7);
}

// As a program does that has got its queue and kernel from a compatibility layer.
void direct() {
  const core::Queue queue(core::choose_device());
  const core::Program program(queue.context()->get(), queue.device().id, {{core::Input::file(word)}, "", {}});
  const std::size_t one = 1;
  clEnqueueNDRangeKernel(queue.get(), program.kernel("k").get(), 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
  clFinish(queue.get());
}

// As OCLAlgo's threads do: each has kernels of its own, of one program.
void shared_program() {
  const core::Queue queue(core::choose_device());
  const core::Program program(queue.context()->get(), queue.device().id, {{core::Input::file(word)}, "", {}});
  std::vector<std::future<int>> results(4);
  std::atomic<std::size_t> ready{0};
  for (std::future<int> &result : results)
    result = std::async(std::launch::async, [&] {
      int value = 0;
      const auto kernel = program.kernel("k");
      const auto buffer = core::create_buffer(queue.context()->get(), CL_MEM_READ_WRITE, sizeof value);
      cl_mem memory = buffer.get();
      core::set_argument(kernel.get(), 0, sizeof(cl_mem), &memory);
      for (++ready; ready < results.size();) usleep(10);
      core::enqueue_kernel(queue.get(), kernel.get(), {});
      core::read_buffer(queue.get(), memory, true, 0, sizeof value, &value);
      return value;
    });
  int sum = 0;
  for (std::future<int> &result : results) sum += result.get();
  say(std::to_string(sum));
}

void statics() {
  const auto use = [](const Device &device, Buffer<int> x) {
    if (word == "launch") lives::increment(device, 4, x);
    if (word == "new") lives::halve(device, 4, x);
    say(std::to_string(x.read()[3]));
  };
  const Device &device = early.device.emplace();
  const Buffer<int> x(device, 4, 3);
  static Early late;
  std::fputs("file", std::fopen("file.txt", "w"));
  late.last_words = early.last_words = [=] { use(device, x); };
  Buffer<int> same = x;
  lives::increment(device, 4, same);
}

void threads() {
  const auto launch = [] {
    const Device &device = early.device.emplace();
    lives::greet(device);
  };
  if (word == "opener") return std::thread(launch).join();
  if (word == "exiter") return launch(), std::thread(std::exit, 0).join();
  if (word == "callback") {
    launch();
    early.device->finish();
    const Gate gate(*early.device, true);
    const Event event = early.device->mark();
    clSetEventCallback(event.raw(), CL_COMPLETE, [](cl_event, cl_int, void *) { std::exit(0); }, nullptr);
    Buffer<int>(*early.device, 4).fill(1);
    gate.open();
    for (;;) pause();
  }
  static std::atomic<int> launches{0};
  launch();
  for (int thread = 0; thread < 3; ++thread)
    std::thread([device = *early.device] {
      for (;; ++launches) {
        Buffer<int> x(device, 100);
        lives::increment(device, 100, x);
        if (launches % 8 == 0) x.read();
      }
    }).detach();
  while (launches < 100) usleep(100);
}

// The gate stands for a long kernel, and opens only if the variant is "opens".
void in_flight() {
  const Device &device = early.device.emplace();
  lives::greet(device);
  device.finish();
  std::fflush(stdout);
  const Gate gate(device, word != "forgotten");
  lives::greet(device);
  std::fputs("file", std::fopen("file.txt", "w"));
  if (word == "handler exits") {
    std::signal(SIGTERM, [](int) { std::exit(4); });
    std::raise(SIGTERM);
  }
  static void (*const handler)(int) = [](int) { static_cast<void>(!write(1, "signal\n", 7)); };
  std::signal(SIGTERM, handler);
  if (word == "forgotten") return;
  std::thread([gate, opens = word == "opens"] {
    // Exit has begun to wait once it has taken the signal over.
    for (struct sigaction now{}; sigaction(SIGTERM, nullptr, &now), now.sa_handler == handler;) usleep(1000);
    opens ? gate.open() : static_cast<void>(kill(getpid(), SIGTERM));
  }).detach();
}

// Each kind of command is given far faster than it runs. The first must have run by the time that the last is given.
void growth() {
  const Device device;
  if (word == "raw") device.raw_queue();
  Buffer<unsigned> state(device, 1);
  Buffer<int> a(device, 4), b(device, 4), large(device, 1 << 18);
  const Ints values(large.size());
  const std::map<std::string, std::pair<int, std::function<void()>>> commands{
      {"launch", {3000, [&] { lives::increment(device, 4, a); }}},
      {"fill", {3000, [&] { a.fill(1); }}},
      {"set", {3000, [&] { lives::set_setting(device, 1); }}},
      {"copy", {3000, [&] { a.copy_from(b); }}},
      {"mark", {3000, [&] { device.mark(); }}},
      {"write", {40, [&] { large.write_async(values); }}},
      {"temporary", {40, [&] { lives::increment(device, 4, Buffer<int>(device, values)); }}}};
  for (const auto &[name, command] : commands) {
    command.second();
    device.finish();
    Event first;
    lives::churn(device.record(first), device.type() == "cpu" ? 100'000'000 : 20'000'000, state);
    for (int i = 0; i < command.first; ++i) command.second();
    if (!first.done()) say(name + " ran ahead");
  }
}

void held() {
  const Device device;
  Buffer<int> x(device, 1);
  lives::increment(device, 1, x);
  const Gate gate(device, word == "hidden");
  const int count = device.platform_name().find("NVIDIA") == std::string::npos ? 2500 : 100; // Its driver would block.
  for (int i = 0; i < count; ++i) lives::increment(device, 1, x);
  gate.open();
  say(x.read()[0] == count + 1 ? "right" : "wrong");
}

void starts() {
  const Device device;
  Buffer<int> x(device, 4);
  Event event;
  const auto started = [&] {
    // Event::done would flush the queue. A command that never starts ends in the test's timeout.
    while (OCLKIT_QUERY(cl_int, clGetEventInfo, event.raw(), CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_COMPLETE)
      usleep(1000);
  };
  lives::increment(device.record(event), 4, x), started();
  event = x.write_async(Ints(4)), started();
  x.fill(1), device.record(event), started();
}

void commands() {
  const Device device;
  Buffer<int> a(device, 4), b(device, 4);
  for (int i = 0; i < std::stoi(word); ++i) {
    lives::increment(device, 4, a);
    a.fill(1), b.copy_from(a), lives::set_setting(device, 1);
  }
}

void death() {
  const Device device;
  Buffer<int> x(device, 4);
  Buffer<unsigned> state(device, 1);
  lives::churn(device, 1, state);
  lives::increment(device, 4, x);
  device.mark().wait();
  lives::increment(device, 4, x);
  lives::total(device, 4, x, Buffer<int>(device, 1));
  lives::increment(device, 4, x);
  if (word == "wait") device.mark().wait();
  if (word == "read") x.read();
  if (word == "allocate") Buffer<int>(device, 1000);
}

// The container records whether the read had ended when it was destroyed.
void unwinding() {
  struct Watched : Ints {
    Event read;
    Watched() : Ints(4) {}
    ~Watched() { say(read.done() ? "ended" : "freed in use"); }
  };
  const Device device;
  Buffer<unsigned> state(device, 1);
  const Buffer<int> x(device, 4, 5);
  const auto attempt = [&](auto start) {
    try {
      std::vector<Event> stored;
      Watched values;
      lives::churn(device, 20'000'000, state);
      const Event reading = start(values, stored);
      values.read = stored.empty() ? reading : stored[0];
      throw 0;
    } catch (int) { // NOLINT(bugprone-empty-catch)
    }
  };
  attempt([&](Ints &values, auto &) { return x.read_async(values); });
  attempt([&](Ints &values, auto &stored) { return stored.push_back(x.read_async(values)), Event(); });

  const Gate gate(device, true);
  auto shared = std::make_shared<Ints>(4);
  const std::weak_ptr<Ints> kept = shared;
  std::vector<Event> stored{x.read_async(shared)};
  Ints grown;
  const Event reading = x.read_async(grown);
  shared.reset();
  say(!kept.expired() && !reading.done() ? "pending" : "lost");
  gate.open();
  device.finish();
  say(kept.expired() && grown == Ints(4, 5) ? "released" : "kept");
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, void (*)()> scenarios{{"told", told},
                                                    {"direct", direct},
                                                    {"unheard", unheard},
                                                    {"statics", statics},
                                                    {"threads", threads},
                                                    {"in-flight", in_flight},
                                                    {"growth", growth},
                                                    {"held", held},
                                                    {"starts", starts},
                                                    {"commands", commands},
                                                    {"death", death},
                                                    {"unwinding", unwinding},
                                                    {"shared-program", shared_program}};
  word = argc > 2 ? argv[2] : "";
  try {
    scenarios.at(argv[1])();
  } catch (const Error &error) {
    std::fprintf(stderr, "caught: %s\n", error.what());
    return 3;
  }
}
