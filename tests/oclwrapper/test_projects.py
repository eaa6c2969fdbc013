"""Whole projects: settings, devices, the meanings of $OPENCL_DIR, and the examples."""

import os
import re
import shutil
from pathlib import Path

import pytest
from mock_driver import mock
from oclwrapper.kit import KIT, LIBRARIES, PROGRAMS, TWO_CPUS, cxx, failure, scons
from support import ROOT, run, write

READ_WRITE, USE_HOST, ALLOC_HOST, COPY_HOST = 1, 8, 16, 32
EXAMPLES = ROOT / "examples/matrix"


@pytest.fixture(scope="module")
def devices_object(tmp_path_factory):
    return cxx(tmp_path_factory.mktemp("devices") / "devices.o", "-c", PROGRAMS / "devices.cc")


# What PoCL 3 and PoCL 5 call those two CPU devices.
SERIAL, THREADED = "(basic|cpu-minimal)", "(pthread|cpu-(?!minimal))"


def linked_with(devices_object, *options):
    """One object, compiled with no macros, so that only the project's library can carry the options."""
    write({"SConstruct": "from OclBuilder import initOcl\ninitOcl()\n"})
    scons(*options)
    run("g++", devices_object, "-L.", f"-L{KIT}", *LIBRARIES, "-o", "devices")
    return "./devices"


def test_device_choice(devices_object):
    program = cxx("devices", devices_object, *LIBRARIES)
    assert re.search(f"Device Info:\nCL_DEVICE_NAME\t{THREADED}", run(program, env=TWO_CPUS).stdout)
    for request, missing in [("true", "gpu"), ("selectGPU", "gpu"), ("selectACC", "acc")]:
        assert f"the type {missing}" in failure(program, request, env=TWO_CPUS)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("dev=CPU nth=3 mode=0", f"device 0 nth 3 flags {READ_WRITE | COPY_HOST}\n"),
        ("cpu=1 nth=4", f"device 1 nth 4 flags {READ_WRITE | COPY_HOST | ALLOC_HOST}\n"),
        ("dev=CPU devidx=1 platidx=0 mode=2", f"device 1 nth 1 flags {READ_WRITE | USE_HOST}\n"),
    ],
)
def test_settings_reach_the_library(devices_object, options, expected):
    result = run(linked_with(devices_object, *options.split()), "settings", env=TWO_CPUS)
    assert (result.stdout, result.stderr) == (expected, "")


def test_reports(devices_object):
    result = run(linked_with(devices_object, "dev=CPU", "info=1", "v=1"), "settings", env=TWO_CPUS)
    assert result.stdout.startswith("Platform Info:\n")
    assert re.search(f"\nDevice Info:\nCL_DEVICE_NAME\t{SERIAL}", result.stdout)
    assert re.search(SERIAL, result.stderr)


def test_gpu_program_without_a_gpu(devices_object):
    program = linked_with(devices_object, "dev=GPU")
    message = failure(program, env=TWO_CPUS)
    assert all(re.search(word, message) for word in ["gpu", SERIAL, THREADED, "OCLKIT_DEVICE=cpu"])
    assert run(program, "settings", env={**TWO_CPUS, "OCLKIT_DEVICE": "cpu"}).stdout.startswith("device 0 nth 1")


def test_second_run_uses_the_cache(devices_object):
    program = cxx("devices", devices_object, *LIBRARIES)
    env = {"OCLKIT_LOG": 1, "OCLKIT_CACHE_DIR": Path("cache").resolve(), "POCL_KERNEL_CACHE": 0}
    first, second = run(program, "settings", env=env), run(program, "settings", env=env)
    assert "cache miss" in first.stderr and "cache hit" in second.stderr
    assert first.stdout == second.stdout


def test_fpga_build_loads_a_binary():
    write(
        {
            "main.cc": """
            #include "OclWrapper.h"
            int main() {
              OclWrapper compiler;
              compiler.buildProgram("other.cl", "");
              compiler.storeBinary("kernels.aocx");
              std::cout << OclWrapper("kernels.cl", "answer").kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();
            }
            """
        }
    )
    assert run(cxx("main", "-DFPGA", "main.cc", *LIBRARIES)).stdout == "answer"


