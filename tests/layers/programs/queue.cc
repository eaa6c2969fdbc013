// OCLAlgo's Queue, Task, Grid and future. See test_oclalgo.py for the arguments.
#include <oclalgo/queue.h>

#include "check.h"
#include <iostream>

using namespace oclalgo;
using Array = shared_array<int>;

void check_dmatrix(const std::string &group);

template <class Action> static bool throws(cl_int code, const char *cause, Action action) {
  try {
    action();
  } catch (const cl::Error &error) {
    std::cerr << error.what() << '\n';
    return error.err() == code && std::strstr(error.what(), cause);
  }
  return false;
}

// Calls that would read as something else do not compile, and their neighbours do.
template <class From, class Third>
auto copies(int) -> decltype(std::declval<Queue>().memcpy(cl::Buffer(), From(), Third()), std::true_type());
template <class, class> std::false_type copies(...);
template <class T>
auto makes(int) -> decltype(std::declval<Queue>().CreateBuffer<T>(Array(), BufferType::ReadOnly), std::true_type());
template <class> std::false_type makes(...);
template <class T>
auto wraps(int) -> decltype(std::declval<Queue>().CreateKernelArg<T>(Array(), ArgType::IN), std::true_type());
template <class> std::false_type wraps(...);
static_assert(decltype(copies<Array, int>(0))() && !decltype(copies<Array, bool>(0))(), "true is no offset");
static_assert(decltype(makes<int>(0))() && !decltype(makes<float>(0))(), "an array is no size");
static_assert(decltype(wraps<int>(0))() && !decltype(wraps<float>(0))(), "an array is no size");
static_assert(std::is_convertible<Array, shared_array<const int>>() &&
                  !std::is_constructible<shared_array<float>, Array>(),
              "an array is no size");

static Array ramp(int size, int start, int step) {
  Array values(size);
  for (int i = 0; i < size; ++i) values[i] = start + i * step;
  return values;
}

static void buffers(const Queue &queue) {
  const Array values = ramp(10, 0, 1);
  const auto flags = [](const cl::Buffer &buffer) { return buffer.getInfo<CL_MEM_FLAGS>(); };
  CHECK(queue.CreateBuffer<double>(5, CL_MEM_READ_ONLY).getInfo<CL_MEM_SIZE>() == 40);
  CHECK(flags(queue.CreateBuffer<int>(5, BufferType::WriteOnly)) == CL_MEM_WRITE_ONLY);
  CHECK(flags(queue.CreateBuffer(values, BufferType::WriteOnly)) == CL_MEM_WRITE_ONLY);
  CHECK(queue.CreateBuffer(values, BufferType::ReadOnly).getInfo<CL_MEM_HOST_PTR>() == values.get_raw());
  CHECK(flags(queue.CreateKernelArg(values, ArgType::IN_OUT).data()) == (CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR));

  cl::Buffer buffer = queue.CreateBuffer(values, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR);
  CHECK(queue.memcpy(Array(3), buffer, 2 * sizeof(int)) == ramp(3, 2, 1));
  CHECK(queue.memcpy(buffer, ramp(5, 50, 1), 5 * sizeof(int))() == buffer());
  CHECK(queue.memcpy(Array(2), buffer, BlockingType::Block, 4 * sizeof(int)).get() == ramp(2, 4, 46));

  // The array and the future are both gone before the transfer starts.
  cl::UserEvent gate(queue.context());
  const std::vector<cl::Event> gates{gate};
  std::weak_ptr<int> source;
  {
    const Array temporary = ramp(10, 100, 2);
    source = temporary.get();
    queue.memcpy(cl::Buffer(buffer), temporary, BlockingType::Unblock, 0, &gates);
  }
  CHECK(!source.expired());
  gate.setStatus(CL_COMPLETE);
  auto reading = queue.memcpy(Array(10), buffer, BlockingType::Unblock);
  auto moved = std::move(reading);
  const Array result = moved.get();
  CHECK(result == ramp(10, 100, 2) && result.unique());
  CHECK(throws(CL_INVALID_OPERATION, "earlier get()", [&] { moved.get(); }));
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(throws(CL_INVALID_EVENT, "moved", [&] { reading.get(); }));
  CHECK(throws(CL_INVALID_VALUE, "44 bytes", [&] { queue.memcpy(buffer, Array(11)); }));
  CHECK(throws(CL_INVALID_BUFFER_SIZE, "-1 elements", [&] { queue.CreateKernelArg<int>(-1, ArgType::OUT); }));
}

