// A device with one in-order queue. Failures are cl::Error, whose text names the cause.
#ifndef OCLALGO_QUEUE_H
#define OCLALGO_QUEUE_H

#include "future.h"
#include "grid.h"
#include "kernel_arg.h"
#include "shared_array.h"
#include "task.h"

#include <string>
#include <vector>

namespace oclalgo {

enum class BufferType { ReadOnly, WriteOnly, ReadWrite };
enum class BlockingType { Block, Unblock };

template <class T> class DMatrix;

/// Sizes are elements. Offsets are bytes into the device's buffer.
class Queue {
  template <class T, class U> using IfOther = typename std::enable_if<!std::is_same<T, U>::value>::type;

public:
  /// The first device whose platform's name and own name contain these texts, in any letter case.
  Queue(const std::string &platform_part, const std::string &device_part)
      : session_(oclkit::with_cl_errors([&] { return detail::open_session(platform_part, device_part); })) {}
  Queue(int platform_id, int device_id)
      : session_(oclkit::with_cl_errors([&] { return detail::open_session(platform_id, device_id); })) {}
  Queue(const Queue &) = delete;
  Queue &operator=(const Queue &) = delete;

  /// A file is built once for each text of options.
  template <class... Args>
  Task CreateTask(const std::string &file, const std::string &kernel, const std::string &options,
                  const Args &...args) const {
    Task task{cl::Kernel()};
    task.kernel_ = oclkit::with_cl_errors([&] { return session_->kernel(file, kernel, options, task.check_); });
    task.bind_all(args...);
    return task;
  }

  template <class T> cl::Buffer CreateBuffer(std::size_t size, cl_mem_flags flags) const {
    return cl::Buffer(
        oclkit::with_cl_errors([&] { return detail::create_buffer(session_->context, flags, size, sizeof(T)); }));
  }
  template <class T> cl::Buffer CreateBuffer(std::size_t size, BufferType type) const {
    return CreateBuffer<T>(size, access_of(type));
  }
  /// The array is the host pointer. A buffer that uses it keeps it alive.
  template <class T> cl::Buffer CreateBuffer(const shared_array<T> &array, cl_mem_flags flags) const {
    return cl::Buffer(oclkit::with_cl_errors([&] {
      return detail::create_buffer(session_->context, flags, array.size(), sizeof(T), array.get_raw(), array.get());
    }));
  }
  /// Backed by the array, unless it is WriteOnly.
  template <class T> cl::Buffer CreateBuffer(const shared_array<T> &array, BufferType type) const {
    return detail::buffer_for(session_->context, array, access_of(type));
  }
  template <class T> cl::LocalSpaceArg CreateLocalBuffer(std::size_t size) const { return cl::Local(size * sizeof(T)); }

  template <class T> BufferArg CreateKernelArg(const shared_array<T> &array, ArgType type) const {
    return BufferArg(detail::buffer_for(session_->context, array, detail::access_of(type)), type);
  }
  template <class T> BufferArg CreateKernelArg(std::size_t size, ArgType type) const {
    return BufferArg(CreateBuffer<T>(size, detail::access_of(type)), type);
  }

  /// An array of another type would become a bool, and so a size of 1.
  template <class T, class U, class How, class = IfOther<T, U>>
  void CreateBuffer(const shared_array<U> &, How) const = delete;
  template <class T, class U, class = IfOther<T, U>>
  void CreateKernelArg(const shared_array<U> &, ArgType) const = delete;
  /// `true` would be an offset of 1. Write BlockingType::Block.
  template <class To, class From, class Flag, class... Rest>
  typename std::enable_if<std::is_same<Flag, bool>::value>::type memcpy(const To &, const From &, Flag,
                                                                        Rest...) const = delete;

  /// These two block. All four move the whole array.
  template <class T>
  cl::Buffer memcpy(const cl::Buffer &to, const shared_array<T> &from, std::size_t offset = 0,
                    const std::vector<cl::Event> *events = nullptr) const {
    write(to, from, true, offset, order_of(events, nullptr));
    return to;
  }
  template <class T>
  shared_array<T> memcpy(const shared_array<T> &to, const cl::Buffer &from, std::size_t offset = 0,
                         const std::vector<cl::Event> *events = nullptr) const {
    read(to, from, true, offset, order_of(events, nullptr));
    return to;
  }
  template <class T>
  future<cl::Buffer> memcpy(cl::Buffer to, const shared_array<T> &from, BlockingType blocking, std::size_t offset = 0,
                            const std::vector<cl::Event> *events = nullptr) const {
    cl::Event event;
    write(to, from, blocking == BlockingType::Block, offset, order_of(events, &event));
    return future<cl::Buffer>(std::move(to), std::move(event), borrowed(from, blocking));
  }
  template <class T>
  future<shared_array<T>> memcpy(shared_array<T> to, const cl::Buffer &from, BlockingType blocking,
                                 std::size_t offset = 0, const std::vector<cl::Event> *events = nullptr) const {
    cl::Event event;
    read(to, from, blocking == BlockingType::Block, offset, order_of(events, &event));
    detail::Owner owner = borrowed(to, blocking);
    return future<shared_array<T>>(std::move(to), std::move(event), std::move(owner));
  }

