import re
import sys

import pytest
from layers.kit import PROGRAMS, build, build_cxx, make_example, need_mock
from mock_driver import mock
from support import BUILD, on_nvidia, run


@pytest.fixture(scope="module")
def program(tmp_path_factory, user_environment):
    return build(tmp_path_factory.mktemp("telajax") / "main", PROGRAMS / "telajax.c", "-ltelajax", "-lOpenCL")


@pytest.mark.parametrize("group", ["first_generation", "events", "two_bodies"])
def test_group(program, group):
    run(program, group)


def test_out_of_order_queue(program):
    assert run(program, "events", "describe", env={"TELAJAX_OOO": "1"}).stdout.endswith(", out of order\n")
    assert run(program, "describe", env={"TELAJAX_OOO": "10"}).stdout.endswith(", in order\n")


@pytest.mark.parametrize("image", [None, "portable"])
def test_ranges_flags_and_output(program, image):
    result = run(program, "ranges_and_flags", "printing", env={"OCLKIT_IMAGE": image})
    assert sorted(result.stdout.splitlines()) == ["24 4003.0", "41 0" if on_nvidia() else "41 7"]
    warnings = [line for line in result.stderr.splitlines() if "Kalray" in line]
    assert len(warnings) == 1 and warnings[0].endswith(": -mhypervisor -lutask -lvbsp")


def test_cycle_counter(program):
    result = run(program, "cycles", status=None)
    if "readcyclecounter" in result.stderr:
        pytest.skip("this device's image has no cycle counter")
    assert result.returncode == 0, result.stderr


def test_mistakes_name_their_causes(program):
    messages = run(program, "mistakes").stderr
    for cause in [
        "telajax_kernel_build: the source is null",
        "telajax_kernel_build: the wrapper is null",
        r"kernel.c:3:\d+: error: .*'missing'",
        r"wrapper.cl:2:\d+: error: .*'oops'",
        r"undefined .*'_step'",
        r"'aplpy'.*apply",
        "--no-such-flag",
        "1152921504606846976 bytes is over the limit",
        "97 bytes at offset 0: the buffer has 96",
        "1 to 3 dimensions, not 4",
        "global size 10 is not a multiple of the work-group size 4",
        r"telajax_device_waitall: .*kernel.c:2",
        "argument index 0, of 8 bytes",
        "telajax_kernel_enqueue: .*has failed at argument index 0",
    ]:
        assert re.search(cause, messages), cause


def test_only_a_cold_cache_needs_oclcc(program):
    without = {"OCLKIT_OCLCC": "/no/such/oclcc"}
    assert "Looked for:\n  /no/such/oclcc" in run(program, "no_compiler", env=without).stderr
    run(program, "two_bodies")
    run(program, "two_bodies", env=without)


@pytest.mark.parametrize(
    ("wanted", "devices", "name"),
    [
        (None, "cpu=C|gpu=G|acc=A", "A"),
        (None, "cpu=C|gpu=G", "G"),
        ("CPU", "gpu=G|cpu=C", "C"),
        ("GPU", "cpu=C|gpu=G", "G"),
        ("ACCELERATOR", "gpu=G|acc=A", "A"),
        ("gpu", "cpu=C|gpu=G", "C"),
    ],
)
def test_device_type(program, wanted, devices, name):
    need_mock()
    result = run(program, "describe", env=mock(f"Mock|{devices}", TELAJAX_DEVICE_TYPE=wanted))
    assert result.stdout.split(",")[0].strip() == name
    assert ("no accelerator; using 0:1 G" in result.stderr) == (wanted is None and name == "G")


def test_missing_type_lists_the_devices(program):
    need_mock()
    assert "Only One" in run(program, env=mock("Mock|cpu=Only One", TELAJAX_DEVICE_TYPE="GPU"), status=3).stderr


def test_static_library_and_cxx():
    build("static", PROGRAMS / "telajax.c", f"-L{BUILD}/lib64", "-ltelajax_static", "-lOpenCL")
    run("./static", "first_generation")
    assert "libtelajax" not in run("ldd", "./static").stdout
    build_cxx("cxx", "-x", "c++", PROGRAMS / "telajax.c", "-ltelajax", "-lOpenCL")
    run("./cxx", "first_generation")


def test_foreign_function_interface():
    assert run(sys.executable, PROGRAMS / "telajax_ffi.py").stdout == "False [2, 4, 6] 1 [3, 1, 1]\n"


def test_example():
    make_example("telajax")
    assert "agree with the host" in run("./smooth").stdout
