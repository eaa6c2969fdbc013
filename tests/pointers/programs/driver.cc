// For the mock driver, whose kernels do nothing. Each step prints "ok" or its error.
#include "data.h"
#include "kernels.hpp"

#include <functional>
#include <iostream>
#include <optional>

using oclkit::Buffer;

static void step(const char *name, const std::function<void()> &action) try {
  action();
  std::cout << name << ": ok\n";
} catch (const oclkit::Error &error) {
  std::cout << name << ": " << error.what() << '\n';
}

int main() {
  const oclkit::Device device;
  Buffer<int> sums(device, 1);
  Buffer<Span> spans(device, 1);
  step("null pointers", [&] { kernels::add_spans(device, 1, spans, sums); });
  step("stored", [&] {
    Buffer<int> whole(device, 5);
    kernels::cut(device, 1, 5, whole, spans);
    kernels::add_spans(device, 1, spans, sums);
  });
  step("stored and exposed", [&] {
    Buffer<int> whole(device, 6);
    whole.raw();
    kernels::cut(device, 1, 6, whole, spans);
    kernels::add_spans(device, 1, spans, sums);
  });
  step("exposed", [&] {
    const Buffer<int> x(device, 7);
    x.raw();
    x.address();
  });
  step("from the host", [&] {
    const Buffer<int> a(device, {1, 2}), b(device, {3, 4});
    for (int launch = 0; launch < 2; ++launch) kernels::copy_span(device, Span{a.address(), 2}, Span{b.address(), 2});
    if (b.read() != std::vector{3, 4}) throw oclkit::Error("the contents were lost");
    kernels::increment(device, 1, sums);
  });
  step("afterwards", [&] { kernels::copy_span(device, Span{}, Span{}); });
}
