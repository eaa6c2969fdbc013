// usage: launch FILE [OPTION...] KERNEL:GLOBAL:LOCAL:COUNT[:MORE]...
// Launches kernels of a shared module, or of a source that is built now. Each gets one buffer of COUNT ints, which
// holds 0, 1, 2... MORE is a second argument: the buffer "again", or a struct of 500 or 2000 ints. A line for each
// launch has the buffer's values afterwards, a tab, and the error if there was one.
#include <oclkit/oclkit.hpp>

#include <algorithm>
#include <iostream>
#include <numeric>
#include <sstream>

namespace {

template <int Count> struct Block {
  int values[Count];
};

void launch(const oclkit::Device &device, const oclkit::Module &module, std::string request) {
  std::replace(request.begin(), request.end(), ':', ' ');
  std::string name, more, problem;
  std::size_t global = 0, local = 0, count = 0;
  std::istringstream(request) >> name >> global >> local >> count >> more;
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  oclkit::Buffer<int> x(device, values);
  try {
    const oclkit::Range range = local == 0 ? oclkit::Range(global) : oclkit::Range(global).local(local);
    if (more.empty()) module.launch(device, name, range, x);
    if (more == "again") module.launch(device, name, range, x, x);
    if (more == "500") module.launch(device, name, range, x, Block<500>{});
    if (more == "2000") module.launch(device, name, range, x, Block<2000>{});
    device.finish();
  } catch (const oclkit::Error &error) {
    problem = error.what();
  }
  for (const int value : x.read()) std::cout << value << ' ';
  std::replace(problem.begin(), problem.end(), '\n', ' ');
  std::cout << '\t' << problem << std::endl;
}

} // namespace

int main(int count, char **words) try {
  const std::string file = words[1];
  std::vector<std::string> options, requests;
  for (int i = 2; i < count; ++i) (words[i][0] == '-' ? options : requests).emplace_back(words[i]);
  const oclkit::Device device;
  const bool is_linked = file.substr(file.rfind('.')) == ".so";
  const auto module =
      is_linked ? oclkit::Module(file) : oclkit::Module::compile(device, {oclkit::Source::file(file)}, options);
  for (const std::string &request : requests) launch(device, module, request);
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
