"""The bits of a launch depend neither on a timing nor on the launches before it."""

import pytest
from support import on_nvidia, run, write

KERNEL = """
    #include <oclkit/kernel.h>
    OCL_KERNEL void add_rows(ocl_index i, int n, const float *a, float *y) {
      float sum = 0;
    #pragma omp simd reduction(+ : sum)
      for (int j = 0; j < n; j++) sum += a[i * n + j];
      y[i] = sum;
    }
"""

# With an argument, it starts with a launch on memory that is not aligned for tiles.
PROGRAM = """
    #include <oclkit/oclkit.hpp>
    #include <cstdio>
    constexpr int rows = 8, columns = 40000, count = rows * columns;
    alignas(128) float matrix[count + 1];
    int main(int argc, char **) {
      const oclkit::Device device;
      const oclkit::Module module("./module.so");
      for (int i = 0; i < count; i++) matrix[i] = i % 97 / 7.0f;
      oclkit::Buffer<float> y(device, rows);
      for (int start = argc - 1; start >= 0; start--)
        module.launch(device, "add_rows", rows, columns, oclkit::Buffer<float>::borrow(device, matrix + start, count), y);
      for (const float sum : y.read()) std::printf("%a\\n", sum);
    }
"""


def test_a_launch_that_cannot_be_tiled_leaves_the_next_its_tiling():
    write({"kernel.c": KERNEL, "main.cc": PROGRAM})
    run("oclcc", "-shared", "--images=portable", "-fopenmp-simd", "kernel.c", "-o", "module.so")
    run("bash", "-c", "g++ -std=c++17 main.cc $(pkg-config --cflags --libs oclkit) -o main")
    model = {"OCLKIT_TILING": "model"}
    tiled = run("./main", env=model).stdout
    assert run("./main", env={"OCLKIT_TILING": "off"}).stdout != tiled, "the bits must show which plan has run"
    assert run("./main", "unaligned", env=model).stdout == tiled


def test_the_size_of_a_group_does_not_show_in_fast_math():
    if not on_nvidia():
        pytest.skip("only the nvidia image runs several indices of such a kernel in a work-item")
    kernel = """
        #include <oclkit/kernel.h>
        OCL_KERNEL void divide(ocl_index i, double a, const double *x, double *y) { y[i] = x[i] / a + 1 / (a + 1); }
    """
    program = """
        #include <oclkit/oclkit.hpp>
        #include <numeric>
        int main() {
          const oclkit::Device device;
          const oclkit::Module module("./module.so");
          const int count = (1 << 22) + 1200;
          std::vector<double> values(count);
          std::iota(values.begin(), values.end(), 0.3);
          oclkit::Buffer<double> x(device, values), small(device, count), large(device, count);
          module.launch(device, "divide", oclkit::Range(count).local(128), 3.7, x, small);
          module.launch(device, "divide", oclkit::Range(count).local(512), 3.7, x, large);
          return small.read() != large.read();
        }
    """
    write({"kernel.c": kernel, "main.cc": program})
    run("oclcc", "-shared", "-ffast-math", "kernel.c", "-o", "module.so")
    run("bash", "-c", "g++ -std=c++17 main.cc $(pkg-config --cflags --libs oclkit) -o main")
    run("./main")