static void tasks(Queue &queue) {
  // Only the task holds the inputs.
  const Task add =
      queue.CreateTask("vector.cl", "vector_add", "", queue.CreateKernelArg(ramp(9, 0, 1), ArgType::IN),
                       queue.CreateKernelArg(ramp(9, 5, 2), ArgType::IN), queue.CreateKernelArg<int>(9, ArgType::OUT));
  auto sum = queue.EnqueueTask(add, Grid(cl::NDRange(9)));
  CHECK(queue.memcpy(Array(9), sum.get()[0]) == ramp(9, 5, 3));

  const Array values = ramp(8, 0, 1);
  BufferArg in_out = queue.CreateKernelArg(values, ArgType::IN_OUT);
  BufferArg out(queue.CreateBuffer<int>(1, BufferType::WriteOnly), ArgType::IN);
  out.arg_type() = ArgType::OUT;
  const LocalArg scratch(queue.CreateLocalBuffer<int>(2), ArgType::IN);
  Task task = queue.CreateTask("own.cl", "swap_pairs", "-D BIAS=1000", in_out, scratch, 1, 20.F, 300., '\4', out);
  std::remove("own.cl");
  const Task again = queue.CreateTask("own.cl", "swap_pairs", "-D BIAS=1000");
  CHECK(again.kernel()() != task.kernel()() && task.output().size() == 2 && task.output()[1]() == out.data()());

  cl::UserEvent gate(queue.context());
  std::vector<future<std::vector<cl::Buffer>>> earlier;
  earlier.push_back(queue.EnqueueTask(add, Grid(cl::NDRange(0))));
  Grid grid(cl::NDRange(4), cl::NDRange(4), cl::NDRange(1));
  grid.local() = cl::NDRange(2);
  auto swapped = queue.EnqueueTask(Task(task), grid, sum, earlier, sum.event(), std::vector<cl::Event>{gate});
  CHECK(swapped.event().getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() != CL_COMPLETE);
  gate.setStatus(CL_COMPLETE);
  const std::vector<cl::Buffer> results = swapped.get();
  CHECK(queue.memcpy(values, results[0]) == Array(new int[8]{0, 1, 2, 3, 5, 4, 7, 6}, 8));
  CHECK(queue.memcpy(Array(1), results[1])[0] == 1325);
  CHECK(swapped.get().at(1)() == results[1]());
  CHECK(throws(CL_INVALID_WORK_DIMENSION, "local", [&] { queue.EnqueueTask(add, Grid(9, cl::NDRange(3, 3))); }));
  CHECK(throws(CL_INVALID_WORK_DIMENSION, "offset", [&] { queue.EnqueueTask(add, Grid(cl::NDRange(0, 1), 9, 3)); }));
  CHECK(throws(CL_INVALID_VALUE, "range is -9", [&] { queue.EnqueueTask(add, Grid(cl::NDRange(-9))); }));

  CHECK(throws(CL_INVALID_WORK_GROUP_SIZE, "size 9", [&] { queue.EnqueueTask(add, Grid(9, 2)); }));
  CHECK(throws(CL_INVALID_ARG_SIZE, "index 2", [&] { Task(again.kernel(), in_out, scratch, 1.0); }));
  const auto refuses = [&](const char *words, std::function<void()> create) {
    return throws(CL_INVALID_ARG_VALUE, words, create);
  };
  CHECK(refuses("'f' (float)",
                [&] { queue.CreateTask("own.cl", "swap_pairs", "-D BIAS=1000", in_out, scratch, 1, 20); }));
  CHECK(refuses("needs a buffer", [&] { queue.CreateTask("own.cl", "swap_pairs", "-D BIAS=1000", size_t(8)); }));
  task.clear();
  CHECK(task.output().empty() && throws(CL_INVALID_KERNEL, "cleared", [&] { queue.EnqueueTask(task, grid); }));
  CHECK(throws(CL_INVALID_VALUE, "own.cl", [&] { queue.CreateTask("own.cl", "swap_pairs", "-D BIAS=1"); }));
  CHECK(throws(CL_INVALID_KERNEL_NAME, "vector_add", [&] { queue.CreateTask("vector.cl", "vector_mul", ""); }));
  CHECK(throws(CL_BUILD_PROGRAM_FAILURE, "bad.cl:2", [&] { queue.CreateTask("bad.cl", "k", ""); }));
}

static void tasks_without_a_queue(const Queue &queue) {
  const Array values = ramp(6, 0, 1);
  const Task task("vector.cl", "modify", "", KernelArg<Array>(values, ArgType::IN_OUT), 101);
  CHECK(queue.memcpy(values, queue.EnqueueTask(task, Grid(6)).get()[0]) == ramp(6, 101, 1));
  const Task in_c("negate.c", "negate", "", KernelArg<Array>(values, ArgType::IN_OUT));
  CHECK(queue.memcpy(values, queue.EnqueueTask(in_c, Grid(6)).get()[0]) == ramp(6, -101, -1));
}

static void describe(const Queue &queue) {
  CHECK(queue.queue().getInfo<CL_QUEUE_DEVICE>()() == queue.device()());
  CHECK(queue.platform().getInfo<CL_PLATFORM_NAME>().find(queue.PlatformName()) != std::string::npos);
  std::cout << queue.platform_id() << ':' << queue.device_id() << ' ' << queue.DeviceName() << " of "
            << queue.context().getInfo<CL_CONTEXT_NUM_DEVICES>() << '\n';
}

int main(int, char **argv) try {
  const std::string group = argv[1];
  if (group == "names") return describe(Queue(argv[2], argv[3])), 0;
  if (group == "indices") return describe(Queue(std::atoi(argv[2]), std::atoi(argv[3]))), 0;
  if (group != "queue") return check_dmatrix(group), 0;
  Queue queue(0, 0);
  buffers(queue);
  tasks(queue);
  tasks_without_a_queue(queue);
  CHECK(Queue::StatusStr(0) == "CL_SUCCESS" && Queue::StatusStr(-1001).find("-1001") != std::string::npos);
} catch (const cl::Error &error) {
  std::cout << Queue::StatusStr(error.err()) << ": " << error.what() << '\n';
  return 3;
}
