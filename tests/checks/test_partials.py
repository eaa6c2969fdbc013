"""A reduction's partial result may flow only into its own update, and NaN gives what the serial loop gives."""

from itertools import product
from pathlib import Path

import pytest
from bounds.kit import shared_module
from checks.kernels import assert_refused, c_kernels, complaints, needs_flang
from support import run, write
from toolchain.kit import UNCACHED, host_object, host_program, oclcc

PRELUDE = """
#include <complex.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
struct both { float *s, *m; };
static void add(float *to, float v) { *to += v; }
static float plus(float a, float b) { return a + b; }
static float larger(float a, float b) { if (a < b) return b; return a; }
static float norm(const float *x, int n) { float s = 0; for (int k = 0; k < n; ++k) s += x[k] * x[k]; return s; }
static void down(float *to, int n) { if (n) { *to += n; down(to, n - 1); } }
static void leak(float *from, float *y, int n) { if (n > 9) leak(from, y, n - 1); else *y = *from; }
"""
PARAMETERS = (
    "ocl_index i, int n, const float *x, float *y, OCL_SUM float *s, OCL_SUM int *c, OCL_SUM int bins[8], "
    "OCL_MAX float *m, OCL_MIN float *low, OCL_MAX long *top"
)
OTHERS = "ocl_index i, const float *x, OCL_MAX _Bool *any, OCL_MIN _Bool *all, OCL_SUM _Bool *some, OCL_MAX unsigned char *u, OCL_SUM float complex *z |\n"  # noqa: E501
SUM, MAXIMUM, MINIMUM = "part of the sum", "'m' is a maximum", "'low' is a minimum"
DEPENDS = "nothing but its own update"
MISUSES = {
    "y[(*c)++] = i;": "part of the sum 'c'",
    "*s += x[i]; y[i] = *s;": SUM,
    "if (*c < n) ++*c;": SUM,
    "*s += x[i]; *m = fmaxf(*m, *s);": SUM,
    "*c += *s;": SUM,
    "*s *= x[i];": SUM,
    "*s += *s;": SUM,
    "*s = x[i] - *s;": SUM,
    "*s = *s * 0.5f + x[i];": SUM,
    "*c |= 1;": SUM,
    'printf("%f", *s);': SUM,
    "leak(s, y + i, n);": SUM,
    "y[atomic_fetch_add((_Atomic int *)c, 1)] = i;": SUM,
    "bins[1] += bins[0];": "'bins'",
    "bins[n] = bins[n + 1] + 1;": "one from another",
    "*s = x[i];": "assigning to the sum 's'",
    "if (i == 0) *s = 0; *s += x[i];": "assigning",
    "*s = i ? *s + x[i] : x[i];": "assigning",
    "if (x[i] > *m) { *m = x[i]; y[0] = i; }": DEPENDS,
    "if (x[i] <= *m) return; *m = x[i]; y[i] = 1;": DEPENDS,
    "y[i] = x[i] > *m; *m = fmaxf(*m, x[i]);": DEPENDS,
    "int at = -1; if (x[i] > *m) *m = x[i], at = i; y[i] = at;": DEPENDS,
    "if (x[i] > *m) *m = x[i], *top = MAX(*top, i);": DEPENDS,
    "if (x[i] > *m) *m = x[i]; else if (x[i] < *low) *low = x[i];": DEPENDS,
    "*m = fmaxf(*m, x[i]); y[i] = *m;": DEPENDS,
    "if (fabsf(x[i]) > fabsf(*m)) *m = x[i];": DEPENDS,
    "if (x[i] < *m) *m = x[i];": MAXIMUM,
    "if (*low < x[i]) *low = x[i];": MINIMUM,
    "*m = x[i] < *m ? x[i] : *m;": MAXIMUM,
    "*low = larger(*low, x[i]);": MINIMUM,
    "*low = fmaxf(*low, x[i]);": MINIMUM,
    "*m = x[i];": MAXIMUM,
    "*m += x[i];": MAXIMUM,
    "if (fabsf(x[i]) > *m) *m = x[i];": MAXIMUM,
    "if (x[i] > *m) *m = i;": MAXIMUM,
    "if (x[i] < 0) *m = 0;": MAXIMUM,
    "if ((unsigned long)i > *top) *top = i;": "'top'",
    "int t = *top; if (n > t) *top = n;": "'top'",
    "if (*top >= 0 && x[i] > 0) *top = 1;": "with a constant",
    "if (*m < 5 && x[i] > *m) *m = x[i];": "with a constant",
    "if (!*m && x[i] > 0) *m = 1;": "with a constant",
    "if (!*top) *top = i;": "'top'",
    "*top |= 1 << i;": "'top'",
    OTHERS + "*any = x[i] > 0;": "'any'",
    OTHERS + "*any &= x[i] > 0;": "'any'",
    OTHERS + "if (x[i] > 0) *all = 1;": "'all'",
    OTHERS + "*z *= x[i];": "'z'",
}
LEGAL = [
    "*s += x[i]; *s -= 1; ++*c; (*c)--; bins[n]++;",
    "*s = x[i] + *s;",
    "*s += x[i] * 0.1; *c += x[i];",
    "*s = fmaf(x[i], x[i], *s);",
    "add(s, x[i]); *s = plus(x[i], *s); down(s, n);",
    "float t; t = *s; for (int k = 0; k < n; ++k) if (x[k] > i) t += x[k]; *s = t;",
    "*s = x[i] > 0 ? *s + x[i] : *s;",
    "struct both b = {s, m}; *b.s += 1; *b.m = fmaxf(*b.m, 1);",
    "for (int k = 0; k < 8; ++k) bins[k] = bins[k] + x[i + k];",
    "for (int *p = bins; p < bins + 8; ++p) *p += i;",
    "bins[(int)x[i]] = bins[(int)x[i]] + 1;",
    "int t[8]; for (int k = 0; k < 8; ++k) t[k] = bins[k]; t[n]++; for (int k = 0; k < 8; ++k) bins[k] = t[k];",
    "float *to[] = {s, y + i}; *to[n] += 1;",
    "*(n ? s : y + i) += 1;",
    "atomic_fetch_add((_Atomic int *)c, 1); *(_Atomic float *)s += 1;",
    "if (s) *s += 1;",
    "*m = fmaxf(*m, x[i]); *low = fmin(x[i], *low);",
    "if (x[i] > *m) *m = x[i]; if (*low >= x[i]) *low = x[i]; y[i] = 0;",
    "*m = MAX(*m, x[i]);",
    "*m = MAX(MAX(x[i], *m), x[i + 1]);",
    "*m = MAX(*m, MAX(x[i], x[i + 1]));",
    "*m = MAX(norm(x + i, n), *m);",
    "*m = larger(*m, x[i]); *m = larger(x[i + 1], *m);",
    "if (n && fabsf(x[i]) > *m) *m = fabsf(x[i]);",
    "if (x[i] > *m && n) *m = x[i];",
    "if (x[i] <= *m) return; *m = x[i];",
    "int better = x[i] > *m; if (better) *m = x[i];",
    "float t = *m; for (int k = 0; k < n; ++k) if (x[i + k] > t) t = x[i + k]; *m = t;",
    "if (x[i] > *m || isnan(x[i])) *m = x[i];",
    "if (isnan(*m) || x[i] > *m) *m = x[i];",
    "if (x[i] - *m > 0) *m = x[i];",
    "if (x[i] > 0 && i > *top) *top = i; if (n > *top) *top = n;",
    "if (i >= *top) *top = i + 1;",
    "if (x[i] < 0) *top = 1;",
    "if (x[i] < 0 && *top < 2) *top = 2;",
    OTHERS + "*any |= x[i] > 0; *all &= x[i] > 0; *some += x[i] > 0;",
    OTHERS + "*any = *any || x[i] > 0; *all = *all && x[i] > 0; *some = x[i] > 0 || *some;",
    OTHERS + "if (x[i] > 0) *any = 1; else *all = 0; if (!*some) *some = x[i] > 1;",
    OTHERS + "unsigned char v = x[i]; if (v > *u) *u = v; *u = MAX(*u, v);",
    OTHERS + "*z += x[i] * I; *z = *z - cexpf(x[i]); *z += x[i];",
]


