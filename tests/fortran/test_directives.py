"""OpenMP and OpenACC directives, and the lines and macros that their flags switch on."""

import re
import shlex

import pytest
from support import ROOT, run, write

FIXED = {
    "fixed.f": """
        C     A directive in a file that is included twice, and before a label.
              SUBROUTINE FIXED(I, W)
              INTEGER*8 W(2)
              INCLUDE 'add.inc'
              DO 10 K = 1, 2
        C$OMP ATOMIC
        C$OMP+UPDATE
           10 W(K) = W(K) +
             &  K
              INCLUDE 'add.inc'
              END
    """,
    "inc/add.inc": "*$omp atomic\n      W(1) = W(1) + I\n",
}


def test_atomics_give_what_a_serial_loop_gives():
    write(FIXED)
    sources = [ROOT / "tests/fortran/atomics.F90", "fixed.f", "-Iinc"]
    run("oclcc", *sources, "-w", "-o", "kernels.o", "--c-header=kernels.h")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    main = ROOT / "tests/toolchain/programs/directives/compare.c"
    run(
        "gfortran",
        "-I.",
        "-DFORTRAN",
        "-w",
        "-fallow-argument-mismatch",
        main,
        *sources,
        "kernels.o",
        *flags,
        "-o",
        "compare",
    )
    for image in [None, "portable"]:
        assert run("./compare", env={"OCLKIT_IMAGE": image}).stdout == "same\n"


# A helper's body, and words from the error if a kernel with indices reaches it.
LOST = [
    ("!$omp critical\nx(1) = x(1) + 1\n!$omp end critical", "'omp critical'"),
    ("!$omp barrier", "'omp barrier'"),
    ("!$omp single\nx(1) = 1\n!$omp end single", "'omp single'"),
    ("x(1) = own", "'own' is 'omp threadprivate'"),
    ("common /c/ w\n!$omp threadprivate(/c/)\nx(1) = w", "'/c/' is 'omp threadprivate'"),
    ("save w\n!$omp threadprivate(w)\nx(1) = w", "'w' is 'omp threadprivate'"),
    ("t = 1\n!$omp parallel do private(t)\ndo k = 1, 2\nt = k\nend do\nx(1) = t", "private(t)"),
    ("save t\n!$omp parallel private(t)\nt = 1\nx(1) = t\n!$omp end parallel", "would share it"),
    ("!$omp atomic\nx(1) = x(2)", "'omp atomic' cannot be honoured"),
    ("call omp_set_lock(x)", "'omp_set_lock'; no index may wait"),
]
HELPERS = "module m\nreal :: own\n!$omp threadprivate(own)\nend\n" + "".join(
    f"subroutine helper{n}(x)\nuse m\nreal :: x(2)\n{body}\nend\n" for n, (body, _) in enumerate(LOST)
)


def test_a_directive_that_would_be_lost_is_an_error_with_its_chain():
    kernels = "".join(
        f"!$ocl kernel index(i)\nsubroutine k{n}(i, x)\nreal :: x(2, *)\ncall helper{n}(x(1, i))\nend\n"
        for n in range(len(LOST))
    )
    write({"helpers.f90": HELPERS, "k.f90": kernels})
    errors = run("oclcc", "k.f90", "helpers.f90", "--images=native", "-o", "k.o", status=1).stderr
    for n, (_, words) in enumerate(LOST):
        chain = rf"\n  reached from kernel 'k{n}' .* through 'helper{n}'"
        assert re.search(rf"^helpers.f90:\d+.*error: .*{re.escape(words)}.*{chain}", errors, re.MULTILINE), errors


HARMLESS = """
!$ocl kernel index(i)
subroutine k(i, x)
  !$omp declare target
  !$acc routine seq
  real :: x(4, *), work(2)
  s = 0; t = 0; big = 0
  !$omp parallel private(t, work)
  !$omp do reduction(+:s)
  do j = 1, 4
    t = x(j, i); work = t
    s = s + work(2)
    !$omp critical
    big = max(big, t)
    !$omp end critical
  end do
  !$omp barrier
  !$omp end parallel
  !$omp simd private(t)
  do j = 1, 4
    t = s + big
    x(j, i) = t
  end do
end
!$omp critical
subroutine host(x)
  !$omp barrier
  implicit none
  real :: x
  !$omp parallel private(nothing) nonsense(
  !$ isn't code
  x = x + &
  !$omp atomic
    1
end
"""


def test_other_directives_are_not_refused():
    write({"k.f90": HELPERS + HARMLESS})
    assert not run("oclcc", "k.f90", "--images=native", "-o", "k.o").stderr


def test_an_atomic_whose_label_ends_a_loop_is_kept():
    """A lost update needs bad luck to be seen, so this looks at the code."""
    loops = "do 10 j = 1, n\ndo 10 k = 1, n\n!$omp atomic\n10 w(k) = w(k) + j"
    write({"k.f90": f"!$ocl kernel index(i)\nsubroutine add(i, n, w)\ninteger :: w(*)\n{loops}\nend\n"})
    assert "atomicrmw add" in run("oclcc", "-O0", "--emit=llvm", "k.f90").stdout


@pytest.mark.parametrize("directive", ["      !$omp atomic", "*$omp0atomic", "C$OMP\tATOMIC", "ATOMICALLY"])
def test_an_atomic_in_fixed_form_is_kept(directive):
    head = "#define ATOMICALLY !$omp atomic\nc$ocl kernel index(i)\n\tsubroutine add(i, k)\n\tinteger k(1)"
    write({"k.F": f"{head}\n{directive}\n\tk(1) = k(1) + i\n\tend\n"})
    assert "atomicrmw add" in run("oclcc", "-O0", "--emit=llvm", "k.F").stdout


def test_an_atomic_cannot_update_a_value_argument():
    write({"k.f90": "!$ocl kernel index(i)\nsubroutine k(i, x)\n!$omp atomic\nx = x + i\nend\n"})
    assert "k.f90:4" in run("oclcc", "-c", "k.f90", status=1).stderr


CONDITIONAL = {
    "free.F90": """
        subroutine free(n)
          !$ use omp_lib
          n = n + 1 &
          !$ & + 2 &
          !$& + 4 &
            + 8
          !$Id: no code
          !$ include 'more.inc'
        #ifdef _OPENMP
          n = n + 32
        #endif
        #ifdef _OPENACC
          n = n + 64
        #endif
        end
    """,
    "more.inc": "!$ n = n + 16\n",
    "fixed.f": """
        c     The sentinel has two columns.
              subroutine fixed(n)
        c$ 10 n = n +
        *$   &  128
        c$Id: no code
        d     n = n + 256
              end
    """,
    "main.c": """
        #include <stdio.h>
        void free_(int *), fixed_(int *);
        int main(void) { int n = 0; free_(&n), fixed_(&n), printf("%d", n); }
    """,
}


@pytest.mark.parametrize("flags", [["-fopenmp", "-fd-lines-as-comments"], ["-fopenacc", "-fd-lines-as-code"]])
def test_conditional_lines_follow_the_flags(flags):
    write(CONDITIONAL)
    sources = ["free.F90", "fixed.f", "main.c"]
    run("gfortran", *flags, *sources, "-o", "serial")
    assert run("oclcc", "--run", *flags, *sources).stdout == run("./serial").stdout
