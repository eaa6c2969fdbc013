"""What the build says of the operators other than sums and extremes, and of OCL_REDUCE."""

import pytest
from checks.kernels import assert_refused, c_kernels, complaints, needs_flang
from support import write
from toolchain.kit import assert_mentions, link_sources, oclcc, refused

PRELUDE = """
#include <assert.h>
#include <complex.h>
#include <stdio.h>
struct best { float value; int where; };
static const struct best none = {1e30f, -1};
static void better(struct best *into, const struct best *from) { if (from->value < into->value) *into = *from; }
void add_three(float into[3], const float from[3]);
static struct best least(struct best a, struct best b) { return a.value < b.value ? a : b; }
"""
PARAMETERS = (
    "ocl_index i, int n, const float *x, float *y, const struct best *all, OCL_REDUCE(better, none) struct best *b, "
    "OCL_PRODUCT float *p, OCL_PRODUCT float complex *z, OCL_AND int *a, OCL_OR int *o, OCL_XOR int *h, "
    "OCL_AND _Bool *ok, OCL_XOR _Bool *odd, OCL_SUM int bins[n], OCL_MIN float *m"
)
FOUR = "ocl_index i, ocl_index j, ocl_index k, ocl_index l, float *y |\n"
MISUSES = {
    "*b = (struct best){x[i], i};": "assigning to 'b'",
    "*b = all[i];": "assigning to 'b'",
    "better(b, all + i); y[i] = b->value;": "part of the reduction 'b'",
    "if (x[i] < b->value) { *b = all[i]; y[i] = 1; }": "part of the reduction 'b'",
    "y[b->where] = 1;": "part of the reduction 'b'",
    'printf("%d", b->where);': "part of the reduction 'b'",
    "*p += x[i];": "can only multiply it",
    "*p = x[i] / *p;": "can only multiply it",
    "*p *= *p;": "can only multiply it",
    "*p = x[i];": "assigning to the product 'p'",
    "*z = x[i];": "assigning to 'z'",
    "*a |= n;": "'and'",
    "*o += n;": "'or'",
    "*o = n;": "assigning",
    "y[i] = *h ^= n;": "cannot use its value",
    "*h = *h == n;": "'exclusive or'",
    "*ok = *ok || n;": "'ok'",
    "*odd = *odd && n;": "'odd'",
    "bins[i] = 1;": "assigning to the sum 'bins'",
    "bins[i] = bins[i + 1] + 1;": "one from another",
    "if (x[i] < *m) *m = x[i], y[0] = i;": "OCL_REDUCE",
    FOUR + "y[i + 9 * j + 81 * k] += l;": "value of the index 'l'",
}
LEGAL = [
    "better(b, all + i); better(b, &(struct best){x[i], i});",
    "*b = least(*b, all[i]);",
    "if (x[i] < b->value) b->value = x[i], b->where = i; y[i] = 1;",
    "if (b->where < 0 || x[i] < x[b->where]) *b = all[i];",
    "assert(b->where >= -1); if (x[i] < b->value) { assert(n); *b = all[i]; } y[i] = 1;",
    "*p *= x[i]; *p /= 2; *p = 0.5 * *p; *z *= x[i] + I; *z *= 2;",
    "*a &= n; *o |= 1 << i; *h ^= n; *h = ~*h;",
    "*a = *a && x[i] > 0; *o = x[i] > 0 || *o;",
    "*a &= x[i] > 0; *o |= x[i] > 0;",
    "if (x[i] > 0) *a = 0; else *o = 1;",
    "*ok &= x[i] > 0; *odd ^= n > 0; *odd = *odd != (x[i] > 0); *odd = !*odd;",
    FOUR + "y[i + 9 * j + 81 * k + 729 * l] += 1;",
]


@pytest.mark.parametrize("options", [["-O0"], ["--images=portable", "-O1"]], ids=lambda options: options[0])
def test_updates(options):
    bodies = [*MISUSES, *LEGAL]
    found = complaints("k.c", c_kernels(PRELUDE, PARAMETERS, bodies), bodies, *options)
    assert_refused(found, MISUSES)
    assert {body: found[body] for body in LEGAL if body in found} == {}


@pytest.mark.parametrize(
    ("parameter", "words"),
    [
        ("OCL_REDUCE(least, none) struct best *r", "'void combine(struct best *into, const struct best *from)'"),
        ("OCL_REDUCE(better, 0) int *r", "'void combine(int *into, const int *from)'"),
        ("OCL_REDUCE(add_three, 0) float r[3]", "'void combine(float *into, const float *from)'"),
        ("OCL_REDUCE(better) struct best *r", "a function and an identity"),
        ("OCL_REDUCE(better, 0) struct best *r", "incompatible type"),
        ("struct best s, OCL_REDUCE(better, s) struct best *r", "depends on 's'"),
        ("OCL_REDUCE(better, none) struct best r", "pointer"),
        ("OCL_AND float *r", "integer type"),
        ("OCL_SUM int r[i]", "integer arguments"),
        ("OCL_SUM int r[][3]", "integer arguments"),
    ],
)
def test_declarations(parameter, words):
    source = PRELUDE + f"OCL_KERNEL void k(ocl_index i, {parameter}) {{}}"
    assert_mentions(refused(*link_sources({"k.c": source})), "k.c:", words)


@needs_flang
@pytest.mark.parametrize(
    ("clause", "words"),
    [
        (".and.:n", "for logical values"),
        ("+:ok", "for numbers"),
        ("absent, zero: n", "'absent' must be a module or external subroutine"),
        ("add, zero: ok", "'add' must be a module or external subroutine"),
        ("add, start: n", "'start' must be a scalar"),
        ("add, hidden: n", "'hidden' must be a scalar"),
    ],
)
def test_fortran_clauses(clause, words):
    source = f"""
        module m
        integer, parameter :: zero = 0, hidden = 0
        integer :: start
        contains
        subroutine add(a, b)
        integer :: a, b
        a = a + b
        end subroutine
        !$ocl kernel index(i) reduce({clause})
        subroutine k(i, n, ok)
        logical :: ok
        integer, parameter :: hidden = 1
        end subroutine
        end module
    """
    write({"k.f90": source})
    assert words in oclcc("k.f90", "-o", "k.o", status=1).stderr
