"""Faults among threads, exit, and queues that grow, stall or die. scenarios.cc has the scenarios."""

from pathlib import Path

import pytest
from mock_driver import mock, take_log
from support import BUILD, ON_CPU, on_nvidia, run, write

IMAGES = pytest.mark.parametrize("image", [None, "portable"])
NVIDIA = "NVIDIA CUDA|gpu=Mock H100"


def lives(*words, status=0, env=None, **settings):
    return run(BUILD / "tests/runtime-lives", *words, status=status, env={**(env or {}), **settings}, timeout=120)


@IMAGES
def test_each_thread_is_told_once(image):
    assert lives("told", OCLKIT_IMAGE=image).stdout.splitlines() == [
        *(f"{wait} 1" for wait in ["event", "finish", "get", "map", "read", "sum"]),
        *["before 0", "launcher 1", "older 1", "newer 0", "other device 0", "before a gate 1", "behind it 1"],
        *["missed 0"] * 4,
    ]


@IMAGES
@pytest.mark.parametrize(("how", "status"), [("open", 1), ("closed", 1), ("thread", 1), ("status", 7), ("heard", 0)])
def test_a_fault_that_nobody_collects(image, how, status):
    result = lives("unheard", how, status=status, OCLKIT_IMAGE=image)
    assert result.stderr.count("assertion 'x[i] % 2 == 0' failed") == (how != "heard")
    assert (result.stdout, Path("file.txt").read_text(), Path("stream.txt").read_text()) == (
        "handler\n",
        "file",
        "stream",
    )


def test_such_a_fault_in_fortran_and_perl():
    write(
        {
            "k.c": "#include <oclkit/kernel.h>\n#include <stdlib.h>\nOCL_KERNEL void quit(void) { abort(); }",
            "main.f90": """
                use oclkit
                use kernels
                type(ocl_device) :: device
                call device%open()
                call kernels_quit(device)
                open (10, file='unit.txt')
                write (10, '(a)') 'unit'
                print '(a)', 'printed'
                if (command_argument_count() > 0) stop
                end
            """,
            "main.pl": "use OclKit; OclKit::Module->new('./k.so')->quit(OclKit::Device->new); print 'printed'",
        }
    )
    run("oclcc", "k.c", "-o", "kernels.o", "--fortran-module=stubs.f90")
    flags = run("pkg-config", "--cflags", "--libs", "oclkit").stdout.split()
    run("gfortran", "stubs.f90", "main.f90", "kernels.o", "-o", "main", *flags)
    run("oclcc", "-shared", "k.c", "-o", "k.so")
    for command in [["./main"], ["./main", "stop"], ["perl", "main.pl"]]:
        result = run(*command, status=1)
        assert "quit: abort() was called" in result.stderr
        assert result.stdout.strip() == "printed"
        assert Path("unit.txt").read_text() == "unit\n"


@IMAGES
def test_such_a_fault_of_a_kernel_that_the_program_enqueues(image):
    write({"k.c": "#include <oclkit/kernel.h>\n#include <stdlib.h>\nOCL_KERNEL void k(void) { abort(); }"})
    assert "k: abort() was called" in lives("direct", "k.c", status=1, OCLKIT_IMAGE=image).stderr


def test_threads_share_a_layers_program():
    write({"k.c": "#include <oclkit/kernel.h>\nint turns;\nOCL_KERNEL void k(int *turn) { *turn = ++turns; }"})
    assert lives("shared-program", "k.c").stdout == "10\n"


@pytest.mark.parametrize(("how", "output"), [("read", "4\n4\n"), ("launch", "5\n6\n"), ("new", "2\n1\n")])
def test_static_destructors_use_machine_code(how, output):
    assert lives("statics", how, env=ON_CPU).stdout == output


@pytest.mark.parametrize(("how", "output"), [("launch", "5\n"), ("new", "")])
def test_static_destructors_cannot_compile(how, output):
    result = lives("statics", how, status=1, env=ON_CPU, OCLKIT_IMAGE="portable")
    assert "cannot compile a kernel once the process has begun to exit" in result.stderr
    assert (result.stdout, Path("file.txt").read_text()) == (output, "file")


