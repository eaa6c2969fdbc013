"""The C++ headers, with the toolkit's own library."""

import re
from pathlib import Path

import pytest
from mock_driver import mock
from oclwrapper.kit import KIT, LIBRARIES, PROGRAMS, TWO_CPUS, cxx, failure
from support import run, write


def test_class():
    result = run(cxx("class", PROGRAMS / "class.cc", *LIBRARIES))
    assert result.stdout == "checked\n"
    assert "global range is 0" in result.stderr


def test_old_bindings():
    assert run(cxx("bindings", PROGRAMS / "bindings.cc", *LIBRARIES)).stdout == "checked\n"


@pytest.mark.parametrize(
    ("flags", "text"),
    [
        (
            ["-std=c++20", "-DCL_TARGET_OPENCL_VERSION=220", "-DCL_HPP_TARGET_OPENCL_VERSION=210", "-DMRMODE=2"],
            """
            #include <OclWrapperF.h>
            using namespace cl;
            using namespace std;
            size_t plain; vector<Platform> platforms; string name;
            static_assert(CL_MEM_READ_MODE == CL_MEM_USE_HOST_PTR);
            """,
        ),
        (
            ["-DMRMODE=1", "-DKERNEL=1", "-DSELECT=1", "-DWIDTH=1", "-DREF=1", "-DVERBOSE", "-pedantic"],
            """
            #define CL_HPP_TARGET_OPENCL_VERSION 200
            #include <CL/opencl.hpp>
            #include "Timing.h"
            #include "OclWrapper.h"
            #include <CL/cl.hpp>
            cl::Program program(std::vector<std::string>(1, "text"));
            std::map<int, std::ifstream> files; std::stringstream text;
            static_assert(CL_MEM_READ_MODE == (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR), "");
            """,
        ),
        (
            ["-DCL_TARGET_OPENCL_VERSION=110"],
            """
            #include <CL/cl.h>
            #define Bool int /* as X11 has it */
            #include "OclKernelFunctor.h"
            #include "OclWrapper.h"
            #include <thread>
            using namespace std;
            size_t plain; vector<Platform> platforms; array<string, 2> names; OclWrapper ocl, oclwrapper;
            cl_int old(cl::CommandQueue &queue) { return queue.enqueueBarrier(); }
            """,
        ),
    ],
    ids=["opencl2", "clhpp-first", "cl.h-first"],
)
def test_include_orders(flags, text):
    write({"main.cc": text})
    cxx("unused", "-fsyntax-only", "-Wno-deprecated-declarations", *flags, "main.cc")


def test_helper_headers_need_no_library():
    write(
        {
            "main.cc": """
            #include "../OpenCLIntegration/DeviceInfo.h"
            #include "PlatformInfo.h"
            #include "Timing.h"
            static void checkErr(cl_int code, const char *) { if (code) std::exit(3); }
            int main() {
              std::vector<cl::Platform> platforms;
              std::vector<cl::Device> devices;
              checkErr(cl::Platform::get(&platforms), "get");
              checkErr(platforms[0].getDevices(CL_DEVICE_TYPE_ALL, &devices), "getDevices");
              PlatformInfo().show(platforms, 0);
              DeviceInfo().show(devices[0]);
              std::cout << "units " << devices[0].getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
              std::cout << " at " << wsecond() << '\\n';
            }
            """,
            "clock.cc": "double wsecond() { return -5; }",
        }
    )
    program = cxx("main", "-DDEVINFO", "main.cc", "clock.cc", KIT / "DeviceInfo.cc", "-lOpenCL")
    text = run(program, env=TWO_CPUS).stdout
    assert text.startswith("Platform Info:\nCL_PLATFORM_NAME\tPortable Computing Language\n")
    assert re.search(r"\nDevice Info:\n.*\nCL_DEVICE_MAX_COMPUTE_UNITS\t(\d+)\n.*\nunits \1 at -5\n", text, re.DOTALL)


@pytest.fixture(scope="module", params=[[], ["-D__CL_ENABLE_EXCEPTIONS"]], ids=["codes", "exceptions"])
def mistakes(request, tmp_path_factory):
    name = "throwing" if request.param else "plain"
    return cxx(tmp_path_factory.mktemp("mistakes") / name, *request.param, PROGRAMS / "mistakes.cc", *LIBRARIES)


