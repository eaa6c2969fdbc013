"""Modules that oclcc makes: their stubs, loading them from files, and building them at run time."""

import re
import string
from pathlib import Path

import pytest
from support import BUILD, ON_CPU, ROOT, run, write

HERE = Path(__file__).parent
ENTRY = "#include <oclkit/kernel.h>\nOCL_KERNEL void k(ocl_index i, int *out) { out[i] = VALUE + i; }\n"
WRAPPER = "int triple(int);\nkernel void k(global int *out) { out[get_global_id(0)] = triple(get_global_id(0)); }\n"
CXX = ["g++", "-std=c++17", "-Wall", "-Wextra", f"-I{BUILD}/include"]


@pytest.mark.parametrize("image", [None, "portable"])
def test_stubs(image):
    run(BUILD / "tests/runtime-api", "--run_test=stubs", "--catch_system_errors=no", env={"OCLKIT_IMAGE": image})


def test_wrong_arguments_do_not_compile():
    mistakes = {
        "saxpy(d, 1, 1, x, Buffer<double>())": "saxpy: argument 3 'y' is 'float *', so pass a Buffer of float",
        "saxpy(d, 1, 1, y, x)": "saxpy: argument 3 'y' is 'float *', which the kernel may change",
        "saxpy(d, 1, 1, std::vector<float>(), y)": "saxpy: argument 2 'x'",
        "saxpy(d, 1, y, x, y)": "saxpy: argument 1 'a'",
        "number(d, 1, 1.0F, Buffer<int>())": "number: argument 1 'n' is 'int', so pass an integer",
        "count(d, Buffer<unsigned>())": "count: argument 1 'out'",
        "device(d, 1, 1, 0)": "device: argument 2 'range' is 'int *', which the kernel may change",
        "weigh(d, 1, Retyped(), Buffer<Body>())": "member 'position' of 'Body'",
        "weigh(d, 1, Body(), Buffer<Moved>())": "member 'mass' of",
        "set_table(d, 1)": "variable 'table' is 'int[4]'",
    }
    run("oclcc", HERE / "kernels.c", "-o", "kernels.o", "--header=kernels.hpp", "--images=native")
    write(
        {
            "main.cc": """
                #include "kernels.hpp"
                #include "types.h"
                using oclkit::Buffer;
                struct Retyped { int position[3]; decltype(Body::inner) inner; Colour colour; unsigned flag : 1; };
                struct Moved { float position[3]; struct { double mass; char tag; } inner; Colour colour; int flag; };
                void f(oclkit::Device d, const Buffer<float> &x, Buffer<float> &y) {
            """
            + "".join(f"kernels::{call};" for call in mistakes)
            + "}"
        }
    )
    errors = run(*CXX, f"-I{HERE}", "-fsyntax-only", "main.cc", status=1).stderr
    failed = "\n".join(line for line in errors.splitlines() if "static assertion failed" in line)
    assert [message for message in mistakes.values() if message not in failed] == []


def test_stubs_survive_one_letter_macros():
    run("oclcc", HERE / "kernels.c", "-o", "kernels.o", "--header=kernels.hpp", "--images=native")
    write({"main.cc": '#include "kernels.hpp"\n'})
    run(*CXX, "-Werror", "-fsyntax-only", *(f"-D{letter}=1" for letter in string.ascii_uppercase), "main.cc")


def test_the_manuals_example_with_the_clhpp_adapters():
    blocks = dict(re.findall(r"```(c|cpp)\n(.*?)```", (ROOT / "docs/cxx-api.md").read_text(), re.DOTALL))
    adapters = "#include <oclkit/opencl.hpp>\n" + blocks["cpp"].replace(
        "double total", "x = oclkit::from_cl<float>(oclkit::from_cl(to_cl_queue(device)), to_cl(x)); double total"
    )
    write({"kernels.c": blocks["c"], "main.cc": adapters})
    run("oclcc", "kernels.c", "-o", "kernels.o", "--header=kernels.hpp")
    run(*CXX, "-Werror", "-Wpedantic", "main.cc", "kernels.o", *run("pkg-config", "--libs", "oclkit").stdout.split())
    assert run("./a.out", env={"LD_LIBRARY_PATH": None}).stdout == "40 90\n"


def shared(value):
    write({"k.c": ENTRY})
    run("oclcc", "-shared", f"-DVALUE={value}", "k.c", "-o", f"m{value}.so")
    return Path(f"m{value}.so")


