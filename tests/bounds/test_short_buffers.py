"""A launch is refused exactly when an access is certain to be outside its buffer."""

from itertools import product

import pytest
from bounds.kit import PROGRAMS, line_of, need_flang, shared_module
from support import run, write
from toolchain.kit import assert_mentions, host_flags, oclcc

OUT, ZEROS = "buffer:4096,0", "buffer:4096,0"
GRID = list(product(range(9), range(6)))

# Each launch, and the subscripts of y that it uses, as Python counts them.
C_SHAPES = {
    "plain 0 1000 - Y": range(1000),
    "plain 5 70 - Y": range(5, 70),
    f"each_arm 0 50 - {ZEROS} Y": range(50),
    f"checked_first 0 50 - {ZEROS} Y": range(50),
    "drawn 0 50 - Y": range(50),
    "declared 0 100 - number:10 Y": range(100),
    "shifted 3 50 - number:-3 Y": range(47),
    "shifted -9 50 - number:12 Y": range(3, 62),
    "backwards 0 20 - number:30 Y": range(10, 30),
    "rows 0,0 9,6 - number:11 Y": [j * 11 + i for i, j in GRID],
    "planes 0,0,0 3,4,5 - number:6 number:7 Y": [(4 * 7 + 3) * 6 + 2],
    "below 0 1024 - number:700 Y": range(700),
    "below 0 100 - number:700 Y": range(100),
    "flat 0,0 9,6 - number:9 number:40 Y": range(40),
    f"interior 0,0 9,6 - pair:7,5 Y {OUT}": [(j + 1) * 7 + i for i, j in GRID if 0 < i < 6 and 0 < j < 4],
    "edges 0 100 - number:60 Y": [0, 1, 58, 59],
    "colours 0,0 9,6 - number:9 number:0 Y": [j * 9 + i for i, j in GRID if (i + j) % 2 == 0],
    "colours 0,0 9,6 - number:9 number:1 Y": [j * 9 + i for i, j in GRID if (i + j) % 2 == 1],
    "cases 0 10 - number:1 Y": range(0, 20, 2),
    "cases 0 10 - number:5 Y": range(0, 30, 3),
    "cases 0 10 - number:2 Y": range(10),
    "members 0 10 - Y": range(1, 20, 2),
    "helped 0,0 9,6 - pair:12,0 Y": [j * 12 + i for i, j in GRID],
    "looped 0 10 - number:7 Y": range(70),
    "stepped 0 10 - number:8 Y": [i * 8 + k for i in range(10) for k in (8, 5)],
    "walked 0 10 - number:7 Y": range(70),
    "strided 0 4 - number:100 number:8 Y": [k for i in range(4) for k in range(i, 101, 8)],
    f"triangle 0 50 - Y {OUT}": range(50),
    f"window 0 64 - number:40 number:2 Y {OUT}": range(80),
    "filled 0 10 - number:7 Y": range(70),
    f"copied 0 10 - number:7 Y {OUT}": range(70),
    "counted 0 41 - Y": [i // 4 for i in range(41)],
    f"periodic 0 30 - number:30 Y {OUT}": range(30),
    f"clamped 0 30 - number:20 Y {OUT}": range(1, 20),
    f"wrapped 60 100 - Y {OUT}": [(i + 200) % 256 for i in range(60, 100)],
    "chosen 0 10 - number:1 Y buffer:1,0": range(10),
    "optional 0 10 - Y null": range(10),
    "summed 0 100 - Y sum:0": range(100),
    "after_data 0 100 - buffer:100,9 Y": range(100),
    f"either_way 0 100 - number:30 {ZEROS} Y": range(30),
}
FORTRAN_SHAPES = {
    "f_plain 1 101 - Y": range(100),
    "f_rows 1,0 9,5 - number:6 Y": [(j + 1) * 7 + i for i in range(1, 7) for j in range(1, 5)],
    "f_helped 1 5 - number:7 Y": range(28),
    f"f_section 1 5 - number:7 Y {OUT}": range(28),
    f"f_eager 1 33 - number:30 Y {OUT}": range(30),
}
OPENCL_SHAPES = {
    "cl_plain 8 72 - Y": range(8, 72),
    "cl_plain 0 50 16+ Y": range(64),
    "cl_rows 0,0 9,6 - pair:10,4 Y": [j * 11 + i for i, j in GRID if j < 4],
    "cl_vectors 0 8 - Y": range(32),
    "cl_groups 0 64 16 Y": range(4),
    "cl_clamped 0 64 - number:20 Y": range(20),
}


def check_shapes(launch, module, shapes, image=None):
    """The exact size runs. One element less is refused, before and after it has run."""
    lines = [
        shape.replace(" Y", f" buffer:{max(used) + more},1") for shape, used in shapes.items() for more in (0, 1, 0)
    ]
    answers = launch(module, lines, image)
    wrong = [
        f"{line}: {answer}"
        for n, (line, answer) in enumerate(zip(lines, answers, strict=True))
        if not (answer.isdigit() if n % 3 == 1 else answer.startswith("refused") and "'y'" in answer)
    ]
    assert not wrong, "\n".join(wrong)


@pytest.fixture(scope="module")
def shapes(user_environment, tmp_path_factory):
    module = tmp_path_factory.mktemp("shapes") / "shapes.so"
    oclcc("-shared", "-O1", "-fno-vectorize", PROGRAMS / "shapes.c", "-o", module)
    return module


def test_c(launch, shapes):
    check_shapes(launch, shapes, C_SHAPES)


def test_c_without_optimisation(launch, best_image):
    check_shapes(launch, shared_module("-O0", "-g", f"--images={best_image}", PROGRAMS / "shapes.c"), C_SHAPES)


def test_the_portable_image(launch, shapes):
    few = {shape: used for shape, used in C_SHAPES.items() if shape.startswith(("interior", "summed"))}
    check_shapes(launch, shapes, few, "portable")


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_fortran(launch, level):
    need_flang()
    check_shapes(launch, shared_module(level, PROGRAMS / "shapes.f90"), FORTRAN_SHAPES)


def test_opencl_c_from_a_stored_object(launch):
    oclcc("-c", PROGRAMS / "shapes.cl", "-o", "shapes.o")
    check_shapes(launch, shared_module("shapes.o"), OPENCL_SHAPES)


def test_messages(launch, shapes):
    past, before, null = launch(
        shapes,
        ["rows 0,0 9,6 - number:11 buffer:10,0", "shifted 0 9 - number:-2 buffer:99,0", "plain 0 1 - null"],
    )
    assert_mentions(past, "rows: argument 2 'y'", "has 10 elements", "for i = 8, j = 5 needs 64 elements")
    assert_mentions(past, "the write at", line_of("shapes.c", "y[j * nx + i] = 1; }"))
    assert_mentions(before, "'y'", "for i = ", "before the start")
    assert_mentions(null, "'y'", "null")


def test_earlier_launches_excuse_no_later_one(launch, shapes):
    """The runtime guesses where a loop's launches are heading, and proves those safe all at once."""
    steps = [(10, shift, 100) for shift in [*range(40, 95), *range(50, -4, -1), 90, 91]]
    steps += [(end, 7, 100) for end in range(1, 99)] + [(10, 7, size) for size in range(40, 10, -1)]
    for order in (steps, steps[::-1], steps[55:], steps[111:], steps[-30:]):
        answers = launch(shapes, [f"shifted 0 {end} - number:{shift} buffer:{size},0" for end, shift, size in order])
        refused = [step for step, answer in zip(order, answers, strict=True) if answer.startswith("refused")]
        assert refused == [(end, shift, size) for end, shift, size in order if shift < 0 or end + shift > size]


def test_what_is_not_certain_runs(launch, shapes):
    expected = {
        "plain 7 7 - null": "0",
        "rows 0,0 9,0 - number:11 null": "0",
        "below 0 100 - number:-1 null": "0",
        "looped 0 100 - number:0 null": "0",
        "filled 0 1 - number:0 buffer:1,5": "5",
        "optional 0 10 - null buffer:10,0": "10",
        "chosen 0 10 - number:0 null buffer:10,0": "10",
        f"masked 0 100 - {ZEROS} buffer:1,0": "0",
        "stopped 0 100 - number:50 buffer:1,1 buffer:1,0": "0",
        f"overwritten 0 1 - pair:99,0 {ZEROS} buffer:1,0": "1",
        f"exits 0 100 - {ZEROS} buffer:1,0": "fault: exits",
        "asserts 0 100 - number:10 buffer:10,0": "fault: asserts",
    }
    for (line, start), answer in zip(expected.items(), launch(shapes, list(expected)), strict=True):
        assert answer.startswith(start), line


def test_each_image_has_its_own_code(launch, image):
    write(
        {
            "sides.c": """
                #include <oclkit/kernel.h>
                #ifdef __riscv
                #define STEP 3
                #else
                #define STEP 2
                #endif
                OCL_KERNEL void spread(ocl_index i, int *y) { y[i * STEP] = 1; }
            """
        }
    )
    check_shapes(launch, shared_module("sides.c"), {"spread 0 10 - Y": [9 * (2 if image == "native" else 3)]}, image)


def test_a_huge_kernel_gets_a_small_description(launch, best_image):
    body = "".join(f"if (i > {n}) y[i + {n}] += 1;\n" for n in range(1500))
    write({"huge.c": f"#include <oclkit/kernel.h>\nOCL_KERNEL void huge(ocl_index i, int *y) {{\n{body}}}\n"})
    module = shared_module("-O0", f"--images={best_image}", "huge.c")
    assert module.read_bytes().count(b'"guard"') <= 256
    assert launch(module, ["huge 0 9 - buffer:15,0"])[0].startswith("refused")


def test_a_layer_checks_what_it_was_given(best_image):
    write(
        {
            "ramp.c": """
                #include <oclkit/kernel.h>
                OCL_KERNEL void ramp(ocl_index i, int n, const int *at, int *y) {
                  if (i < n) y[i] = i;
                  if (i == 0) y[*at] = 0;
                }
            """,
            "twice.cl": "__kernel void twice(__global int4 *y) { y[get_global_id(0)] *= 2; }",
            "main.cc": """
                #include <OclWrapper.h>
                int main(int count, char **words) {
                  OclWrapper ocl("module.so", "ramp", "");
                  alignas(16) static int host[9];
                  if (count == 1) {
                    ocl.loadKernel("twice.cl", "twice", "");
                    ocl.setArg(0, ocl.makeReadBuffer(8 * sizeof(int), host + 1, CL_MEM_USE_HOST_PTR));
                    return ocl.enqueueNDRangeRun(cl::NDRange(2), cl::NullRange);
                  }
                  host[0] = std::stoi(words[2]);
                  cl::Buffer &y = ocl.makeWriteBuffer(100 * sizeof(int));
                  ocl.setArg(0, std::stoi(words[1]));
                  ocl.setArg(1, ocl.makeReadBuffer(sizeof(int), host, CL_MEM_COPY_HOST_PTR));
                  ocl.setArg(2, y);
                  ocl.enqueueNDRangeRun(cl::NDRange(128), cl::NullRange);
                  ocl.readBuffer(y, sizeof host, host);
                }
            """,
        }
    )
    shared_module("-fsanitize=bounds", "ramp.c")
    run("g++", "-std=c++17", "main.cc", "-o", "layer", "-lOclWrapper", "-lOpenCL", *host_flags("--cflags", "--libs"))
    run("./layer", 100, 99)
    assert_mentions(run("./layer", 101, 99, status=1).stderr, "ramp", "'y'", "needs 101 elements")
    assert_mentions(run("./layer", 100, 100, status=1).stderr, "ramp.c:4", "'y'")
    if best_image == "native":
        assert_mentions(run("./layer", status=1).stderr, "twice", "'y'", "aligned to 16")