def test_direct_calls_fail_as_the_program_chose(mistakes):
    how = "thrown" if mistakes.name == "throwing" else "returned"
    assert run(mistakes, "direct").stdout == f"before\n{how} -61\n"


@pytest.mark.parametrize(
    ("arguments", "causes"),
    [
        ("device", ["99"]),
        ("platform", ["99"]),
        ("load kernels.cl scal", ["'scal'", "scale", "macros"]),
        ("load broken.cl k", ["broken.cl:2", "undeclared_name"]),
        ("binary absent.bin", ["absent.bin"]),
        ("binary other.cl", ["other.cl", "storeBinary"]),
        ("store", ["no/such/directory.bin"]),
        ("no-program", ["no program"]),
        ("no-kernel", ["no kernel"]),
        ("negative", ["-4 bytes"]),
        ("huge", [str(2**50)]),
        ("overrun", ["32", "16"]),
        ("null-host", ["null"]),
        ("null-buffer", ["buffer"]),
        ("checkErr", ["ERROR: my step (-30)"]),
        ("position", ["16", "15"]),
        ("empty-position", ["buf[1]"]),
        ("unbound", ["enqueueNDRange"]),
        ("group", ["scale", "4", "3", "multiple"]),
        ("unset", ["scale", "argument 3 'b'", "not set"]),
        ("size", ["scale", "argument 2 'a'", "float", "8 bytes"]),
        ("value-for-buffer", ["scale", "argument 1 'y'", "buffer"]),
        ("int-for-float", ["scale", "argument 2 'a' (float)", "an integer"]),
        ("float-for-int", ["scale", "argument 3 'b' (int)", "floating-point"]),
        ("extra", ["scale", "4 arguments"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mistakes(mistakes, arguments, causes):
    write({"broken.cl": "__kernel void k(__global int *p) {\n  *p = undeclared_name;\n}\n"})
    # Other drivers may crash on these two.
    message = failure(
        mistakes, *arguments.split(), env=TWO_CPUS if arguments in ("binary other.cl", "value-for-buffer") else {}
    )
    assert all(cause in message for cause in causes), message


def test_damaged_binary(mistakes):
    run(mistakes, "keep", "whole.bin", env=TWO_CPUS)
    whole = Path("whole.bin").read_bytes()
    run(mistakes, "binary", "whole.bin", env=TWO_CPUS)
    places = [0, 8, 12, 16, 24, 40, len(whole) // 2, len(whole) - 10]
    flipped = [whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :] for at in places]
    for damaged in [*flipped, bytes(512) + whole[512:], *(whole[:size] for size in (0, 5, 80, len(whole) - 1))]:
        write({"bad.bin": damaged})
        assert re.search("bad.bin.*(damaged|format version)", failure(mistakes, "binary", "bad.bin", env=TWO_CPUS))
    assert "for the platform 'Portable" in failure(mistakes, "binary", "whole.bin", env=mock())


def test_bare_binary(mistakes):
    run(mistakes, "keep", "whole.bin", env=TWO_CPUS)
    whole = Path("whole.bin").read_bytes()
    start = whole.index(b"poclbin")
    bare = whole[start : start + int.from_bytes(whole[start - 8 : start], "little")]
    write({"bare.bin": bare})
    run(mistakes, "binary", "bare.bin", env=TWO_CPUS)
    assert "it is PoCL's" in failure(mistakes, "binary", "bare.bin", env=mock())
    for size in [5, 80, len(bare) // 2, len(bare) - 1]:
        write({"cut.bin": bare[:size]})
        assert "cut short" in failure(mistakes, "binary", "cut.bin", env=TWO_CPUS)


def test_missing_file_says_where_we_looked(mistakes):
    assert str(Path.cwd() / "absent.cl") in failure(mistakes, "load", "absent.cl", "k")


def test_kernel_file_as_editors_save_it(mistakes):
    write({"my kérnel's $x.cl": b"\xef\xbb\xbf// caf\xe9\r\n__kernel void k() {}\r\n// end"})
    assert run(mistakes, "load", "my kérnel's $x.cl", "k").stdout == "before\n"
