// Runs a fuzz target on a repeatable series of mutations: PROGRAM COUNT SEED-FILE...
// Prints how many inputs were accepted, of the seeds and COUNT mutations of them.
#include "process/files.hpp"
#include "target.hpp"

#include <random>

namespace {

void mutate(std::string &input, std::mt19937 &random) {
  static const char *const words[] = {
      "-1", "0", "4294967296", "18446744073709551616", "1e999", "null", "[]", "{}", "\"\"", "#", ":", " ", "\xff"};
  const std::size_t at = random() % (input.size() + 1);
  const std::size_t digit = input.find_first_of("0123456789", at);
  const char *word = words[random() % std::size(words)];
  switch (random() % 6) {
  case 0: input.erase(at, 1 + random() % 16); break;
  case 1: input.insert(at, word); break;
  case 2: input.replace(at, 1, 1, static_cast<char>(random())); break;
  case 3: input.insert(at, input.substr(random() % (input.size() + 1), 32)); break;
  default:
    if (digit != std::string::npos) input.replace(digit, 1, word);
  }
}

} // namespace

int main(int argc, char **argv) {
  std::vector<std::string> seeds;
  for (int i = 2; i < argc; ++i) seeds.push_back(oclkit::core::read_file(argv[i]));
  PROPERTY(!seeds.empty());
  std::mt19937 random(1);
  const long count = std::stol(argv[1]);
  long accepted = 0;
  for (const std::string &seed : seeds) accepted += try_input(seed);
  for (long run = 0; run < count; ++run) {
    std::string input = seeds[run % seeds.size()];
    for (unsigned changes = 1 + random() % 2; changes > 0; --changes) mutate(input, random);
    accepted += try_input(input);
  }
  std::printf("%ld\n", accepted);
}
