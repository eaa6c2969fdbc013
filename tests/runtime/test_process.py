"""Allocation, transfers, traces, exit and fork."""

import json
from pathlib import Path

import pytest
from mock_driver import mock, take_log
from support import BUILD, run, write

KERNEL = {"k.cl": "kernel void k(global int *out) { out[get_global_id(0)] = 6; }"}
MIB = 1 << 20


def test_sizes_are_64_bit_and_limited(probe):
    probe("allocate", 4096 * MIB + 4, env=mock())
    assert take_log("allocate") == [f"allocate {4096 * MIB + 4}"]
    message = probe("allocate", 6144 * MIB + 1, env=mock(), status=3).stderr
    assert f"{6144 * MIB + 1} bytes is over the limit of {6144 * MIB}" in message


def test_allocations_are_reused(probe):
    probe("allocate", 1000, 2000, 1000, 2000, 0, env=mock())
    assert take_log("allocate") == ["allocate 1000", "allocate 2000"]


@pytest.mark.parametrize("threads", [1, 3, 8])
def test_large_transfers_are_staged(probe, threads):
    count = 9 * MIB + 1
    assert probe("round-trip", count, env=mock(OCLKIT_THREADS=threads)).stdout == "same\n"
    log = take_log()
    for verb, total in [("write", 4 * count), ("read", 4 * count + 12)]:
        sizes = [int(line.split()[1]) for line in log if line.startswith(verb)]
        assert sum(sizes) == total
        assert max(sizes) <= 4 * MIB
    assert "live objects 0" in log


def test_transfers_work_without_pinned_memory(probe):
    assert probe("round-trip", 3 * MIB, env=mock(OCLKIT_MOCK_FAIL="clEnqueueMapBuffer:1")).stdout == "same\n"
    assert take_log("write") == [f"write {12 * MIB}"]


@pytest.mark.parametrize("call", ["clEnqueueWriteBuffer", "clEnqueueReadBuffer", "clWaitForEvents"])
def test_a_failed_piece_fails_the_transfer(probe, call):
    assert "error -5" in probe("round-trip", 3 * MIB, env=mock(OCLKIT_MOCK_FAIL=f"{call}:2"), status=3).stderr
    assert "live objects 0" in take_log()


def test_trace(probe):
    write({'a "name".cl': KERNEL["k.cl"]})
    result = probe("layer", "", 'a "name".cl', env={"OCLKIT_TRACE": "trace.json"})
    spans = [event for event in json.loads(Path("trace.json").read_text())["traceEvents"] if event["ph"] == "X"]
    build, upload, launch, download = sorted(spans, key=lambda span: span["ts"])
    assert (build["cat"], build["name"]) == ("build", 'a "name".cl')
    assert (upload["name"], launch["name"], download["name"]) == ("write", "k", "read")
    assert download["args"]["bytes"] == 16
    assert launch["dur"] > 0
    assert "launch k" in result.stderr


def test_each_rank_writes_its_own_trace(probe):
    for rank in [0, 1]:
        probe("round-trip", 10, env=mock(OCLKIT_TRACE="run.json", OMPI_COMM_WORLD_RANK=rank))
    assert sorted(path.name for path in Path().glob("*.json")) == ["run.0.json", "run.1.json"]


def test_a_trace_that_cannot_be_written_warns(probe):
    result = probe("round-trip", 10, env=mock(OCLKIT_TRACE="gone/run.json"))
    assert result.stdout == "same\n"
    assert "cannot write 'gone/run.json'" in result.stderr


def test_exit_with_static_objects_and_queued_work(probe):
    write(KERNEL)
    assert probe("hold", "k.cl", env={"POCL_CACHE_DIR": Path("pocl").resolve()}).stderr == ""


def test_exit_after_a_library_that_used_us_was_closed():
    write(
        {
            "plugin.cc": """
                #include <oclkit/oclkit.hpp>
                static oclkit::Buffer<int> held;
                extern "C" int use() { return (held = {oclkit::Device(), {4, 5}}).read()[1]; }
            """,
            "main.c": """
                #include <dlfcn.h>
                int main(void) {
                  void *plugin = dlopen("./plugin.so", RTLD_NOW);
                  int result = ((int (*)(void))dlsym(plugin, "use"))();
                  dlclose(plugin);
                  return result;
                }
            """,
        }
    )
    flags = run("pkg-config", "--cflags", "--libs", "oclkit").stdout.split()
    run("g++", "-std=c++17", "-shared", "-fPIC", "plugin.cc", "-o", "plugin.so", *flags)
    run("gcc", "main.c", "-o", "main")
    run("./main", env={"LD_LIBRARY_PATH": None}, status=5)


@pytest.mark.parametrize("cache", ["on", "off"])
def test_open_launch_close_twice(probe, cache):
    write(KERNEL)
    assert probe("reopen", "k.cl", env={"OCLKIT_CACHE": cache}).stdout == "6 6 6 6\n" * 2


def test_fork(probe):
    assert probe("fork", "unused").stdout == "same\nchild 0\n"
    result = probe("fork", "used")
    assert result.stdout == "child 3\nparent 4\n"
    assert "after fork()" in result.stderr


def test_the_library_needs_no_llvm():
    needed = run("readelf", "-d", BUILD / "lib/libOclWrapper.so").stdout
    assert "libOclWrapper.so.1" in needed
    assert "LLVM" not in needed
