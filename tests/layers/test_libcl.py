import os
import re
import shutil
from pathlib import Path

import pytest
from layers.kit import PROGRAMS, build, make_example, need_mock
from mock_driver import mock
from support import BUILD, ROOT, run, write

PARAMETERS = "__global const int *a, __global const int *b, __global int *c"
THREE = f"__kernel void add({PARAMETERS}) {{ int i = get_global_id(0); c[i] = a[i] + b[i]; }}"
FOUR = f"""#include "kernel_structs.h"
    __kernel void add({PARAMETERS}, __constant t_test *test) {{
      int i = get_global_id(0);
      c[i] = a[i] + b[i] + test->val1 + test->val2 + EXTRA;
    }}"""
# Larger than the struct that the library was compiled with.
STRUCTS = "typedef struct s_test { int unused[100]; int val1; int val2; } t_test;"
LINES = dict(re.findall(r'#define (\w+) "(.*)\\n"', (ROOT / "runtime/compat/libcl/include/cl_errors.h").read_text()))


@pytest.fixture(scope="module")
def program(tmp_path_factory, user_environment):
    directory = tmp_path_factory.mktemp("libcl")
    write({directory / "kernel_structs.h": STRUCTS})
    return build(directory / "main", f"-I{directory}", PROGRAMS / "libcl.c", BUILD / "lib/libcl.a")


@pytest.mark.parametrize("count", [128, 1009, 0])
def test_both_generations(program, count):
    write({"three.cl": THREE, "four.cl": FOUR, "kernel_includes/kernel_structs.h": STRUCTS})
    run(program, "first", "three.cl", "add", count)
    run(program, "final", "four.cl", "add", count)


def test_large_file_and_c_file(program):
    entry = "OCL_KERNEL void add(ocl_index i, const int *a, const int *b, int *c) { c[i] = a[i] + b[i]; }"
    write({"a b.cl": "\ufeff" + "// padding\r\n" * 100_000 + THREE, "add.c": f"#include <oclkit/kernel.h>\n{entry}"})
    run(program, "first", "a b.cl", "add", 64)
    run(program, "first", "add.c", "add", 70)


@pytest.mark.parametrize(
    ("arguments", "macro", "cause"),
    [
        ("first none.cl add 64", "KERNEL_LOAD_ERR", "none.cl.*No such file"),
        ("first bad.cl add 64", "PROGRAM_BUILD_ERR", r"bad.cl:2:.*'oops'"),
        ("first three.cl dad 64", "KERNEL_CREAT_ERR", "no kernel 'dad'; it has: add"),
        ("first three.cl add -1", "BUFF_CREAT_ERR", "the range is -1"),
        ("final three.cl add 64", "ARG_ERR", "argument index 3"),
        ("first more.cl add 64", "EXEC_ERR", "has not been set"),
    ],
)
def test_mistakes(program, arguments, macro, cause):
    more = f"__kernel void add({PARAMETERS}, int n) {{}}"
    write({"three.cl": THREE, "bad.cl": b"\n__kernel void add() { oops; }", "more.cl": more})
    result = run(program, *arguments.split(), status=1)
    assert result.stdout.splitlines()[0] == LINES[macro]
    assert re.search(cause, result.stdout + result.stderr)


@pytest.mark.parametrize(
    ("platforms", "failing", "macro"),
    [
        ("", "", "PLATFORM_ERR"),
        ("Empty", "", "DEVICE_ERR"),
        ("Mock|gpu=G", "clCreateContext", "CONTEXT_ERR"),
        ("Mock|gpu=G", "clCreateCommandQueue", "QUEUE_ERR"),
        ("Mock|gpu=G", "clCreateProgramWithSource", "PROGRAM_ERR"),
        ("Mock|gpu=G", "clEnqueueWriteBuffer", "BUFF_CPY_ERR"),
        ("Mock|gpu=G", "clEnqueueReadBuffer", "BUFF_READ_ERR"),
    ],
)
def test_driver_failures(program, platforms, failing, macro):
    need_mock()
    write({"three.cl": THREE})
    result = run(
        program, "first", "three.cl", "add", 64, env=mock(platforms, OCLKIT_MOCK_FAIL=f"{failing}:1"), status=1
    )
    assert result.stdout == LINES[macro] + "\n"
    assert failing in result.stderr


def test_print_log(program):
    write({"bad.cl": "__kernel void add() { oops; }"})
    assert "oops" in run(program, "log", "bad.cl", "add", 1, status=1).stdout


def test_complex_functions_agree_with_the_hosts():
    shutil.copy(PROGRAMS / "complex.cl", ".")
    build("main", PROGRAMS / "complex.c", "-lcl", "-lOpenCL", standard="c11")
    run("./main", "", 3e-6)
    run("./main", "-cl-std=CL1.1", 3e-6)
    run("./main", "-D TEST_DOUBLE_SUPPORT=1", 1e-14)


def sums(*arguments):
    return [int(line.split(" = ")[1]) for line in run("./cl_test", *arguments).stdout.splitlines()]


def test_template_follows_edited_headers():
    make_example("libcl")
    assert sums() == [1030] * 1024
    assert Path("kernel_includes/cl_complex.h.cl").exists()
    os.chdir(shutil.copytree(".", f"{Path.cwd()}'s copy"))
    header = Path("libcl/includes/cl_user_structs.h")
    header.write_text(re.sub(r"  (int \*a|cl_mem a_mem_obj);", r"  char mine[40];\n\g<0>", header.read_text()))
    run("make")
    assert sums(7) == [13] * 7


def test_template_takes_the_first_generations_structs():
    make_example("libcl", "-n")
    structs = """
        typedef struct s_elements { int *a, *b, NDRANGE; char *kernel_name, *function_name; } t_elems;
        typedef struct s_cl_items { cl_mem a_mem_obj, b_mem_obj, c_mem_obj; } t_cl_items;"""
    main = """
        #include "libcl.h"
        int main(void) {
          t_elems *elems = init_opencl_elems(1, "kernels/kernel.cl", "add");
          *elems->a = 20, *elems->b = 22;
          return *opencl_calc(init_opencl_structs(), elems);
        }"""
    write({"libcl/includes/cl_user_structs.h": structs, "main.c": main, "kernels/kernel.cl": THREE})
    run("make")
    run("./cl_test", status=42)
