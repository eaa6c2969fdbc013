"""oclcc -fsanitize=bounds, in a program that links no sanitizer."""

import pytest
from bounds.kit import PROGRAMS, line_of, need_flang, shared_module
from toolchain.kit import assert_mentions, oclcc

# A kernel's arguments after x, the comment on the line of its access, what that reaches, and the total for element 7.
C_KERNELS = {
    "gather": ("buffer:8,5 buffer:1,0", "gather", "'y'", 5),
    "recursive": ("buffer:8,0", "recursive", "'y'", 1),
    "indirect": ("buffer:8,0", "indirect", "'y'", 1),
    "viewed": ("buffer:8,0", "view", "'y'", 1),
    "moved": ("buffer:8,1", "moved", "'y'", 7),
    "binned": ("buffer:8,1", "binned", "'y'", 9),
    "local": ("buffer:1,0", "indirect", "'work'", 1),
    "global": ("buffer:1,5", "global", "'table'", 0),
    "heap": ("buffer:1,5", "heap", "heap", 0),
}
FORTRAN_KERNELS = {
    "f_scatter": ("buffer:8,0", "f_scatter", "'y'", 1),
    "f_shaped": ("buffer:8,0", "put", "'y'", 1),
    "f_local": ("buffer:1,5", "f_local", "local array", 0),
    "f_module": ("buffer:1,0", "f_module", "'weights'", 8),
}


def check_kernels(launch, module, source, kernels, image):
    lines = [f"{name} 0 1 - buffer:1,{at} {rest}" for name, (rest, *_) in kernels.items() for at in (8, -1, 7)]
    answers = iter(launch(module, lines, image))
    for name, (_, comment, culprit, total) in kernels.items():
        for offset in (32, -4):
            assert_mentions(next(answers), f"fault: {name}", line_of(source, " " + comment), culprit, f"byte {offset} ")
        assert next(answers) == str(total), name


def test_c(launch, image):
    module = shared_module("-fsanitize=bounds", f"--images={image}", PROGRAMS / "checked.c")
    check_kernels(launch, module, "checked.c", C_KERNELS, image)


def test_the_option_is_kept_in_an_unoptimised_object(launch, best_image):
    oclcc("-c", "-O0", "-g", "-fsanitize=bounds", PROGRAMS / "checked.c", "-o", "checked.o")
    check_kernels(launch, shared_module(f"--images={best_image}", "checked.o"), "checked.c", C_KERNELS, best_image)


def test_fortran(launch, image):
    need_flang()
    module = shared_module("-fsanitize=bounds", f"--images={image}", PROGRAMS / "checked.f90")
    check_kernels(launch, module, "checked.f90", FORTRAN_KERNELS, image)


@pytest.mark.parametrize("program", ["pointers/list_across_spaces.c", "stdlib/sort_inside_a_comparison.c"])
def test_a_correct_program_is_unchanged(program):
    source = PROGRAMS.parent.parent / "conformance" / program
    assert oclcc("--run", "-fsanitize=bounds", source).stdout == oclcc("--run", source).stdout
