"""OpenMP and OpenACC directives in C: honoured, dropped where that changes nothing, or an error once reached."""

import re
import shlex
from pathlib import Path

import pytest
from support import run, write

PROGRAMS = Path(__file__).parent / "programs/directives"


def test_atomics_give_what_a_serial_loop_gives():
    run("oclcc", PROGRAMS / "atomics.c", "-Wall", "-Werror", "-o", "kernels.o", "--c-header=kernels.h")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    run("gcc", "-I.", PROGRAMS / "compare.c", PROGRAMS / "atomics.c", "kernels.o", *flags, "-lm", "-o", "compare")
    for image in [None, "portable"]:
        assert run("./compare", env={"OCLKIT_IMAGE": image}).stdout == "same\n"


def test_each_form_becomes_an_atomic_instruction():
    """A lost update needs bad luck to be seen, so this looks at the code."""
    statements = {
        "": ["*x += 1", "*x = 2 - *x", "*x <<= 1", "--*x"],
        "read": ["*v = *x"],
        "write release": ["*x = 1"],
        "capture seq_cst": ["*v = (*x)++", "{ *v = *x; *x = 3; }"],
        "compare": ["if (*x < 4) { *x = 4; }"],
    }
    kernels = [(clauses, one) for clauses, several in statements.items() for one in several]
    source = "".join(
        f"OCL_KERNEL void k{n}(int *x, int *v) {{\n#pragma omp atomic {clauses}\n{statement};\n}}\n"
        for n, (clauses, statement) in enumerate(kernels)
    )
    write({"k.c": "#include <oclkit/kernel.h>\n" + source})
    code = run("oclcc", "-O0", "--emit=llvm", "k.c").stdout
    for n, kernel in enumerate(kernels):
        body = re.search(rf"^define [^\n]* @k{n}\(.*?^}}", code, re.MULTILINE | re.DOTALL)[0].split("\n", 1)[1]
        assert re.search("atomicrmw|cmpxchg|(load|store) atomic", body), kernel
        assert ("seq_cst" in body) == ("seq_cst" in kernel[0]), kernel


# A helper's body, and words from the error if a kernel with indices reaches it.
LOST = [
    ("#pragma omp critical(name)\n*x += 1;", "'omp critical'"),
    ("#pragma omp parallel\n#pragma omp critical\n{ x[0] = x[1]; }", "'omp critical'"),
    ("x[0] = 1;\n#pragma omp barrier", "'omp barrier'"),
    ("if (*x) {\n#pragma omp flush\nint y = 1; *x = y; }", "'omp flush'"),
    ('_Pragma("omp single") *x = 1;', "'omp single'"),
    ("#pragma omp master\n*x = 1;", "'omp master'"),
    ("#pragma omp ordered\n*x = 1;", "'omp ordered'"),
    ("static int w;\n#pragma omp threadprivate(w)\n*x = w;", "'w' is 'omp threadprivate'"),
    ("*x = own;", "'own' is 'omp threadprivate'"),
    ("int t = 1;\n#pragma omp parallel private(t)\nt = 2;\n*x = t;", "private(t)"),
    ("int t = 1;\n#pragma acc parallel firstprivate(t)\nt++;\n*x = t;", "firstprivate(t)"),
    ("static int t;\n#pragma omp simd private(t)\nfor (int k = 0; k < 2; k++) t = 1, x[k] = t;", "would share it"),
    ("#pragma omp atomic\nx[0] = x[1];", "'omp atomic' cannot be honoured"),
    ("#pragma omp atomic\n*(__int128 *)x += 1;", "more than 64 bits"),
    ("#pragma omp atomc\n*x += 1;", "'omp atomc'"),
    ("omp_set_lock((omp_lock_t *)x);", "'omp_set_lock'; no index may wait"),
]
HELPERS = "#include <oclkit/kernel.h>\n#include <omp.h>\nint own;\n#pragma omp threadprivate(own)\n" + "".join(
    f"void helper{n}(int *x) {{\n{body}\n}}\n" for n, (body, _) in enumerate(LOST)
)


def test_a_directive_that_would_be_lost_is_an_error_with_its_chain():
    kernels = "".join(
        f"void helper{n}(int *);\nOCL_KERNEL void k{n}(ocl_index i, int *x) {{ helper{n}(x + 4 * i); }}\n"
        for n in range(len(LOST))
    )
    write({"helpers.c": HELPERS, "k.c": "#include <oclkit/kernel.h>\n" + kernels})
    errors = run("oclcc", "k.c", "helpers.c", "-o", "k.o", status=1).stderr
    for n, (_, words) in enumerate(LOST):
        chain = rf"\n  reached from kernel 'k{n}' .* through 'helper{n}'"
        assert re.search(rf"helpers.c:\d+.*error: .*{re.escape(words)}.*{chain}", errors), errors


@pytest.mark.parametrize(
    ("directive", "body"),
    [("critical", "#pragma omp critical\n*x += i;"), ("threadprivate", "own = i; x[i] = own;")],
)
def test_the_directive_is_named_and_not_the_race_that_follows(directive, body):
    write({"k.c": f"{HELPERS}OCL_KERNEL void k(ocl_index i, int *x) {{\n{body}\n}}\n"})
    errors = run("oclcc", "k.c", "-o", "k.o", status=1).stderr
    assert f"'omp {directive}'" in errors and "same place and time" not in errors


HARMLESS = """
    #pragma omp declare simd
    #pragma acc routine seq
    static int twice(int x) { return 2 * x; }
    #pragma omp nonsense (
    #pragma omp declare target
    static int total(const int *x) {
      int sum = 0, largest = 0, t = 0, k, work[2], base = 3, last;
    #pragma omp parallel private(t, work) firstprivate(base)
      {
    #pragma omp for reduction(+ : sum) lastprivate(last) ordered
        for (k = 0; k < 4; k++) {
          t = work[0] = last = twice(x[k]) + base;
    #pragma omp ordered
          sum += t;
    #pragma omp critical
          if (work[0] > largest) largest = work[0];
        }
    #pragma omp barrier
    #pragma omp single
        sum += 1;
      }
    #pragma omp simd private(t)
      for (k = 0; k < 4; k++) t = x[k], sum += t;
      t = base;
      return sum + largest + last + t;
    }
    #pragma omp end declare target
    OCL_KERNEL void k(ocl_index i, int *x) { x[4 * i] = total(x + 4 * i); }
    OCL_KERNEL void once(int *x) { helper0(x), helper2(x), helper7(x); }
    void host(int *x) {
    #pragma omp atomic capture capture ((
    #pragma omp parallel for private(nothing
      int y = *x;
    #pragma omp atomic
    }
"""


@pytest.mark.parametrize("flags", [[], ["-fopenmp", "-fopenacc"]])
def test_other_directives_are_not_refused(flags):
    write({"k.c": HELPERS + HARMLESS})
    assert not run("oclcc", "k.c", *flags, "--images=native", "-o", "k.o").stderr


@pytest.mark.parametrize("flags", [[], ["-fopenmp"], ["-fopenacc"], ["-fopenmp", "-fno-openmp"], ["-fopenmp-simd"]])
def test_macros_follow_the_flags(flags):
    macros = run("gcc", *flags, "-dM", "-E", "-x", "c", "/dev/null").stdout
    checks = "".join(
        f"#if defined {name} != {int(f'#define {name} ' in macros)}\n#error {name}\n#endif\n"
        for name in ["_OPENMP", "_OPENACC"]
    )
    write({"k.c": checks + "#include <omp.h>\n#include <openacc.h>\n"})
    run("oclcc", "-c", "k.c", *flags)
