"""Array intrinsics and powers against gfortran, bit for bit, on infinities, NaNs, ties, empty arrays and masks.

A sample of the forms runs by default; with OCLKIT_TEST_ALL=1, every form runs for every type.
"""

import itertools
import math
import os
import shlex
import struct
from pathlib import Path

import pytest
from support import run, write

ROWS, WIDTH = 2048, 6

MAIN = """
    #include "kernels.h"
    #include <math.h>
    #include <stdio.h>
    void sweep_(const int *i, const double *x, double *out);
    static double x[ROWS * 6], ours[ROWS * FORMS * 6], theirs[ROWS * FORMS * 6];
    int main(void) {
      oclkit_device *device;
      oclkit_double_buffer in, out;
      if (fread(x, sizeof x, 1, fopen("inputs", "rb")) != 1) return 2;
      oclkit_check(oclkit_open(&device, NULL));
      oclkit_check(oclkit_create(&in, device, ROWS * 6, x));
      oclkit_check(oclkit_create(&out, device, ROWS * FORMS * 6, ours));
      oclkit_check(kernels_sweep(device, ROWS, in, out));
      oclkit_check(oclkit_read(out, ours, ROWS * FORMS * 6));
      for (int i = 1; i <= ROWS; i++) sweep_(&i, x, theirs);
      for (int form = 0; form < FORMS; form++)
        for (int k = 0; k < ROWS * 6; k++) {
          const int row = k / 6, at = (row * FORMS + form) * 6 + k % 6;
          if (ours[at] == theirs[at] || (isnan(ours[at]) && isnan(theirs[at]))) continue;
          printf("%d %.17g, not %.17g, at %d with n = %d and mask %d, for", form, ours[at], theirs[at], k % 6 + 1,
                 (row + 1) % 16 < 3 ? (row + 1) % 16 : 3, (row + 1) / 16 % 64);
          for (int j = 0; j < 6; j++) printf(" %g", x[row * 6 + j]);
          puts("");
          break;
        }
    }
"""

# v and a have n and n * 2 elements, and so have the masks mv and ma.
KERNEL = """
!$ocl kernel index(i)
subroutine sweep(i, x, out)
  integer :: i, n
  real(8) :: x(6, *), out(6, {forms}, *)
  n = min(mod(i, 16), 3)
  call forms(n, i / 16, x(:, i), out(:, :, i))
end
subroutine forms(n, bits, x, o)
  integer :: n, bits, j, k
  real(8) :: x(6), o(6, {forms})
  {type} :: v(n), a(n, 2), all6(6), s, r(6), r2(3, 2)
  logical :: mv(n), ma(n, 2), flag
  do j = 1, 6
    all6(j) = {convert}
  end do
  do j = 1, n
    v(j) = all6(j); a(j, 1) = all6(j); a(j, 2) = all6(j + 3)
    mv(j) = btest(bits, j - 1); ma(j, 1) = mv(j); ma(j, 2) = btest(bits, j + 2)
  end do
  s = all6(6); flag = btest(bits, 6); k = mod(bits, 2) + 1
{statements}
end
"""

# How each type comes from x(j), and how r(j) becomes a number.
TYPES = {
    "real": ("x(j)", "r(j)"),
    "integer": ("x(j)", "r(j)"),
    "complex": ("cmplx(x(j), x(7 - j), kind(s))", "real(r(j), 8) + 3 * real(aimag(r(j)), 8)"),
    "logical": ("x(j) > 0", "merge(1, 0, r(j))"),
    "character": (
        "char(int(x(j)) + 130, kind(s)) // char(int(x(7 - j)) + 33, kind(s))",
        "mod(ichar(r(j)(1:1), 8), 256_8) * 256 + mod(ichar(r(j)(2:2), 8), 256_8)",
    ),
}
EXTREMES = [-math.inf, math.inf, math.nan, 1, 2, 2, -3.4028234663852886e38, math.nan]
SMALL = [-128 + 3, -2, -1, 0, 1, 1, 2, 3]


def places(expression, count):
    return f"o(1:{count}, @) = {expression}"


def values(expression, count):
    return f"r(1:{count}) = {expression}; do j = 1, {count}; o(j, @) = NUMBER; end do"


def unless_empty(statement):
    """With a mask and a dimension of an empty array, gfortran 12 leaves the result unset, or crashes."""
    return f"if (n > 0) then; {statement}; end if"