@pytest.mark.parametrize(
    "options",
    [["-O0"], ["--images=portable", "-ffp-contract=on"], ["-ffast-math", "-w"], ["-fsanitize=undefined"]],
    ids=lambda options: options[-1],
)
def test_c(options):
    bodies = [*MISUSES, *LEGAL]
    found = complaints("k.c", c_kernels(PRELUDE, PARAMETERS, bodies), bodies, *options)
    assert_refused(found, MISUSES)
    assert {body: found[body] for body in LEGAL if body in found} == {}


CXX_MISUSES = {
    "m = std::min(m, x[i]);": MAXIMUM,
    "m = std::min(x[i], m);": MAXIMUM,
    "m = std::max(std::min(m, x[i]), x[0]);": MAXIMUM,
    "m = i % 2 ? m : x[i];": MAXIMUM,
    "low[i % 3] = std::max(low[i % 3], k[i]);": MINIMUM,
    "sum = i % 2 ? sum : x[i];": "'sum'",
}
CXX_LEGAL = [
    "m = std::max(m, x[i]); m = std::max(x[i + 1], m); m = std::max(m, 2 * x[i]);",
    "m = std::max(std::max(m, x[i]), x[0]); m = std::max(x[1], std::max(x[i], m)); m = std::max(m, std::min(x[i], x[0]));",
    "m = std::max({m, x[i], x[0]});",
    "m = m > x[i] ? m : x[i];",
    "for (int j = 0; j < k[i]; ++j) low[j % 3] = std::min(low[j % 3], k[j]);",
    "m = std::max(m, *std::max_element(x, x + i));",
    "(i % 2 ? low[0] : low[1]) = std::min(i % 2 ? low[0] : low[1], k[i]);",
    "(i % 2 ? sum : other) += x[i];",
]


