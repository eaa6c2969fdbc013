import ctypes.util
import signal

import pytest
from layers.kit import PROGRAMS, build_cxx, make_example, need_mock, two_devices
from mock_driver import mock
from support import run, write

KERNELS = {
    "own.cl": """
        #pragma OPENCL EXTENSION cl_khr_fp64 : enable
        __kernel void swap_pairs(__global int *values, __local int *pair, int i, float f, double d, char c,
                                 __global int *sum) {
          pair[get_local_id(0)] = values[get_global_id(0)];
          barrier(CLK_LOCAL_MEM_FENCE);
          values[get_global_id(0)] = pair[1 - get_local_id(0)];
          if (get_global_id(0) == get_global_offset(0)) *sum = BIAS + i + f + d + c;
        }""",
    "bad.cl": "// the first line\n__kernel void k() { oops; }",
    "negate.c": "#include <oclkit/kernel.h>\nOCL_KERNEL void negate(ocl_index i, int *v) { v[i] = -v[i]; }",
}


@pytest.fixture(scope="module")
def program(tmp_path_factory, user_environment):
    sources = [PROGRAMS / "queue.cc", PROGRAMS / "dmatrix.cc"]
    return build_cxx(tmp_path_factory.mktemp("oclalgo") / "main", *sources, "-lOCLAlgo", "-lOpenCL")


def test_host_types_need_no_library():
    build_cxx("main", "-DNDEBUG", PROGRAMS / "host_types.cc")
    run("./main")
    assert "cannot multiply 2 x 3 by 4 x 5" in run("./main", "misfit", status=-signal.SIGABRT).stderr


def test_queue(program):
    write(KERNELS)
    log = run(program, "queue").stdout
    assert log.startswith("Build log:\n") and "oops" in log


def test_context_of_two_devices(program):
    for _ in ("cold", "warm"):
        run(program, "kernel_file", env=two_devices())
    assert run(program, "indices", 0, 1, env=two_devices()).stdout.endswith(" of 2\n")


@pytest.mark.parametrize("group", ["transfers", "kernel_file"])
def test_dmatrix(program, group):
    run(program, group)


@pytest.mark.parametrize("element", ["int", "float", "double"])
def test_arithmetic_ignores_the_working_directory(program, element):
    write({"matrix.cl": "not a kernel"})
    warned = "for lack of CLBlast" in run(program, element).stderr
    assert warned == (element != "int" and not ctypes.util.find_library("clblast"))


def test_a_kernel_file_of_the_users_comes_first(program):
    write({"matrix.cl": "__kernel void mine() {}"})
    assert "it has: mine" in run(program, "kernel_file", status=3).stdout


def test_shapes_that_do_not_fit(program):
    assert "(2 x 3) * (2 x 3)" in run(program, "bad_product", status=3).stdout
    assert "2 x 3 elements are not in a buffer of 5" in run(program, "small_buffer", status=3).stdout


@pytest.mark.parametrize(
    ("arguments", "limit", "start"),
    [
        (("names", "nvidia", "GEFORCE"), None, "1:1 GeForce 9 of"),
        (("names", "", ""), None, "0:0 Core of"),
        (("indices", 1, 0), None, "1:0 Tesla of"),
        (("names", "NVIDIA", "GeForce"), "cpu", "0:0 Core of"),
        (("indices", 0, 0), "GeForce", "0:0 GeForce 9 of"),
        (("names", "AMD", ""), None, "CL_INVALID_PLATFORM"),
        (("names", "NVIDIA", "Core"), None, "CL_INVALID_DEVICE"),
        (("indices", 2, 0), None, "CL_INVALID_PLATFORM"),
        (("indices", -1, 0), None, "CL_INVALID_PLATFORM"),
        (("indices", 0, 1), None, "CL_INVALID_DEVICE"),
    ],
)
def test_choice_of_device(program, arguments, limit, start):
    need_mock()
    env = mock("Plain|cpu=Core;NVIDIA CUDA|gpu=Tesla|gpu=GeForce 9", OCLKIT_DEVICE=limit)
    fails = start.startswith("CL_")
    output = run(program, *arguments, env=env, status=3 if fails else 0).stdout
    assert output.startswith(start) and (not fails or "Tesla" in output)


def test_deduced_argument_and_static_library():
    main = """
        #include "inc/oclalgo/queue.h"
        int main() {
          oclalgo::Queue queue("", "");
          oclalgo::shared_array<int> array(1);
          oclalgo::KernelArg arg(array, oclalgo::ArgType::IN_OUT);
          oclalgo::Task task("vector.cl", "modify", "", arg, 42);
          return queue.memcpy(array, queue.EnqueueTask(task, oclalgo::Grid(1)).get()[0])[0];
        }"""
    write({"main.cc": main})
    build_cxx("main", "main.cc", "-l:libOCLAlgo.a", "-lOpenCL", standard="c++17")
    run("./main", status=42)


def test_example():
    make_example("oclalgo", "CXXFLAGS=-std=c++11 -Wall -Wextra -Werror")
    assert "agrees with the host" in run("./walks").stdout