  /// Asynchronous. Each of `after` is a future, a cl::Event, or a vector of either. The result is the task's output.
  template <class... After>
  future<std::vector<cl::Buffer>> EnqueueTask(const Task &task, const Grid &grid, const After &...after) const {
    if (!task.kernel_() && !task.file_.empty()) return EnqueueTask(built(task), grid, after...);
    std::vector<cl::Event> events;
    const int in_order[] = {0, (add_events(events, after), 0)...};
    static_cast<void>(in_order);
    cl::Event event;
    oclkit::with_cl_errors([&] {
      detail::launch(session_->queue, task.kernel_(), sizes_of(grid.offset()), sizes_of(grid.global()),
                     sizes_of(grid.local()), order_of(&events, &event));
    });
    return future<std::vector<cl::Buffer>>(std::move(event), task.output_);
  }

  static std::string StatusStr(cl_int status) { return detail::status_text(status); }

  cl::Platform platform() const { return cl::Platform(session_->platform); }
  int platform_id() const noexcept { return session_->platform_index; }
  std::string PlatformName() const { return session_->platform_name; }
  cl::Device device() const { return cl::Device(session_->device, true); }
  int device_id() const noexcept { return session_->device_index; }
  std::string DeviceName() const { return session_->device_name; }
  cl::Context context() const { return cl::Context(session_->context, true); }
  cl::CommandQueue queue() const { return cl::CommandQueue(session_->queue, true); }

private:
  template <class T> friend class DMatrix;
  friend class MatrixQueue;

  explicit Queue(std::unique_ptr<detail::Session> session) : session_(std::move(session)) {}

  static cl_mem_flags access_of(BufferType type) {
    return type == BufferType::ReadOnly    ? CL_MEM_READ_ONLY
           : type == BufferType::WriteOnly ? CL_MEM_WRITE_ONLY
                                           : CL_MEM_READ_WRITE;
  }

  static detail::Sizes sizes_of(const cl::NDRange &range) { return {range.dimensions(), range.get()}; }

  static detail::Order order_of(const std::vector<cl::Event> *after, cl::Event *event) {
    static_assert(sizeof(cl::Event) == sizeof(cl_event), "a vector of cl::Event is a list of handles");
    const std::size_t count = after ? after->size() : 0;
    return {count, count != 0 ? &after->front()() : nullptr, event ? &(*event)() : nullptr};
  }

  template <class T> static detail::Owner borrowed(const shared_array<T> &array, BlockingType blocking) {
    return blocking == BlockingType::Block ? nullptr : array.get();
  }

  static void add_events(std::vector<cl::Event> &events, const cl::Event &event) { events.push_back(event); }
  template <class T> static void add_events(std::vector<cl::Event> &events, const future<T> &result) {
    events.push_back(result.event());
  }
  template <class T> static void add_events(std::vector<cl::Event> &events, const std::vector<T> &list) {
    for (const T &item : list) add_events(events, item);
  }

  template <class T>
  void write(const cl::Buffer &to, const shared_array<T> &from, bool blocking, std::size_t offset,
             const detail::Order &order) const {
    oclkit::with_cl_errors(
        [&] { detail::write(session_->queue, to(), blocking, offset, from.memsize(), from.get_raw(), order); });
  }

  template <class T>
  void read(const shared_array<T> &to, const cl::Buffer &from, bool blocking, std::size_t offset,
            const detail::Order &order) const {
    oclkit::with_cl_errors(
        [&] { detail::read(session_->queue, from(), blocking, offset, to.memsize(), to.get_raw(), order); });
  }

  Task built(const Task &plan) const {
    Task task = CreateTask(plan.file_, plan.name_, plan.options_);
    for (const auto &bind : plan.later_) bind(task);
    return task;
  }

  std::unique_ptr<detail::Session> session_;
};

} // namespace oclalgo

#endif