@pytest.mark.parametrize("meaning", ["checkout", "staged", "parent"])
def test_opencl_dir(meaning):
    Path("OpenCLIntegration").symlink_to(ROOT)
    directory = {"checkout": ROOT, "staged": KIT, "parent": Path.cwd()}[meaning]
    entries = """OclBuilder.py ocl_env.sh bin/test_gpu.pl OclWrapper.h OclWrapperF.h OclWrapperC.h DeviceInfo.h
        PlatformInfo.h Timing.h OclKernelFunctor.h cl.hpp CL/cl.hpp DeviceInfo.cc OclWrapperF.cc lib/libOclWrapper.a
        Perl/OclWrapper.pm Perl/CTypes.pm Perl/SConstruct.Perl.py"""
    for toolkit in [directory / "OpenCLIntegration", *([] if meaning == "parent" else [directory])]:
        assert [entry for entry in entries.split() if not (toolkit / entry).is_file()] == []
        write({"main.cc": f'#include "{toolkit}/OclWrapperF.h"\n'})
        assert "class OclWrapper " in run("g++", "-E", "main.cc").stdout


@pytest.mark.parametrize("name", ["cxx", "c", "fortran", "perl", "make"])
def test_example(name):
    shutil.copytree(EXAMPLES / name, "example")
    os.chdir("example")
    if name == "make":
        run("make", env={"OPENCL_DIR": ROOT})
    elif name != "perl":
        scons("-j2")
    programs = [path.resolve() for path in Path().glob("matrix*") if not path.suffix]
    assert run(*(programs or ["perl", "matrix.pl"])).stdout.startswith("0 wrong elements, ")


def test_make_finds_the_settings_whichever_directory_comes_first(library):
    write(
        {
            "main.f95": """
            use oclWrapper
            integer :: seen(2)
            call oclInit('kernels.cl', 'macros')
            call oclMakeWriteBuffer(oclBuffers(1), 8)
            call oclSetArrayArg(0, oclBuffers(1))
            call runOcl(1, 1)
            call oclRead1DIntArrayBuffer(oclBuffers(1), [2], seen)
            print '(i0)', seen(1)
            end
            """,
            "Makefile": f"""
            LIBRARIES = -lOclWrapperF -lOclWrapper -lOpenCL -lstdc++
            all: main.f95 {library}/oclWrapper.o
            \tgfortran -I{library} -o project_first $^ -L{library} -L$(OPENCL_DIR) $(LIBRARIES)
            \tgfortran -I{library} -o toolkit_first $^ -L$(OPENCL_DIR) -L{library} $(LIBRARIES)
            """,
        }
    )
    run("make")
    assert run("./project_first").stdout == run("./toolkit_first").stdout == "7\n"


def test_indices_count_devices_of_one_type():
    write(
        {
            "main.cc": """
            #include "OclWrapper.h"
            static void show(const OclWrapper &ocl) {
              std::cout << ocl.devices[ocl.deviceIdx].getInfo<CL_DEVICE_NAME>().substr(0, 2) << ' ' << ocl.platformIdx
                        << ':' << ocl.deviceIdx << '/' << ocl.devices.size() << ", ";
            }
            int main() {
              OclWrapper ocl;
              show(ocl), show(OclWrapper(1)), show(OclWrapper(0, 2)), show(OclWrapper(false)), show(OclWrapper(true));
              ocl.selectACC(), show(ocl);
              ocl.selectDevice(1, 0, CPU), show(ocl);
              ocl.selectGPU(), show(ocl);
              show(OclWrapper(GPU)), ocl.selectDevice(CPU), show(ocl), ocl.selectDevice(2, ACC), show(ocl);
              std::cout << ocl.hasGPU(0) << ocl.hasGPU(1) << ocl.hasACC(2) << ocl.nDevices(1, "") << ocl.nPlatforms;
            }
            """
        }
    )
    machine = mock("A|cpu=c0;B|cpu=c1|gpu=g0|gpu=g1;C|acc=a0|gpu=g2")
    assert run(cxx("main", "-DDEV_GPU", "main.cc", *LIBRARIES), env=machine).stdout == (
        "g0 1:0/2, g1 1:1/2, g2 2:0/1, c0 0:0/1, g0 1:0/2, a0 2:0/1, c1 1:0/1, g0 1:0/2, "
        "g0 1:0/2, c0 0:0/1, a0 2:0/1, 01133"
    )
