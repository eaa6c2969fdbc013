"""Every tiling gives the bits of gcc's build of the same source.

Without a GPU they run on Oclgrind, which also reports races, parted barriers and accesses outside a buffer.
"""

import os
import re
from pathlib import Path

import pytest
from support import BUILD, ROOT, on_nvidia, run, write
from tile import random_tiles

HERE = ROOT / "tests/tile"
OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
SMALL = ["1,1,19,1,75", "2,1,21,22,11", "3,0,17,9,19"]
LARGE = ["1,1,1300,1,600", "1,3,9000,1,14", "1,0,128,1,1", "2,1,300,150,41", "2,0,128,128,16", "3,0,70,90,19"]
MOST_TILINGS = 4
BATCH = 12
EVERYTHING = os.environ.get("OCLKIT_TEST_ALL") == "1"


def build(source, *flags):
    run("gcc", "-w", "-DREFERENCE", f"-I{HERE}", "-shared", "-fPIC", source, "-o", "reference.so", "-lm")
    run("oclcc", "-w", f"-I{HERE}", "-shared", *flags, source, "-o", "module.so")


def build_program(kernel, host):
    write({"kernel.c": kernel, "main.cc": host})
    run("oclcc", "-shared", "--images=portable", "kernel.c", "-o", "module.so")
    run("bash", "-c", "g++ -std=c++17 main.cc $(pkg-config --cflags --libs oclkit) -o main")


def compare(shapes, **env):
    """Returns the log."""
    result = run(BUILD / "tests/tile-compare", "./module.so", "./reference.so", *shapes, env={"OCLKIT_LOG": 1, **env})
    assert result.stdout
    assert [line for line in result.stdout.splitlines() if not line.endswith(" agrees")] == []
    assert [line for line in result.stderr.splitlines() if not line.startswith("oclkit: ")] == []
    assert "refuses" not in result.stderr
    return result.stderr


def tiled_kernels(tiling):
    """Runs the nth tiling of each kernel, or none, and returns the names of those that have one."""
    if on_nvidia():
        images = ["portable", "nvidia"] if "nvidia" in run("oclcc", "--inspect", "module.so").stdout else ["portable"]
        logs = [compare(SMALL + LARGE, OCLKIT_TILING=tiling, OCLKIT_IMAGE=image) for image in images]
    elif OCLGRIND.exists():
        write({"vendors/oclgrind.icd": f"{OCLGRIND}\n"})
        device = {"OCLKIT_DEVICE": "Oclgrind", "OCL_ICD_VENDORS": f"{Path.cwd()}/vendors/", "OCL_ICD_FILENAMES": None}
        # It adds up the local memory of all a program's kernels.
        logs = [compare(SMALL, OCLKIT_TILING=tiling, OCLGRIND_DATA_RACES=1, OCLGRIND_LOCAL_MEM_SIZE=1 << 20, **device)]
    else:
        pytest.skip("needs Oclgrind or NVIDIA's driver")
    return set.intersection(*(set(re.findall(r"kernel (\w+): built tiles", log)) for log in logs))


def test_each_kind_of_kernel_has_tilings_that_are_right():
    build(HERE / "cases.c")
    names = {f"k{count}_{name}" for count, name in re.findall(r"KERNEL(\d)\((\w+)\)", (HERE / "cases.c").read_text())}
    assert tiled_kernels("off") == set()
    assert tiled_kernels(1) == names
    assert all(tiled_kernels(nth) for nth in range(2, MOST_TILINGS + 1))


@pytest.mark.parametrize("first", range(0, 20 * BATCH, BATCH) if EVERYTHING else [0, BATCH, 11 * BATCH])
def test_random_kernels(first):
    write({"kernels.c": random_tiles.source(range(first, first + BATCH))})
    build("kernels.c")
    assert tiled_kernels("off") == set()
    assert len(tiled_kernels(1)) >= BATCH // 2
    for nth in range(2, MOST_TILINGS + 1):
        tiled_kernels(nth)


@pytest.mark.parametrize("name", ["jam", "tile", "interchange", "row-blocks", "wide-accesses", "tables"])
def test_a_transformation_can_be_left_out(name):
    remarks = run("oclcc", "-w", "--images=portable", f"-Rpass={name}", HERE / "cases.c", "-o", "module.o").stderr
    assert "remark" in remarks
    without = run(
        "oclcc", "-w", "--images=portable", f"-Rpass={name}", f"-fno-{name}", HERE / "cases.c", "-o", "module.o"
    )
    assert without.stderr == ""
    if EVERYTHING or on_nvidia():
        write({"kernels.c": random_tiles.source(range(300, 300 + BATCH))})
        build("kernels.c", f"-fno-{name}")
        tiled_kernels(1)


TIME_LOOP = """
    #include <oclkit/oclkit.hpp>
    #include <cstdio>
    int main() {
      const oclkit::Device device;
      const oclkit::Module module("./module.so");
      const int rows = 2000, columns = 300;
      std::vector<float> matrix(rows * columns), expected(rows);
      for (int i = 0; i < rows * columns; i++) matrix[i] = i % 97 / 7.0f;
      oclkit::Buffer<float> a(device, matrix), y(device, expected);
      for (int step = 0; step < 60; step++) {
        module.launch(device, "add_rows", rows, columns, a, y);
        for (int i = 0; i < rows * columns; i++) expected[i / columns] += matrix[i];
        if (step % 8 == 7) device.finish();
      }
      std::puts(y.read() == expected ? "right" : "wrong");
    }
"""


