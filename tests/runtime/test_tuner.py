"""The plan of a launch depends on that launch, and not on those before it."""

from support import run, write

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
