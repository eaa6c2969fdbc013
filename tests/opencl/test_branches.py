"""A file that tests for extensions runs the branch that suits the device."""

from pathlib import Path

import pytest
from mock_driver import mock, take_log
from opencl.kit import module
from support import write
from toolchain.kit import assert_mentions, oclcc, refused

FILES = {
    "main.cl": """
        #ifdef cl_khr_fp64
        #include "wide.h"
        #elif defined(cl_khr_fp16) && !defined cl_amd_media_ops
        #include "half.h"
        #else
        #include "narrow.h"
        #endif
        int helper(void);
        kernel void sized(global int *x) { x[LAST] = MARK(); }
        kernel void across_files(global int *x) { *x = helper(); }
        #if cl_khr_fp64
        kernel void only_wide(global int *x) { *x = sqrt((double)*x); }
        kernel void retyped(global int *x) {}
        #else
        kernel void only_narrow(global int *x) { *x = 1; }
        kernel void retyped(global float *x) {}
        #endif
    """,
    "wide.h": "#define LAST 7\n#define MARK mock_mark_wide\nint MARK(void) { return sizeof(double); }",
    "half.h": "#define LAST 1\n#define MARK mock_mark_half\nint MARK(void) { return 2; }",
    "narrow.h": "#define LAST 3\n#define MARK mock_mark_narrow\nint MARK(void) { return 4; }",
    "helper.cl": """
        #define HAS_ATOMICS defined(cl_khr_int64_extended_atomics)
        #if HAS_ATOMICS
        int helper(void) { int mock_mark_atomics = 1; return mock_mark_atomics; }
        #else
        int helper(void) { return 0; }
        #endif
    """,
    "wrapper.cl": """
        int with_double(int v), with_float(int v), publish(global int *flag);
        kernel void wrapper(global int *x) {
        #ifdef cl_khr_fp64
          *x = with_double(*x + 9);
        #elif defined cl_khr_fp16
          *x = publish(x);
        #else
          *x = with_float(*x + 9);
        #endif
        }
    """,
    "library.c": """
        int with_double(int v) { return v * 1.1 + 100; }
        int with_float(int v) { return v * 1.1f + 200; }
        int publish(_Atomic int *flag) { return (*flag)++; }
    """,
}
SOURCES = [name for name in FILES if not name.endswith(".h")]


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("branches")
    write({folder / name: text for name, text in FILES.items()})
    oclcc("-c", "-w", *SOURCES, cwd=folder)
    return module(*folder.glob("*.o"), directory=folder)


def having(extensions, properties=""):
    return mock(f"Mock|gpu=GPU&EXTENSIONS={extensions}{properties}")


@pytest.mark.parametrize(
    ("extensions", "marks"),
    [
        ("cl_khr_fp64 cl_khr_fp16", {"wide"}),
        ("cl_khr_fp16", {"half"}),
        ("cl_khr_fp16 cl_amd_media_ops", {"narrow"}),
        ("", {"narrow"}),
        ("cl_khr_int64_extended_atomics", {"narrow", "atomics"}),
    ],
)
def test_the_device_chooses(launch, linked, extensions, marks):
    assert not launch(linked, "across_files:1:1:1", env=having(extensions))[0].error
    assert {line.split()[1] for line in take_log("mark")} == marks


@pytest.mark.parametrize(("extensions", "needed"), [("cl_khr_fp64", 8), ("cl_khr_fp16", 2), ("", 4)])
def test_each_branch_has_its_own_footprint(launch, linked, extensions, needed):
    fits, short = launch(linked, f"sized:1:1:{needed}", f"sized:1:1:{needed - 1}", env=having(extensions))
    assert not fits.error
    assert_mentions(short.error, "'x'", "main.cl:9")


def test_a_kernel_must_be_in_the_branch_with_its_parameters(launch, linked):
    requests = ["only_wide:1:1:1", "only_narrow:1:1:1", "retyped:1:1:1"]
    wide, narrow = (launch(linked, *requests, env=having(extensions)) for extensions in ("cl_khr_fp64", ""))
    assert [bool(outcome.error) for outcome in wide + narrow] == [False, True, False, True, False, True]
    assert "'only_wide' is not in the branch" in narrow[0].error
    assert_mentions(narrow[2].error, "'retyped' has other parameters", "-Ucl_khr_fp64")


def test_each_branch_needs_only_what_its_own_c_needs(launch, linked):
    def error_on(*device):
        return launch(linked, "wrapper:1:1:1", env=having(*device))[0].error

    flushes, orders = "&SINGLE_FP_CONFIG=6", "&OPENCL_C_VERSION=OpenCL C 2.0"
    assert not error_on("")
    assert "CL_FP_DENORM" in error_on("", flushes)
    assert not error_on("cl_khr_fp64", flushes)
    assert "memory_order_relaxed" in error_on("cl_khr_fp16")
    take_log()
    assert not error_on("cl_khr_fp16", flushes + orders)
    assert "-cl-std=CL2.0" in take_log("build source")[0]


def test_a_device_with_double_runs_that_branch(launch, linked, forced):
    sized, wrapper = launch(linked, "sized:1:1:8", "wrapper:1:1:1", env=forced)
    assert (sized.values[7], wrapper.values) == (8, [109])


@pytest.mark.skipif(not Path("/etc/OpenCL/vendors/rusticl.icd").exists(), reason="needs mesa-opencl-icd")
def test_a_device_without_double_runs_the_other(launch, linked):
    env = {"RUSTICL_ENABLE": "llvmpipe", "OCLKIT_DEVICE": "rusticl", "OCLKIT_IMAGE": None, "OCLKIT_DENORMALS": "flush"}
    sized, wrapper = launch(linked, "sized:1:1:4", "wrapper:1:1:1", env={**env, "MESA_SHADER_CACHE_DISABLE": "true"})
    assert (sized.values[3], wrapper.values) == (4, [209])


def test_inspect_lists_the_branches(linked):
    assert_mentions(oclcc("--inspect", linked).stdout, "portable, with cl_khr_fp64: ", "portable, otherwise: ")


def test_the_headers_of_every_branch_are_dependencies():
    write(FILES)
    Path("half.h").unlink()
    oclcc("-c", "main.cl", "-MD", "-MF", "main.d", "--lookups=lookups")
    assert_mentions(Path("main.d").read_text(), "wide.h", "narrow.h")
    for listing in (Path("lookups").read_text(), oclcc("--scan", "-c", "main.cl").stdout):
        kinds = {Path(line.split(" ", 1)[1]).resolve(): line.split()[0] for line in listing.splitlines()}
        assert [kinds[Path(name).resolve()] for name in ("wide.h", "narrow.h", "half.h")] == ["read", "read", "missing"]


def test_an_error_in_a_branch_costs_only_its_devices(launch):
    source = """
        #ifndef cl_khr_fp64
        #error this needs double
        #endif
        kernel void k(global int *x) { *x = 1; }
    """
    write({"k.cl": source})
    linked = module("k.cl")
    assert not launch(linked, "k:1:1:1", env=having("cl_khr_fp64"))[0].error
    assert_mentions(launch(linked, "k:1:1:1", env=having(""))[0].error, "k.cl:2", "this needs double")
    assert "this needs double" in refused("-c", "-Ucl_khr_fp64", "k.cl")


def test_an_option_settles_an_extension(launch):
    write(FILES)
    linked = module("-w", "-Ucl_khr_fp64", "main.cl", "helper.cl")
    assert not launch(linked, "sized:1:1:4", env=having("cl_khr_fp64"))[0].error
    assert set(take_log("mark")) == {"mark narrow"}