def reductions(name, masks=("", ", mask=m?", ", mask=flag")):
    for mask in masks:
        yield values(f"{name}(v{mask.replace('?', 'v')})", 1)
        for array, dim, count in [("v", ", dim=1", 1), ("a", "", 1), ("a", ", dim=1", 2), ("a", ", dim=2", "n")]:
            form = values(f"{name}({array}{dim}{mask.replace('?', array)})", count)
            yield unless_empty(form) if mask and dim else form


def locations(name, value="", options=("",)):
    for mask, option in itertools.product(["", ", mask=m?", ", mask=? /= s"], options):
        for array, dim, count in [("v", "", 1), ("v", ", dim=1", 1), ("a", "", 2), ("a", ", dim=2", "n")]:
            # Here gfortran 12 reads the wrong elements of the mask. See test_what_gfortran_gets_wrong.
            if not (mask and "back" in option and not dim and name != "findloc"):
                yield places(f"{name}({array}{value}{dim}{mask.replace('?', array)}{option})", count)


def rearrangements():
    for form in ["cshift(v, k)", "eoshift(v, -k)", "eoshift(v, k, s)", "merge(v, s, mv)", "unpack(all6, mv, s)"]:
        yield values(form, "n")
    for form in ["cshift(a, [k, -1])", "cshift(a, k, 2)", "eoshift(a, [1, -k], all6(1:2))", "spread(v, 2, 2)"]:
        yield values(f"reshape({form}, [2 * n])", "2 * n")
    yield values("pack(transpose(a), .true.)", "2 * n")
    yield values("pack(a, ma, all6)", 6)
    yield values("pack(reshape(v, [3, 2], pad=[s], order=[2, 1]), .true.)", 6)


def check(type_, forms, numbers, images=("", "portable")):
    convert, number = TYPES[type_.split("(")[0]]
    forms = list(forms)
    statements = "\n".join(f.replace("@", str(n + 1)).replace("NUMBER", number) for n, f in enumerate(forms))
    source = KERNEL.format(forms=len(forms), type=type_, convert=convert, statements=statements)
    write({"sweep.f90": source, "main.c": MAIN})
    picks = [numbers[hash((row, j)) % len(numbers)] for row in range(ROWS) for j in range(WIDTH)]
    Path("inputs").write_bytes(struct.pack(f"{len(picks)}d", *picks))
    only = [] if "portable" in images else ["--images=native"]
    run("oclcc", "sweep.f90", *only, "-o", "kernels.o", "--c-header=kernels.h")
    run("gfortran", "-c", "-O2", "-ffp-contract=off", "-ffree-line-length-none", "-w", "sweep.f90")
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "oclkit").stdout)
    run("gfortran", f"-DROWS={ROWS}", f"-DFORMS={len(forms)}", "main.c", "sweep.o", "kernels.o", *flags, "-o", "sweep")
    for image in images:
        lines = run("./sweep", env={"OCLKIT_IMAGE": image or None}).stdout.splitlines()
        assert not lines, "\n".join(f"{forms[int(n)]}: {rest}" for n, rest in (line.split(" ", 1) for line in lines))


def test_extremes_of_infinities_and_nans():
    forms = [*reductions("maxval", ["", ", mask=m?"]), *locations("maxloc", options=["", ", back=.true."])]
    forms += [values("minval(v)", 1), places("minloc(v)", 1), places("minloc(a, ma)", 2), places("findloc(a, s)", 2)]
    check("real(4)", forms, EXTREMES)


def test_characters():
    forms = [*reductions("minval", [", mask=m?"]), values("maxval(a)", 1), values("eoshift(v, k)", "n")]
    forms += [places(form, 2) for form in ["maxloc(a)", "minloc(a, 1, back=flag)", "findloc(a, s, kind=16)"]]
    check("character(2)", forms, SMALL)


def test_powers_and_norms():
    forms = [values(f"all6**({n})", 6) for n in [5, 7, 13, -3, 27, "k + 4", "-5_8 * k"]]
    forms += [values("norm2(all6)", 1), values("norm2(a, 1)", 2)]
    check("real(4)", forms, [math.sqrt(n) / 3 for n in range(1, 99)])


def test_complex_quotients_and_powers():
    forms = [values(form, 6) for form in ["all6 / s", "all6 / real(s)", "1 / all6", "all6**3", "all6**(-k - 1)"]]
    check("complex(4)", forms, [math.sqrt(n) * (-1) ** n for n in range(1, 99)])


