// Counts the walks of four steps in a graph: a task fills its adjacency matrix, and DMatrix raises that to a power.
#include <oclalgo/dmatrix.h>

#include <iostream>

int main() try {
  const int nodes = 100, reach = 3;
  oclalgo::Queue &queue = *oclalgo::MatrixQueue::instance();
  const oclalgo::BufferArg buffer = queue.CreateKernelArg<int>(nodes * nodes, oclalgo::ArgType::IN_OUT);
  const oclalgo::Task task = queue.CreateTask("ring.cl", "ring", "", buffer, reach);
  auto filled = queue.EnqueueTask(task, oclalgo::Grid(cl::NDRange(nodes, nodes)));

  const oclalgo::DMatrix<int> one_step(nodes, nodes, filled.get()[0]);
  const oclalgo::DMatrix<int> two_steps = (one_step * one_step).get();
  const oclalgo::Matrix<int> walks = (two_steps * two_steps).get().ToHost();

  const oclalgo::Matrix<int> links = one_step.ToHost();
  const bool agrees = walks.data() == (links * links * links * links).data();
  std::cout << walks(0, 0) << " walks return to their start; " << queue.DeviceName()
            << (agrees ? " agrees with" : " DIFFERS from") << " the host\n";
  return agrees ? 0 : 1;
} catch (const cl::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