def test_a_changed_file_gives_the_new_code(probe):
    assert probe("load", shared(1), shared(5)).stdout == "1 2 3 4\n5 6 7 8\n1 2 3 4\n"


def test_damaged_modules(probe):
    good = shared(1).read_bytes()
    record = good.index(b"\x89OCLKIT\n")

    def changed(at, byte):
        return good[:at] + bytes([byte]) + good[at + 1 :]

    for content, cause in [
        (b"", "not an ELF file"),
        (good[:20], "cut short"),
        (good[: len(good) // 2], "cut short"),
        (changed(record + 60, good[record + 60] ^ 1), "checksum"),
        (changed(0x1010, good[0x1010] ^ 1), "checksum"),
        (changed(record + 8, 99), "format version 99"),
        (Path("/bin/true").read_bytes(), "0 linked modules"),
    ]:
        Path("bad.so").write_bytes(content)
        assert cause in probe("load", "bad.so", status=3).stderr


def test_run_time_builds_are_cached_by_content(probe):
    write({"a $b#/k.c": '#include "v.h"\n' + ENTRY, "a $b#/v.h": "#define VALUE (10 + D)"})
    no_compiler = {"OCLKIT_OCLCC": "/gone/oclcc"}
    assert "/gone/oclcc" in probe("compile", "a $b#/k.c", "-DD=0", env=no_compiler, status=3).stderr
    assert probe("compile", "a $b#/k.c", "-DD=0").stdout == "10 11 12 13\n"
    assert probe("compile", "a $b#/k.c", "-DD=0", env=no_compiler).stdout == "10 11 12 13\n"
    assert probe("compile", "a $b#/k.c", "-DD=1").stdout == "11 12 13 14\n"
    write({"a $b#/v.h": "#define VALUE (20 + D)"})
    assert probe("compile", "a $b#/k.c", "-DD=0").stdout == "20 21 22 23\n"


def test_compiler_messages_reach_the_caller(probe):
    write({"k.c": ENTRY})
    assert re.search(r"k\.c:2:.*VALUE", probe("compile", "k.c", status=3).stderr)


def test_wrapper_with_a_stored_object(probe):
    write({"k.cl": WRAPPER, "lib.c": "int triple(int x) { return 3 * x; }"})
    run("oclcc", "-c", "lib.c", "-o", "lib.o")
    assert probe("compile", "k.cl", "lib.o").stdout == "0 3 6 9\n"
    assert probe("layer", "", "k.cl", "lib.c").stdout == "0 3 6 9\n"


def test_layers_take_c_and_modules(probe):
    assert probe("layer", "", shared(2)).stdout == "2 3 4 5\n"
    assert probe("layer", "-D VALUE=7 -cl-mad-enable", "k.c").stdout == "7 8 9 10\n"


def test_layers_get_reductions_output_and_faults(probe):
    write(
        {
            "k.c": r"""
                #include <assert.h>
                #include <oclkit/kernel.h>
                #include <stdio.h>
                OCL_KERNEL void k(ocl_index i, OCL_SUM int out[4]) {
                  if (i == 3) printf("%-*s|%5.2f|%hhd|%lx|%%\n", 4, "ab", 1.5, 257, 1L << 40);
                  assert(i != BAD);
                  out[i % 2] += i;
                }
            """
        }
    )
    assert probe("layer", "-DBAD=9", "k.c").stdout == "ab  | 1.50|1|10000000000|%\n2 4 0 0\n"
    assert "k.c:6" in probe("layer", "-DBAD=2", "k.c", status=3).stderr


def test_address_sanitizer_sees_an_overrun(probe):
    if "san.so" in run("readelf", "-d", BUILD / "tests/runtime-probe").stdout:
        pytest.skip("this needs programs that are built without sanitizers")
    write({"k.c": ENTRY.replace("out[i]", "out[i + *(volatile int[]){1}]")})
    command = ["compile", "k.c", "-DVALUE=0", "-g", "-fsanitize=address"]
    assert "must be linked with that too" in probe(*command, env=ON_CPU, status=3).stderr
    runtime = run("gcc", "-print-file-name=libasan.so").stdout.strip()
    report = probe(*command, env={**ON_CPU, "LD_PRELOAD": runtime}, status=1).stderr
    assert "heap-buffer-overflow" in report
    assert "k.c:2" in report