def test_what_gfortran_gets_wrong():
    source = """
        subroutine forms(n, o) bind(c)
          integer :: n, o(12)
          real :: a(3, 2), empty(n, 2)
          a = reshape([5, 9, 5, 9, 5, 1], [3, 2]) + n
          o(1:2) = maxloc(a, a < 9, back=.true.)
          o(3:4) = minloc(a, a > 5, back=.true.)
          o(5:6) = maxloc(empty, 1, empty > 0)
          o(7) = count(maxval(empty, 1, empty > 0) == -huge(a))
          o(8) = size(maxval(empty, 2, n > 0))
          o(9:10) = maxloc(a, back=n > 0, kind=8)
          o(11:12) = iall(int(empty), 1)
        end
    """
    main = """
        #include <stdio.h>
        void forms(int *, int *);
        int main(void) {
          int n = 0, o[12];
          forms(&n, o);
          for (int k = 0; k < 12; k++) printf("%d ", o[k]);
        }
    """
    write({"forms.f90": source, "main.c": main})
    assert run("oclcc", "--run", "forms.f90", "main.c").stdout == "2 2 1 2 0 0 2 0 2 1 -1 -1 "


def extremes(options=(", back=.true., kind=8", ", back=flag")):
    """With `kind` and no `dim`, gfortran 12 searches a matrix as if `back` were true."""
    for name in ["max", "min"]:
        yield from reductions(f"{name}val")
        yield from locations(f"{name}loc", options=options)


def unmasked(*names):
    return [form for name in names for form in reductions(name, [""])]


PRODUCTS = [values("dot_product(v, a(:, 2))", 1), values("matmul(v, a)", 2), values("matmul(transpose(a), v)", 2)]
SEARCHES = list(locations("findloc", ", all6(5)", ["", ", back=flag"]))
SUMS = [*reductions("sum"), *reductions("product")]
POWERS = [2, 3, 4, -1, -2, 255, 301, "3_8", "7_8", "2_8", "-2_8", "3_2", "-k * 3", "2.0d0", "0.5d0", "-1d0"]
SWEEPS = {
    "real4-extremes": ("real(4)", [*extremes(), *SEARCHES, places("maxloc(abs(v))", 1)], EXTREMES),
    "real8-extremes": ("real(8)", [*extremes([""]), values("maxval(abs(v))", 1)], EXTREMES),
    "real8-arithmetic": (
        "real(8)",
        # gfortran leaves the last of the products to its library, which fuses operations where the processor can.
        [*SUMS, *PRODUCTS[:-1], values("norm2(a)", 1), values("norm2(a, 2)", "n"), *rearrangements()]
        + [values(f"all6**({n})", 6) for n in POWERS],
        [math.sqrt(n) / 3 for n in range(1, 99)],
    ),
    "integer1": ("integer(1)", [*extremes(["", ", back=.true."]), *rearrangements()], [-128, 127, 127, -128, 0, 1]),
    # Along a dimension, gfortran 12 gives 0 for the iall of nothing.
    "integer8": (
        "integer(8)",
        [*SUMS, *PRODUCTS, *SEARCHES, *unmasked("iany", "iparity"), values("iall(a, ma)", 1)],
        SMALL,
    ),
    "logical1": (
        "logical(1)",
        [*unmasked("all", "any", "parity"), *PRODUCTS, *rearrangements()]
        + [places("count(a, 1)", 2), places("count(a, 2, 8)", "n"), places("findloc(a, s, 2, ma)", "n")],
        SMALL,
    ),
    "complex8": ("complex(8)", [*SUMS, *PRODUCTS, *rearrangements(), places("findloc(a, 1.0)", 2)], SMALL),
    "character1": ("character(2)", [*extremes([", back=flag"]), *SEARCHES, *rearrangements()], SMALL),
    "character4": (
        "character(2, 4)",
        [*reductions("maxval"), places("findloc(a, s(1:1))", 2), *rearrangements()],
        SMALL,
    ),
}


@pytest.mark.skipif(os.environ.get("OCLKIT_TEST_ALL") != "1", reason="OCLKIT_TEST_ALL is not 1")
@pytest.mark.parametrize("name", SWEEPS)
def test_every_form(name):
    check(*SWEEPS[name])


@pytest.mark.parametrize(
    ("declaration", "expression"),
    [
        ("real(16) :: a(2, 2)", "sum(sum(a, 2))"),
        ("integer(16) :: a(2, 2)", "sum(findloc(a, 1))"),
        ("real :: a(1, 1, 1, 1, 1, 1, 2, 2)", "sum(minval(a, 8))"),
    ],
)
def test_what_cannot_work_is_a_build_error(declaration, expression):
    write({"k.f90": f"!$ocl kernel\nsubroutine k(x)\n{declaration}, x(1)\na = x(1)\nx(1) = {expression}\nend\n"})
    assert "k.f90:5" in run("oclcc", "-c", "k.f90", status=1).stderr
