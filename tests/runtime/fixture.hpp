#pragma once

#include <oclkit/oclkit.hpp>

#include <boost/test/unit_test.hpp>

#include <numeric>

struct OnDevice {
  oclkit::Device device;
};

template <class T> std::vector<T> counting(std::size_t count, T first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

/// The message of the Error that `action` throws.
template <class Action> std::string error_of(Action action) {
  try {
    action();
  } catch (const oclkit::Error &error) {
    return error.what();
  }
  return "no error";
}

#define CHECK_ERROR(statement, part)                                                                                   \
  do {                                                                                                                 \
    const std::string message = error_of([&] { statement; });                                                          \
    BOOST_CHECK_MESSAGE(message.find(part) != std::string::npos, #statement " gave: " << message);                     \
  } while (false)
