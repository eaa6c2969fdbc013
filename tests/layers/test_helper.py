import shutil

import pytest
from layers.kit import PROGRAMS, build_cxx, make_example, need_mock, two_devices
from mock_driver import mock
from support import BUILD, run

CPU, GPU, ACCELERATOR, ALL = 2, 4, 8, 0xFFFFFFFF


@pytest.fixture(scope="module")
def program(tmp_path_factory, user_environment):
    directory = tmp_path_factory.mktemp("helper")
    archive = shutil.copy(BUILD / "lib/libopencl-helper.a", directory)
    return build_cxx(directory / "main", PROGRAMS / "helper.cc", archive, "-lOpenCL")


def test_functions(program):
    run(program)
    run(program)  # from the cache


def test_program_for_two_devices(program):
    run(program, env=two_devices())
    counts = [run(program, most, CPU, -1, env=two_devices()).stdout.count(",") for most in (0, 1, 5)]
    assert counts == [2, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ((1, ALL, -1), "C,"),
        ((1, GPU, -1), "G1,"),
        ((1, ALL, 2), "G1,"),
        ((0, ACCELERATOR, -1), "Error 0: no OpenCL device matches the type acc"),
        ((0, CPU, 2), "Error 0: no OpenCL device matches the type cpu"),
        ((0, ALL, 3), "Error 0: no OpenCL device matches platform index 3"),
    ],
)
def test_create_context(program, arguments, start):
    need_mock()
    output = run(program, *arguments, env=mock("Empty;One|cpu=C;Two|gpu=G1|gpu=G2")).stdout
    assert output.replace(" ,", ",").strip().startswith(start)
    assert ("G2" in output) == start.startswith("Error")


def test_example_is_right_for_any_size():
    make_example("vecmul", "CXXFLAGS=-std=c++11 -Wall -Wextra -Werror")
    for size in (0, 1, 256, 100_003):
        lines = run("./vecmul", "cgl", -1, size, -5, 5).stdout.splitlines()[1:]
        assert [line.split(",")[0] for line in lines] == [
            f"{way}: {size} of {size} right" for way in ("host", "global", "local")
        ]
    assert "__kernel" in run("./vecmul", "p").stdout
    assert "usage" in run("./vecmul", "x", status=2).stderr
    assert "'1e' is not a number" in run("./vecmul", "c", -1, "1e", status=1).stderr
