"""A kernel over a device's limit is refused, with the cause, and costs its module nothing."""

import pytest
from mock_driver import mock
from opencl.kit import module, on_pocl
from support import run, write
from toolchain.kit import MARKS, assert_mentions, needs_cuda, oclcc

# The mock builds no program that has one of the kernels named mock_mistake, as a driver would for their size.
OVERSIZED = {
    "k.cl": """
        typedef struct { int values[500]; } block;
        constant int table[20000] = {1, 2};
        int next(int v);
        int through_array(int n) { int own[50000]; for (int i = 0; i < n; ++i) own[i] = i; return own[n / 2]; }
        kernel void mock_mistake_parameters(global int *x, block b) { *x = b.values[*x]; }
        kernel void mock_mistake_private(global int *x) { *x = through_array(*x); }
        kernel void small(global int *x) { *x = next(*x); }
        kernel void mock_mistake_local(global int *x) { local int tile[10000]; tile[*x] = 1; *x = tile[x[1]]; }
        kernel void mock_mistake_constant(global int *x) { *x = table[*x]; }
        kernel void wide_tile(global int *x) { local int tile[10000]; tile[*x] = 1; *x = tile[x[1]]; }
    """,
    "k.c": """
        struct block { int values[2000]; };
        int counter = 1;
        int next(int v) { return v + counter++; }
        OCL_KERNEL void mock_mistake_entry(int *x, struct block b) { *x = b.values[*x] + counter; }
        OCL_KERNEL void small_entry(int *x) { *x = next(*x); }
    """,
}
LIMITED = "Mock|gpu=GPU&MAX_PARAMETER_SIZE=1024&MAX_CONSTANT_BUFFER_SIZE=65536"


@pytest.fixture(scope="module")
def oversized(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    write({folder / name: text for name, text in OVERSIZED.items()})
    return module(*MARKS, "-w", *(folder / name for name in OVERSIZED), directory=folder)


def test_the_other_kernels_run(launch, oversized):
    assert [one.error for one in launch(oversized, "small:1:1:2", "small_entry:1:1:2", env=mock(LIMITED))] == ["", ""]


def test_also_in_source_that_goes_to_the_driver(launch):
    write({"k.cl": OVERSIZED["k.cl"].replace("int next(int v);", "int next(int v) { return v; }")})
    small, large = launch("k.cl", "small:1:1:2", "mock_mistake_constant:1:1:2", env=mock(LIMITED))
    assert not small.error
    assert "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE" in large.error


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        ("private", ["200000 bytes of private memory", "into a buffer"]),
        ("local", ["40000 bytes of local memory", "32768", "CL_DEVICE_LOCAL_MEM_SIZE"]),
        ("constant", ["80000 bytes of constant memory", "65536", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"]),
        ("parameters", ["bytes of parameters", "1024", "CL_DEVICE_MAX_PARAMETER_SIZE"]),
        ("entry", ["bytes of parameters", "1024", "CL_DEVICE_MAX_PARAMETER_SIZE"]),
    ],
)
def test_the_error_names_the_limit(launch, oversized, kernel, words):
    with_block = {"parameters": ":500", "entry": ":2000"}.get(kernel, "")
    assert_mentions(launch(oversized, f"mock_mistake_{kernel}:1:1:2{with_block}", env=mock(LIMITED))[0].error, *words)


def test_local_memory_counts_as_the_driver_has_kept_it(launch, oversized):
    def error_with(kept):
        return launch(oversized, "wide_tile:1:1:2", env=mock(f"{LIMITED}&KERNEL_LOCAL_MEM_SIZE={kept}"))[0].error

    assert "CL_DEVICE_LOCAL_MEM_SIZE" in error_with(40000)
    assert not error_with(4)


def test_a_program_has_only_its_own_tables():
    tables = "".join(
        f"constant int t{n}[7000] = {{1, 2}};\nkernel void k{n}(global int *x) {{ *x = t{n}[*x]; }}\n" for n in range(3)
    )
    write({"k.cl": tables})
    text = oclcc("--emit=opencl-c", "k.cl").stdout
    write({"one.cl": text[text.index("#line") : text.index("#line", text.index("t2[7000]"))]})
    flags = "--target=spir64 -cl-std=CL1.2 -O1 -S -emit-llvm -o -".split()
    assert run("clang-19", *flags, "one.cl").stdout.count(" addrspace(2) constant ") == 1


LARGE = """
    int sum_of(int n) {
      int own[1 << 18];
      for (int i = 0; i < 1 << 18; ++i) own[i] = i + n;
      return own[own[n] + 1] - 2 * n;
    }
    kernel void huge(global int *x) { int own[1 << 24]; for (int i = 0; i < 1 << 24; ++i) own[i] = i; *x = own[*x + 1]; }
    kernel void large(global int *x) {
      int own[1 << 16];
      for (int i = 0; i < 1 << 16; ++i) own[i] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      x[get_global_id(0)] = own[x[get_global_id(0)] + 1];
    }
    kernel void in_helper(global int *x) { x[get_global_id(0)] = sum_of(x[get_global_id(0)]); }
    kernel void repeated(global int *x) { x[get_global_id(0)] = sum_of(sum_of(sum_of(x[get_global_id(0)]))); }
    typedef struct { int values[1 << 16]; } block;
    int changed(block copy, int i) { return ++copy.values[i], copy.values[i + 1]; }
    kernel void copied(global int *x) { x[get_global_id(0)] = changed(*(global block *)x, get_global_id(0)); }
    kernel void tiled(global int *x) { local int tile[1 << 26]; tile[*x] = 1; barrier(CLK_LOCAL_MEM_FENCE); *x = tile[x[1]]; }
"""


@pytest.mark.parametrize("built", ["ahead", "now"])
def test_large_arrays_are_right_or_refused_on_pocl(launch, built):
    if not on_pocl():
        pytest.skip("the limits are those of PoCL's threads")
    write({"k.cl": LARGE})
    requests = "huge:1:1:1 large:256:256:256 tiled:1:1:2 copied:64:64:65536 large:256:0:256 in_helper:8:4:8"
    file = module("k.cl") if built == "ahead" else "k.cl"
    huge, crowded, tiled, copied, chosen, fitting, repeated = launch(file, *requests.split(), "repeated:4:4:4")
    assert_mentions(huge.error, "67108864 bytes of private memory", "ulimit -s")
    assert_mentions(crowded.error, "a work-group of 256", "at most 31")
    assert "3145728 bytes of private memory" in repeated.error
    assert "262144 bytes of private memory" in copied.error
    assert "CL_DEVICE_LOCAL_MEM_SIZE" in tiled.error
    assert chosen == (list(range(1, 257)), "")
    assert fitting == (list(range(1, 9)), "")


@needs_cuda
def test_ptx_leaves_out_a_kernel_that_it_cannot_hold(oversized):
    report = oclcc("--inspect", oversized).stdout
    assert_mentions(
        report, "nvidia: no; it takes 80", "bytes of parameters, and NVIDIA's limit is 4352", "bytes of PTX"
    )
