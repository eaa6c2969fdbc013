"""PoCL 3 to 6 would move a work-item's store past its own later load."""

from pathlib import Path

import pytest
from layers.kit import build_cxx
from opencl.kit import PROGRAMS, module, on_pocl
from support import BUILD, run, write
from toolchain.kit import oclcc

KERNELS = ["by_global_id", "by_local_id", "after_barrier", "by_row_of_two"]


def wrong_ones(launch, file, kernels, *options):
    outcomes = launch(file, *options, *(f"{name}:1024:64:2048:again" for name in kernels))
    return [name for name, outcome in zip(kernels, outcomes, strict=True) if outcome != ([-1] * 2048, "")]


def test_in_a_module(launch):
    assert not wrong_ones(launch, module(PROGRAMS / "order.cl"), KERNELS)


@pytest.mark.parametrize("options", [["-Werror"], ["-cl-std=CL1.1"]], ids=" ".join)
def test_in_source_that_goes_to_the_driver(launch, options):
    assert not wrong_ones(launch, PROGRAMS / "order.cl", KERNELS[:2], *options)


def test_with_the_ids_of_opencl_2(launch):
    if not on_pocl():
        pytest.skip("the device need not have OpenCL C 3.0")
    assert not wrong_ones(launch, PROGRAMS / "order.cl", ["by_linear_id", "by_local_linear_id"], "-cl-std=CL3.0")


def test_in_the_older_interfaces():
    libraries = [BUILD / "lib/libopencl-helper.a", "-ltelajax", "-lOpenCL"]
    program = build_cxx("layers", PROGRAMS / "order_layers.cc", *libraries)
    assert run(program, (PROGRAMS / "order.cl").read_text()).stdout == "helper -1\ntelajax -1\n"


HARMLESS = {
    "gather": "y[i] = x[x[i]]; x[i] = 0;",
    "stencil": "y[j * n + i] = x[j * n + i - 1]; x[(j + 1) * n + i] = y[j * 512 + i];",
    "one_store": "y[2 * i] = x[2 * i] + x[2 * i + 1];",
    "after_barrier": "y[2 * i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); y[2 * i + 1] = x[2 * i];",
    "restricted": "z[2 * i] = 1; y[2 * i + 1] = x[2 * i];",
}
AT_RISK = {
    "backwards": "y[-2 * i] = 1; y[1 - 2 * i] = x[-2 * i];",
    "shifted": "y[i << 1] = 1; y[i << 1 | 1] = x[i << 1];",
    "short_rows": "y[j * 4 + i] = 1; x[j * 4 + i] += 1;",
    "known_width": "if (n == 2) y[n * i] = 1, y[n * i + 1] = x[n * i];",
    "vectors": "((global int2 *)y)[i] = 1; x[i] = ((global int2 *)x)[i].x;",
    "stored_index": "z[i] = 2 * i; y[z[i]] = 1; y[z[i] + 1] = x[z[i]];",
    "in_loop": "for (int k = 0; k < 2; ++k) y[2 * i + k] = x[2 * i];",
    "calls_c": "pair(x, y, i);",
}


@pytest.mark.parametrize("name", [*HARMLESS, *AT_RISK])
def test_only_a_kernel_at_risk_pays(name):
    head = "void pair(global int *, global int *, int);\nkernel void k(global int *x, global int *y, global int *restrict z, int n)"
    body = {**HARMLESS, **AT_RISK}[name]
    write({"k.cl": f"{head} {{ const int i = get_global_id(0), j = get_global_id(1); {body} }}"})
    write({"pair.c": "void pair(int *x, int *y, int i) { y[2 * i] = 1, y[2 * i + 1] = x[2 * i]; }"})
    oclcc("k.cl", *(["pair.c"] if name == "calls_c" else []), "--images=portable", "-o", "m.o")
    assert (b'"order_free":true' in Path("m.o").read_bytes()) == (name in HARMLESS)
