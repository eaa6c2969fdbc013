// A program of many cases, which prints "name: ok" or "name: what went wrong" for each. pytest reports them one by one.
#pragma once

#include <oclkit/oclkit.hpp>

#include <iostream>
#include <numeric>

using oclkit::between;
using oclkit::Buffer;
using oclkit::Device;
using std::vector;

inline vector<std::pair<const char *, void (*)(const Device &)>> cases;

#define CASE(name)                                                                                                     \
  static void name##_case(const Device &);                                                                             \
  static const auto name##_entry = cases.emplace_back(#name, name##_case);                                             \
  static void name##_case(const Device &device)

#define CHECK(...)                                                                                                     \
  if (!(__VA_ARGS__)) throw std::logic_error("line " + std::to_string(__LINE__) + ": " #__VA_ARGS__)

/// Calls `action`, which must throw an `Expected` whose message has all the `words`.
template <class Expected = oclkit::Error, class Action>
Expected expect_error(Action action, std::initializer_list<const char *> words) {
  try {
    action();
  } catch (const Expected &error) {
    for (const char *word : words)
      if (std::string(error.what()).find(word) == std::string::npos)
        throw std::logic_error(std::string("no '") + word + "' in: " + error.what());
    return error;
  }
  throw std::logic_error(std::string("no error with '") + *words.begin() + "'");
}

template <class T> vector<T> counting(std::size_t count, T first = 0) {
  vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

int main() {
  const Device device;
  for (const auto &[name, function] : cases) {
    std::string outcome = "ok";
    try {
      function(device);
      device.finish();
    } catch (const std::exception &error) {
      outcome = error.what();
    }
    for (char &c : outcome)
      if (c == '\n') c = ' ';
    std::cout << name << ": " << outcome << std::endl;
  }
}
