"""The real gdb and the real sanitizers, on machine code."""

import re
import shutil

import pytest
from support import run, scons, write
from toolchain.kit import assert_mentions, host_program, oclcc

KERNELS = """
    #include <oclkit/kernel.h>
    typedef struct { int steps; float gain; } settings;
    OCL_EXPORT int bias = 7;

    static float amplify(float value, float gain) {
      float louder = value * gain;
      return louder + bias;
    }

    OCL_KERNEL void blur(ocl_index i, settings s, int shift, const float *x, float *y) {
      float sample = x[i + shift * (bias - 6)];
      y[i] = amplify(sample, s.gain);
    }

    OCL_KERNEL void grow(int n, int *out) { *out = n * 2; }
"""
MAIN = """
    #include "kernels.hpp"
    #include <iostream>
    #include <numeric>
    struct settings { int steps; float gain; };
    int main(int, char **arguments) {
      oclkit::Device device;
      std::vector<float> xs(100);
      std::iota(xs.begin(), xs.end(), 0.5f);
      oclkit::Buffer<float> x(device, xs), y(device, 100);
      oclkit::Buffer<int> out(device, 1);
      kernels::blur(device, 100, settings{3, 2}, std::stoi(arguments[1]), x, y);
      kernels::grow(device, std::stoi(arguments[2]), out);
      std::cout << y.read()[99] << std::endl;
    }
"""


@pytest.fixture(autouse=True)
def machine_code(best_image, monkeypatch):
    if best_image != "native":
        pytest.skip("needs a device that runs the native image")
    monkeypatch.setenv("OCLKIT_IMAGE", "native")
    write({"blur.c": KERNELS, "main.cc": MAIN})


def debug(level, *commands, link=()):
    """Returns what gdb shows, and the values that it printed."""
    if not shutil.which("gdb"):
        pytest.skip("needs gdb")
    oclcc("-c", "-g", *level, "blur.c")
    oclcc(*link, "blur.o", "-o", "kernels.o", "--header=kernels.hpp")
    program = host_program(".", "main.cc", "kernels.o")
    options = ["-batch", "-nx", "-iex", "set debuginfod enabled off", "-iex", "set auto-solib-add off"]
    options += [word for command in (*commands, "delete", "continue") for word in ("-ex", command)]
    shown = run("gdb", *options, "--args", program, 0, 0, env={"OCLKIT_SERIAL": 1}).stdout
    assert "206\n" in shown
    return shown, re.findall(r"^\$\d+ = (.*)", shown, re.MULTILINE)


@pytest.mark.parametrize("level", [["-O0"], []], ids=["-O0", "no level"])
def test_gdb_stops_at_one_index_and_prints_its_variables(level):
    in_kernel = ["break blur.c:12 if i == 41", "run", "p i", "p sample", "p s", "p x[i + 1]", "p bias"]
    shown, values = debug(level, *in_kernel, "step", "next", "p louder", "backtrace")
    assert values == ["41", "41.5", "{steps = 3, gain = 2}", "42.5", "7", "83"], shown
    assert re.search(r"#0 +amplify .* at blur.c:7\n#1 .*blur .* at blur.c:12", shown), shown


def test_gdb_in_optimised_code():
    shown, _ = debug(["-O2"], "break blur.c:12", "run", "backtrace")
    assert re.search(r"#0 +blur .* at blur.c:12", shown), shown
    shown, values = debug(["-O2"], "break blur.c:12", "run", "p x[i] - i", "p s.gain", link=["-fno-vectorize"])
    assert values == ["0.5", "2"], shown


def test_sanitizers_through_scons():
    script = "from OclBuilder import build\nbuild('demo', ['main.cc'], kernels=['blur.c'], OCLFLAGS=['%s'])\n"
    write({"SConstruct": script % "-fsanitize=address,undefined"})
    scons("O=0")
    clean = run("./demo", 0, 0)
    assert (clean.stdout, clean.stderr) == ("206\n", "")
    for shift in (1, -1):
        assert_mentions(run("./demo", shift, 0, status=1).stderr, "heap-buffer-overflow", "in blur", "blur.c:11")
    assert_mentions(run("./demo", 0, 2**30).stderr, "blur.c:15:", "signed integer overflow")


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("int a[4] = {0}, *p = a; return p[argc + 3];", ["stack-buffer-overflow"]),
        ("int *p = calloc(4, 4); free(p); return p[argc];", ["heap-use-after-free"]),
        ("static int g[4]; int *volatile p = g; return p[argc + 3];", ["global-buffer-overflow"]),
    ],
)
def test_sanitizers_with_run(statement, words):
    write({"p.c": f"#include <stdlib.h>\nint main(int argc, char **argv) {{\n  {statement}\n}}\n"})
    assert_mentions(oclcc("--run", "-O0", "-fsanitize=address", "p.c", status=1).stderr, "p.c:3", *words)


def test_serial_runs_indices_in_order_on_one_thread_and_waits():
    write(
        {
            "order.c": """
                #include <oclkit/kernel.h>
                #include <stdio.h>
                static _Atomic long next;
                OCL_KERNEL void order(ocl_index x, ocl_index y, int *late) {
                  for (volatile int spin = 0; spin < 100; ++spin) {}
                  if (next++ != 1000 * y + x) *late = 1;
                  if (x == 999 && y == 199) puts("last index");
                }
            """,
            "main.cc": """
                #include "kernels.hpp"
                #include <cstdio>
                int main() {
                  oclkit::Device device;
                  oclkit::Buffer<int> late(device, 1);
                  kernels::order(device, {1000, 200}, late);
                  std::puts("launched");
                  std::printf("%d\\n", late.read()[0]);
                }
            """,
        }
    )
    oclcc("order.c", "-o", "kernels.o", "--header=kernels.hpp")
    program = host_program(".", "main.cc", "kernels.o")
    assert run(program, env={"OCLKIT_SERIAL": 1}).stdout == "last index\nlaunched\n0\n"
