"""Ranges at the ends of an index's type, and memory that is not aligned."""

import pytest
from bounds.kit import need_flang, shared_module
from support import run, write
from toolchain.kit import assert_mentions

LARGEST, SMALLEST, LIMIT = 2**63 - 1, -(2**63), 2**63 - 2**32
KERNELS = """
    #include <oclkit/kernel.h>
    OCL_KERNEL void mark(ocl_index i, long first, int *marks) { marks[i - first] += 1; }
    OCL_KERNEL void mark_rows(ocl_index i, ocl_index j, long first, int *marks) { marks[(j - first) * 3 + i] += 1; }
    OCL_KERNEL void add(ocl_index i, long first, OCL_SUM long *total) {
      for (int k = 0; k <= (i & 3); ++k) *total += i - first;
    }
    void mark_int(int i, long first, int *marks) { marks[i - first] += 1; }
    void mark_unsigned(unsigned i, long first, int *marks) { marks[i - first] += 1; }
    void add_short(short i, long first, OCL_SUM long *total) {
      for (int k = 0; k <= (i & 3); ++k) *total += i - first;
    }
"""
COUNT = 1001


def test_ranges_at_the_ends(launch, image):
    write({"ends.c": KERNELS})
    entries = [f"--entry={name}:1" for name in ("mark_int", "mark_unsigned", "add_short")]
    module = shared_module("ends.c", f"--images={image}", *entries)

    def line(kernel, end, group="-"):
        first, rows = end - COUNT, kernel == "mark_rows"
        result = "sum:0" if kernel.startswith("add") else f"buffer:{COUNT * (3 if rows else 1)},0"
        return f"{kernel} {'0,' * rows}{first} {'3,' * rows}{end} {group} number:{first} {result}"

    def total(kernel, end):
        if kernel.startswith("add"):
            return sum((i - end + COUNT) * (i % 4 + 1) for i in range(end - COUNT, end))
        return COUNT * (3 if kernel == "mark_rows" else 1)

    ends = dict.fromkeys(["mark", "mark_rows", "add"], (SMALLEST, LIMIT))
    ends |= {"mark_int": (-(2**31), 2**31), "mark_unsigned": (0, 2**32), "add_short": (-(2**15), 2**15)}
    right = [(kernel, end) for kernel, (low, high) in ends.items() for end in (low + COUNT, high)]
    lines = [line(kernel, end) for kernel, end in right] + [line("mark", LIMIT, "64+"), line("add", LIMIT, "64")]
    right += [("mark", LIMIT), ("add", LIMIT)]
    too_far = [line(kernel, end) for kernel, (_, high) in ends.items() for end in (high + 1, LARGEST)]
    answers = launch(module, lines + too_far, image)
    assert answers[: len(lines)] == [str(total(kernel, end)) for kernel, end in right]
    for answer in answers[len(lines) :]:
        assert_mentions(answer, "refused", "the index")


def test_a_fortran_range_up_to_huge_is_not_empty():
    need_flang()
    write(
        {
            "count.f90": """
                !$ocl kernel index(i) reduce(+:total)
                subroutine tally(i, total)
                  integer(8) :: i, total
                  total = total + 1
                end subroutine
            """,
            "main.f90": """
                program main
                  use oclkit
                  use kernels
                  type(ocl_device) :: device
                  integer(8) :: total = 0
                  call device%open()
                  call kernels_tally(device, ocl_range(huge(total) - 9, huge(total)), total)
                  print *, total
                end program
            """,
        }
    )
    run("oclcc", "count.f90", "-o", "kernels.o", "--fortran-module=kernels.f90")
    flags = run("pkg-config", "--cflags", "--libs", "oclkit").stdout.split()
    run("gfortran", "kernels.f90", "main.f90", "kernels.o", "-o", "main", *flags)
    result = run("./main", status=None)
    assert result.returncode != 0
    assert_mentions(result.stderr, "the range of the index 'i'")


VECTORS = {
    "vectors.c": """
        #include <oclkit/kernel.h>
        typedef int four __attribute__((vector_size(16)));
        typedef four loose __attribute__((aligned(4)));
        OCL_KERNEL void twice(ocl_index i, four *y) { y[i] *= 2; }
        OCL_KERNEL void cast(ocl_index i, int *y) { ((four *)y)[i] *= 2; }
        OCL_KERNEL void anywhere(ocl_index i, loose *y) { y[i] *= 2; }
    """,
    "vectors.cl": """
        __kernel void twice(__global int4 *y) { y[get_global_id(0)] *= 2; }
        __kernel void cast(__global int *y) { ((__global int4 *)y)[get_global_id(0)] *= 2; }
        __kernel void anywhere(__global int *y) { vstore4(2 * vload4(get_global_id(0), y), get_global_id(0), y); }
    """,
}


@pytest.mark.parametrize("source", [*VECTORS, "at run time"])
def test_misaligned_memory(launch, source, best_image):
    write(VECTORS)
    module = shared_module(source) if source in VECTORS else "vectors.cl"
    doubled = str(64 * 6)
    kernels = ["twice", "cast"] if source in VECTORS else ["twice"]
    right = [f"{kernel} 0 16 - borrowed:64,4" for kernel in kernels] + ["anywhere 0 16 - borrowed:64,1"]
    skewed = [f"{kernel} 0 16 - {memory}:64,1" for kernel in kernels for memory in ("borrowed", "slice")]
    answers = launch(module, right + skewed)
    assert answers[: len(right)] == [doubled] * len(right)
    for line, answer in zip(skewed, answers[len(right) :], strict=True):
        # A device with its own memory copies what is borrowed.
        if not (answer == doubled and "borrowed" in line and best_image != "native"):
            assert_mentions(answer, "refused", "'y'", "aligned to 16 bytes", "4 past")