def test_cxx_functions_that_return_references():
    bodies = [*CXX_MISUSES, *CXX_LEGAL]
    parameters = (
        "ocl_index i, const float *x, const int *k, OCL_MAX float &m, OCL_MIN OCL_LENGTH(3) int *low, "
        "OCL_SUM float &sum, OCL_SUM float &other"
    )
    found = complaints("k.cc", c_kernels("#include <algorithm>", parameters, bodies), bodies, "-O0")
    assert_refused(found, CXX_MISUSES)
    assert {body: found[body] for body in CXX_LEGAL if body in found} == {}


FORTRAN_MISUSES = {
    "c = c + 1\ny(c) = i": "part of the sum 'c'",
    "s = s + x(i)\ny(i) = s": SUM,
    "s = 0\ns = s + x(i)": "assigning to the sum 's'",
    "v = x(i:i + 2)": "assigning to the sum 'v'",
    "v(2) = v(2) * 2": SUM,
    "do k = 2, 3\nv(k) = v(k - 1) + x(i)\nend do": "one from another",
    "y(i) = sum(v)": SUM,
    "if (x(i) > m) then\nm = x(i)\ny(1) = i\nend if": DEPENDS,
    "if (x(i) < m) m = x(i)": MAXIMUM,
    "m = min(m, x(i))": MAXIMUM,
    "low = max(low, n)": MINIMUM,
}
FORTRAN_LEGAL = [
    "s = s + x(i)\nc = c - 1\nz = z + x(i)",
    "s = s + sum(x(i:i + n))",
    "v = v + x(i:i + 2)\nv(n) = v(n) + 1\nv(1:n) = v(1:n) + 1",
    "v = v + [1, 2, 3] * x(i)",
    "m = max(m, x(i))\nlow = min(n, low, i)",
    "m = max(abs(x(i)), m, x(i + 1))",
    "m = max(m, maxval(x(i:i + n)))",
    "if (x(i) > m .and. n > 0) m = x(i)",
    "m = merge(x(i), m, x(i) > m)",
    "if (abs(cmplx(x(i), y(i))) > m) m = abs(cmplx(x(i), y(i)))",
    "if (hypot(x(i), y(i)) > m) m = hypot(x(i), y(i))",
    "where (x(i:i + 2) > w) w = x(i:i + 2)",
    "low = iand(low, merge(1, 0, x(i) > 0))",
    "do k = 1, n\nif (k + i < low) low = k + i\nend do",
]


@needs_flang
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_fortran(level):
    bodies = [*FORTRAN_MISUSES, *FORTRAN_LEGAL]
    text = ""
    for number, body in enumerate(bodies):
        text += "!$ocl kernel index(i) reduce(+:s, c, v, z) reduce(max:m, w) reduce(min:low)\n"
        text += f"subroutine k{number}(i, n, x, y, s, c, v, z, m, low, w)\n"
        text += f"real :: x(*), y(*), m, v(3), w(3)\ninteger :: c\ncomplex :: z\n{body}\nend subroutine\n"
    found = complaints("k.f90", text, bodies, level)
    assert_refused(found, FORTRAN_MISUSES)
    assert {body: found[body] for body in FORTRAN_LEGAL if body in found} == {}


def test_nan_gives_what_the_serial_loop_gives(image):
    programs = Path(__file__).parent / "programs"
    oclcc(programs / "nans.c", "-o", "m.o", "--header=m.hpp")
    program = host_program(".", programs / "nans.cc", host_object(".", programs / "nans.c"), "m.o")
    assert run(program, env={**UNCACHED, "OCLKIT_IMAGE": image}).stdout == "192 launches agree\n"


FLAGS = {
    "MAX": [
        "if (!*r && x[i]) *r = 1;",
        "if (*r) return; if (x[i]) *r = 1;",
        "*r = *r || x[i];",
        "*r |= x[i] > 0;",
        "if (*r == 0) *r = x[i] > 0;",
    ],
    "MIN": ["*r = *r && !x[i];", "*r &= !x[i];", "if (*r != 0 && x[i]) *r = 0;"],
}


def test_an_integer_that_is_used_as_a_truth_value(launch, image):
    cases = [(mark, body) for mark, bodies in FLAGS.items() for body in bodies]
    bodies = [f"ocl_index i, const int *x, OCL_{mark} int *r |\n{body}" for mark, body in cases]
    write({"k.c": c_kernels("", "", bodies).encode()})
    lines, expected = [], []
    for (number, (mark, _)), start, data in product(enumerate(cases), (0, 1), (0, 1)):
        lines.append(f"k{number} 0 5000 - buffer:5000,{data} buffer:1,{start}")
        expected.append(str(start | data if mark == "MAX" else start & (1 - data)))
    assert launch(shared_module("k.c"), lines, image) == expected
