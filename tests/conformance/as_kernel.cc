// Makes a kernel of the C++ conformance program PROGRAM, with the log of as_kernel.c.
#include "log.h"

#include <cstdio>
#include <type_traits>

template <class T> void log_value(Log *log, T value) {
  if constexpr (std::is_floating_point_v<T>)
    log_real(log, value);
  else if constexpr (std::is_pointer_v<T>)
    log_text(log, value);
  else
    log_integer(log, value);
}

template <class... Values> void log_values(Log *log, Values... values) { (log_value(log, values), ...); }

#define printf(format, ...) log_values(log_, sizeof(format), ##__VA_ARGS__)
#define main() program_main(Log *log_)
#include PROGRAM
#undef main

#include "each_index.h"
