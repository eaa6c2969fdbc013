#include "kernels/problem.hpp"

#include "kernels/builder.hpp"

namespace bench {

Problem make_problem(const std::string &name, bool on_cpu) {
  const std::string prefix = "strict-";
  Builder problem;
  problem.on_cpu = on_cpu;
  problem.strict = name.rfind(prefix, 0) == 0;
  problem.name = name.substr(problem.strict ? prefix.size() : 0);
  Workloads workloads = simple_workloads();
  problem.textbook = !workloads.count(problem.name);
  workloads.merge(textbook_workloads());
  workloads.merge(set_aside_workloads());
  workloads.at(problem.name)(problem);
  for (Argument &argument : problem.arguments) {
    if (argument.role != Argument::output) continue;
    argument.initial = allocate(argument.bytes());
    argument.expected = allocate(argument.bytes());
    copy_in_parallel(argument.initial.get(), argument.data.get(), argument.bytes());
  }
  return static_cast<const Problem &>(problem);
}

} // namespace bench
