// Runs one launch for each line of a script, and prints its error, or else the sum of its last buffer or reduction.
// A line is the kernel, the begin, the end and the work-group ("-" for none; "+" after it pads), and the arguments.
#include <oclkit/oclkit.hpp>

#include <cstring>
#include <deque>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>

namespace {

std::vector<long> numbers_in(const std::string &list) {
  std::vector<long> numbers;
  std::istringstream words(list);
  for (std::string word; std::getline(words, word, ',');) numbers.push_back(std::stol(word));
  return numbers;
}

oclkit::Point point_of(const std::string &list) {
  oclkit::Point point;
  for (const long number : numbers_in(list)) point.values.at(point.dimensions++) = number;
  return point;
}

struct Pair {
  int first, second;
};

class Arguments {
public:
  std::vector<oclkit::Argument> list;

  void add(oclkit::Device &device, const std::string &word) {
    const std::string kind = word.substr(0, word.find(':'));
    const std::vector<long> n = numbers_in(kind == word ? "" : word.substr(kind.size() + 1));
    if (kind == "number") push(numbers_.emplace_back(n[0]));
    if (kind == "sum") push(sums_.emplace_back(n[0]));
    if (kind == "pair") push(pairs_.emplace_back(Pair{int(n[0]), int(n[1])}));
    if (kind == "null") push(nullptr);
    if (kind == "buffer") push(buffers_.emplace_back(device, n[0], int(n[1])));
    if (kind == "slice") push(buffers_.emplace_back(oclkit::Buffer<int>(device, n[0] + n[1], 3).slice(n[1], n[0])));
    if (kind == "borrowed") {
      int *memory = hosts_.emplace_back(n[0] + n[1] + 32, 3).data();
      while (reinterpret_cast<std::uintptr_t>(memory) % 128 != 0) ++memory;
      push(buffers_.emplace_back(oclkit::Buffer<int>::borrow(device, memory + n[1], n[0])));
    }
  }

  long total() const {
    if (!sums_.empty() || buffers_.empty()) return std::accumulate(sums_.begin(), sums_.end(), 0L);
    const std::vector<int> values = buffers_.back().read();
    return std::accumulate(values.begin(), values.end(), 0L);
  }

private:
  template <class Type> void push(Type &&value) { list.push_back(oclkit::make_argument(value)); }

  std::deque<long> numbers_, sums_;
  std::deque<Pair> pairs_;
  std::deque<std::vector<int>> hosts_;
  std::deque<oclkit::Buffer<int>> buffers_;
};

} // namespace

int main(int, char **words) {
  oclkit::Device device;
  const std::string path = words[1];
  const oclkit::Module module = path.substr(path.size() - 3) == ".cl"
                                    ? oclkit::Module::compile(device, {oclkit::Source::file(path)})
                                    : oclkit::Module(path);
  std::ifstream script(words[2]);
  for (std::string line; std::getline(script, line);) try {
      std::istringstream parts(line);
      std::string kernel, begin, end, group;
      parts >> kernel >> begin >> end >> group;
      oclkit::Range range = oclkit::between(point_of(begin), point_of(end));
      if (group != "-") range = range.local(point_of(group));
      if (group.back() == '+') range = range.padded();
      Arguments arguments;
      for (std::string word; parts >> word;) arguments.add(device, word);
      module.kernel(kernel).launch(device, range, arguments.list.data(), arguments.list.size());
      device.finish();
      std::cout << arguments.total() << std::endl;
    } catch (const oclkit::Fault &fault) {
      std::cout << "fault: " << fault.what() << std::endl;
    } catch (const oclkit::Error &error) {
      std::cout << "refused: " << std::string(error.what(), std::strcspn(error.what(), "\n")) << std::endl;
    }
}