def test_the_library_has_no_static_object_to_destroy():
    """It would be gone before the destructors of the program's older ones."""
    symbols = run("nm", "-A", "-u", BUILD / "lib/libOclWrapper.a").stdout.splitlines()
    assert any(line.endswith(" on_exit") for line in symbols)
    with_streams = {line.split()[0] for line in symbols if "ios_base4Init" in line}
    assert {line.split()[0] for line in symbols if line.endswith(" __cxa_atexit")} <= with_streams


def test_static_destructors_after_a_driver_has_gone():
    result = lives("statics", "read", status=1, env=mock())
    assert "OpenCL cannot be used once the process has begun to exit" in result.stderr
    assert (result.stdout, Path("file.txt").read_text()) == ("4\n", "file")


@IMAGES
@pytest.mark.parametrize("how", ["opener", "exiter", "launching", "callback"])
def test_exit_and_other_threads(image, how):
    if how == "callback" and on_nvidia():
        pytest.skip("NVIDIA's driver may hang after an event's callback")
    cold = {"OCLKIT_CACHE": "off", "POCL_CACHE_DIR": Path("pocl").resolve()}
    result = lives("threads", how, env=cold, OCLKIT_IMAGE=image)
    assert (result.stdout, result.stderr) == ("greetings\n", "")


@pytest.mark.parametrize(
    ("how", "status", "output", "message"),
    [
        ("opens", 0, "greetings\n", ""),
        ("signal", 1, "signal\n", "abandoned at exit, after a signal"),
        ("handler exits", 4, "", ""),
        ("forgotten", 1, "", "waits for a user event"),
    ],
)
def test_exit_waits_for_work(how, status, output, message):
    if how != "opens" and on_nvidia():
        pytest.skip("NVIDIA's driver may itself wait at exit for a queue that is held")
    result = lives("in-flight", how, status=status)
    assert message in result.stderr if message else result.stderr == ""
    assert (result.stdout, Path("file.txt").read_text()) == ("greetings\n" + output, "file")


@pytest.mark.parametrize("queue", ["private", "raw"])
def test_every_command_pushes_back(queue):
    assert lives("growth", queue).stdout == ""


@pytest.mark.parametrize("gate", ["known", "hidden"])
def test_pushing_back_is_no_deadlock(gate):
    assert lives("held", gate).stdout == "right\n"


def test_commands_start_without_a_wait():
    lives("starts")


def test_commands_start_on_rusticl():
    write({"vendors/rusticl.icd": "libRusticlOpenCL.so.1\n"})
    rusticl = {"OCL_ICD_VENDORS": f"{Path.cwd()}/vendors/", "OCL_ICD_FILENAMES": None, "RUSTICL_ENABLE": "llvmpipe"}
    rusticl |= {"OCLKIT_DEVICE": "rusticl", "OCLKIT_IMAGE": None, "MESA_SHADER_CACHE_DISABLE": "true"}
    if run("oclinfo", env=rusticl, status=None).returncode != 0:
        pytest.skip("needs rusticl: mesa-opencl-icd")
    lives("starts", env=rusticl)


@pytest.mark.parametrize(("machine", "flushes"), [("Mock|gpu=Mock GPU", 4), (NVIDIA, 0)])
def test_each_command_is_flushed_where_that_is_needed(machine, flushes):
    def count(rounds):
        lives("commands", rounds, env=mock(machine))
        return len(take_log("flush"))

    assert count(11) - count(1) == 10 * flushes


@pytest.mark.parametrize(
    ("how", "failure", "status"),
    [
        ("wait", "clWaitForEvents:2+", -9999),
        ("read", "clEnqueueReadBuffer:1+", -5),
        ("launch", "clEnqueueNDRangeKernel:5+", -36),
        ("allocate", "clCreateBuffer:6+", -9999),
    ],
)
def test_a_dead_queue_names_the_kernels_since_the_last_wait(how, failure, status):
    message = lives(
        "death", how, status=3, env=mock(NVIDIA, OCLKIT_MOCK_FAIL=failure, OCLKIT_MOCK_STATUS=status)
    ).stderr
    assert f"({status})" in message
    assert "launched on Mock H100 since its last successful wait: 'increment', 'total'" in message
    assert "misaligned" in message


def test_a_dead_queue_that_nobody_waits_for():
    message = lives("death", status=1, env=mock(NVIDIA, OCLKIT_MOCK_FAIL="clFinish:2+")).stderr
    assert message.count("'increment', 'total'") == 1


def test_a_read_never_outlives_its_container():
    assert lives("unwinding").stdout.split() == ["ended", "ended", "pending", "released"]