def test_first_launches_choose_and_the_cache_remembers():
    kernel = """
        #include <oclkit/kernel.h>
        OCL_KERNEL void add_rows(ocl_index i, int n, const float *a, float *y) {
          for (int j = 0; j < n; j++) y[i] += a[i * n + j];
        }
    """
    build_program(kernel, TIME_LOOP)

    def launch(tiling, cache):
        result = run("./main", env={"OCLKIT_TILING": tiling, "OCLKIT_LOG": 1, "OCLKIT_CACHE_DIR": Path.cwd() / cache})
        assert result.stdout == "right\n", "a launch was lost, repeated or out of order"
        return result.stderr

    assert " us\n" not in launch("model", "first")
    # On a busy machine the times may be too unsteady to choose by, and then nothing is stored.
    for cache in map(str, range(8)):
        log = launch("timed", cache)
        assert len(set(re.findall(r"add_rows: (.*): \d+ us", log))) >= 2
        if chosen := re.search(r"add_rows: (.*), by timing", log):
            again = launch("timed", cache)
            assert f"{chosen[1]}, from the cache" in again
            assert " us\n" not in again
            return
    pytest.skip("the device's times are too unsteady")


SPARSE = """
    struct Sparse { const int *start; const float *value; float *y; };
    #ifndef __cplusplus
    #include <oclkit/kernel.h>
    OCL_KERNEL void add_rows(ocl_index row, struct Sparse a) {
      float sum = 0;
      for (int k = a.start[row]; k < a.start[row + 1]; k++) sum += a.value[k];
      a.y[row] = sum;
    }
    #else
    #include <oclkit/oclkit.hpp>
    #include <cstdlib>
    int main(int, char **words) {
      const oclkit::Device device;
      std::vector<int> start{0};
      std::vector<float> value, expected(300);
      for (float &sum : expected) {
        for (int k = start.size() * 7 % 90; k > 0; k--) sum += value.emplace_back(value.size() % 97 / 7.0f);
        start.push_back(value.size());
      }
      oclkit::Buffer<int> starts(device, start);
      oclkit::Buffer<float> values(device, std::atol(words[1])), y(device, expected.size());
      values.slice(0, value.size()).write(value);
      oclkit::Module("./module.so").launch(device, "add_rows", y.size(), Sparse{starts.address(), values.address(), y.address()});
      return y.read() != expected;
    }
    #endif
"""


@pytest.mark.parametrize(("floats", "is_tiled"), [(1 << 20, True), ((1 << 29) - (1 << 19), False)])
def test_rows_behind_the_pointers_of_a_struct(floats, is_tiled):
    build_program(SPARSE, SPARSE)
    assert ("built tiles" in run("./main", floats, env={"OCLKIT_TILING": 1, "OCLKIT_LOG": 1}).stderr) == is_tiled


def test_a_structs_pointer_may_lead_past_a_halo():
    grid = "struct Grid { float *x; const float *source; };"
    kernel = """
        #include <oclkit/kernel.h>
        OCL_KERNEL void sweep(ocl_index j, struct Grid g, int n, int w) {
          for (int k = 0; k < n; k++) g.x[k * w + j] = g.x[(k - 1) * w + j] * 0.5f + g.source[k];
        }
    """
    program = """
        #include <oclkit/oclkit.hpp>
        #include <numeric>
        int main() {
          const oclkit::Device device;
          const int n = 40, w = 600;
          std::vector<float> expected((n + 1) * w);
          std::iota(expected.begin(), expected.end(), 0.25f);
          oclkit::Buffer<float> x(device, expected), source(device, std::vector<float>(n, 3));
          oclkit::Module("./module.so").launch(device, "sweep", w, Grid{x.address() + w, source.address()}, n, w);
          for (int i = w; i < (n + 1) * w; i++) expected[i] = expected[i - w] * 0.5f + 3;
          return x.read() != expected;
        }
    """
    build_program(grid + kernel, grid + program)
    assert "built tiles" in run("./main", env={"OCLKIT_TILING": 1, "OCLKIT_LOG": 1}).stderr


def test_a_table_is_copied_only_while_it_fits():
    kernel = """
        #include <oclkit/kernel.h>
        OCL_KERNEL void follow(ocl_index i, int size, const unsigned char *next, int *end) {
          int at = size - 1 - i % size;
          for (int k = 0; k < 40; k++) at = (at * 7 + next[at]) % size;
          end[i] = at;
        }
    """
    program = """
        #include <oclkit/oclkit.hpp>
        #include <cstdlib>
        int main(int, char **words) {
          const oclkit::Device device;
          const int size = std::atoi(words[1]), skipped = 4096;
          std::vector<unsigned char> all(skipped + size);
          for (unsigned char &step : all) step = std::rand();
          std::vector<int> expected(20000);
          oclkit::Buffer<unsigned char> next(device, all);
          oclkit::Buffer<int> end(device, expected);
          oclkit::Module("./module.so").launch(device, "follow", end.size(), size, next.slice(skipped, size), end);
          for (int i = 0; i < 20000; i++) {
            int &at = expected[i] = size - 1 - i % size;
            for (int k = 0; k < 40; k++) at = (at * 7 + all[skipped + at]) % size;
          }
          return end.read() != expected;
        }
    """
    build_program(kernel, program)
    for size, fits in [(1, True), (1003, True), (46 << 10, True), ((46 << 10) + 1, False)]:
        assert ("built tiles" in run("./main", size, env={"OCLKIT_TILING": 1, "OCLKIT_LOG": 1}).stderr) == fits


def test_a_wrong_setting_is_named():
    build(HERE / "cases.c", "--images=portable")
    result = run(
        BUILD / "tests/tile-compare", "./module.so", "./reference.so", *SMALL, env={"OCLKIT_TILING": "on"}, status=1
    )
    assert "OCLKIT_TILING is 'on', but must be timed, model, off or a number" in result.stderr
