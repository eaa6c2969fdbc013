"""Indices that write one place are refused, and kernels that only look so are not."""

import pytest
from bounds.kit import shared_module
from checks.kernels import assert_refused, c_kernels, complaints, needs_flang
from support import run, write
from toolchain.kit import MARKS, assert_mentions, host_program, oclcc

PRELUDE = """
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <errno.h>
struct stats { int n; float sum, v[4]; unsigned done : 1; };
struct view { float *data; int n; };
static int calls, ready, verbose;
static float tmp, work[16], *kept;
static char text[32];
static _Thread_local float own[16];
static void add(float *to, float v) { *to += v; }
static void add_to(struct view *v, float x) { v->data[0] += x; }
static void add_if(int yes, float *to) { if (yes) *to += 1; }
static int is_first(long i) { return i == 0; }
static unsigned next(void) { static unsigned seed = 1; return seed = seed * 69069 + 1; }
static int walk(int n) { ++calls; return n < 2 ? n : walk(n - 1) + walk(n - 2); }
static void apply(void (*f)(float *, float), float *to, float v) { f(to, v); }
"""
ONE = "ocl_index i, int n, const float *x, float *y, int *c, struct stats *s, _Atomic int *a"
TWO = "ocl_index i, ocl_index j, int n, const float *x, float *y |\n"
RACES = {
    "*y += x[i];": "updates 'y'",
    "y[0] = y[0] + x[i];": "OCL_SUM",
    "y[n - 1] *= x[i];": "'y'",
    "y[*c] -= x[i];": "'y'",
    "if (i < n) *y += x[i];": "'y'",
    "if (i >= n) return; *y += x[i];": "'y'",
    "if (i >= *c && i < n) *y += x[i];": "'y'",
    "if (i % 2 == 0) *y += x[i];": "'y'",
    "if (i != 0 && i % 100 == 7) ++*c;": "'c'",
    "if (i != 0 && x[i] > 0) ++*c;": "'c'",
    "if (x[i] > 0) ++*c;": "'c'",
    "if (x[i] == n) ++*c;": "'c'",
    "if (x[i] > 0) y[(*c)++] = i;": "'c'",
    "if (x[i] > *y) *y = x[i];": "updates 'y'",
    "*y = fmaxf(*y, x[i]);": "'y'",
    "*c |= x[i] < 0;": "'c'",
    "*y = x[i];": "a value of its own in 'y'",
    "for (int k = 0; k < n; ++k) y[k] += x[i * n + k];": "'y'",
    "for (int k = 0; k < c[i]; ++k) *y += x[k];": "'y'",
    "for (int k = 0; k < c[i]; ++k) y[i] += x[k]; s->n++;": "'s'",
    "float t = *y; for (int k = 0; k < n; ++k) t += x[i + k]; *y = t;": "'y'",
    "add(y, x[i]);": "'y'",
    "add(&s->sum, x[i]);": "'s'",
    "s->v[2] += x[i];": "'s'",
    "struct view v = {y, n}; add_to(&v, x[i]);": "'y'",
    "apply(add, y, x[i]);": "'y'",
    "struct stats mine = {i}; *s = mine;": "'s'",
    "*(n ? y : &s->sum) += x[i];": "updates",
    "y[i] = ++calls;": "'calls'",
    "y[i] = next();": "'seed'",
    "y[i] = walk(i);": "'calls'",
    "tmp = x[i]; y[i] = tmp * tmp;": "'tmp'",
    "if (x[i] > 0) { tmp = x[i]; y[i] = tmp * tmp; }": "'tmp'",
    "if (x[i] > 0) { for (int k = 0; k < n; ++k) work[k] = x[i + k]; y[i] = work[c[i]]; }": "'work'",
    "*kept += x[i];": "what 'kept' points to",
    'sprintf(text, "%ld", i); c[i] = strlen(text);': "'text'",
    "*(volatile float *)y += x[i];": "'y'",
    "int old = *a; while (!atomic_compare_exchange_weak(a, &old, old * 2)); *y += x[i];": "'y'",
    TWO + "y[j] += x[j * n + i];": "every value of the index 'i'",
    TWO + "if (j > i) y[i] += x[j];": "every value of the index 'j'",
}
LEGAL = [
    "y[i] += x[i];",
    "y[c[i]] += x[i];",
    "y += i; *y += 1;",
    "for (int k = 0; k < n; ++k) y[i] += x[k];",
    "for (int k = c[i]; k < c[i + 1]; ++k) y[k] += x[i];",
    "int k = 0; while (x[k] < i) ++k; y[k] += 1;",
    "float *p = y; for (int k = 0; k < i; ++k) ++p; *p += 1;",
    "for (int k = 0; k < n; ++k) if (c[k] == i) y[k] += 1;",
    "for (int k = 0; k < n; ++k) if (k >= c[i] && k < c[i + 1]) y[k] += 1;",
    "int k; if (i) k = 1; else k = 0; y[k] += 1;",
    "if (x[i] < 0) *c = 1;",
    "*c = n;",
    "*y = sqrtf(n); s->n = 2;",
    "if (x[i] < 0 && !*c) *c = 1;",
    "if (x[i] < 0) *c |= 4;",
    "if (x[i] < 0) s->done = 1;",
    "if (x[i] < 0) *c = *c || 1;",
    "if (x[i] == n) *c = i;",
    "if (*c >= 0) return; if (x[i] == n) *c = i;",
    "if (x[i] < 0) *c = i;",
    "if (i == 0) *y += x[i];",
    "if (!i) ++calls;",
    "if (i) return; ++*c;",
    "if (i < 1) ++*c;",
    "if (i == n - 1) *y += x[i];",
    "if (i + 1 >= n) ++*c;",
    "if (i >= n) return; if (i >= n - 1) ++*c;",
    "if (i == *c) *y += 1;",
    "if (i == 0) y[0] += 1; else if (i == n) y[1] += 1;",
    "if (i == 0 && x[i] > 0) ++*c;",
    "int first = n > 0 && i == 0; if (first) ++*c;",
    "_Bool first = i == 0; if (first) for (int k = 0; k < n; ++k) y[k] += x[k];",
    "if (is_first(i)) ++*c;",
    "add_if(i == 0, y); add_if(0, y + 1); y[i + 2] = 0;",
    "switch (i) { case 0: y[0] += 1; break; case 1: y[1] += 1; }",
    "if (__builtin_expect(i == 0, 0)) ++*c;",
    "*a += i; y[atomic_fetch_add(a + 1, 1)] = i;",
    "if (atomic_fetch_add(a, 1) == n - 1) *y += x[i];",
    "if (!atomic_exchange(a, 1)) *c = i;",
    "for (int k = 0; k < 16; ++k) own[k] += x[i]; y[i] = own[c[i]];",
    "float w[16] = {0}; for (int k = 0; k < n; ++k) w[k % 16] += x[i + k]; y[i] = w[c[i]];",
    "float *p = calloc(2, 4); p[1] += x[i]; y[i] = p[1]; free(p);",
    "errno = i; y[i] = errno;",
    "if (!ready) { for (int k = 0; k < 16; ++k) work[k] = k * k; ready = 1; } y[i] = work[c[i]];",
    "ocl_index i, struct stats copy, float *y |\n copy.sum += i; y[i] = copy.sum + copy.v[i % 4];",
    "float *y |\n *y += 1; ++calls; kept = malloc(4);",
    "if (verbose) ++calls; y[i] = 0;",
    'if (x[i] < 0) printf("%d", ++*c), abort();',
    TWO + "y[j * n + i] += x[i];",
    TWO + "if (i == 0) y[j] += x[j];",
    TWO + "if (i == j) y[i] += x[j];",
    TWO + "if (i == 0 && j == 0) *y += 1;",
    TWO + "if ((i | j) == 0) *y += 1;",
    TWO + "if (i + j * n == 0) *y += 1;",
]


@pytest.mark.parametrize("options", [["-O0", "-g"], ["-O2", "--images=portable"]], ids=["-O0", "-O2"])
def test_c(options):
    bodies = [*RACES, *LEGAL]
    found = complaints("k.c", c_kernels(PRELUDE, ONE, bodies), bodies, *options)
    assert_refused(found, RACES)
    assert {body: found[body] for body in LEGAL if body in found} == {}


MODULE = """
module m
  type stats
    real :: total, v(4)
  end type
  real :: shared
contains
  subroutine add(to, v)
    to = to + v
  end subroutine
  subroutine add_at(to, v, k)
    real :: v(*)
    to = to + v(k)
  end subroutine
  subroutine add_all(to, v)
    real :: to(:), v(:)
    to = to + v
  end subroutine
"""
FORTRAN_RACES = {
    "y(1) = y(1) + x(i)": "reduce(+:",
    "if (i <= n) y(n) = max(y(n), x(i))": "'y'",
    "if (x(i) > 0) y(2) = y(2) + 1": "'y'",
    "y(1:n) = y(1:n) + x(i)": "'y'",
    "call add(y(1), x(i))": "'y'",
    "call add_all(y(1:n), x(i:i + n - 1))": "'y'",
    "s(1)%total = s(1)%total + x(i)": "'s'",
    "shared = shared + x(i)": "'shared'",
    "real :: t = 0\nt = t + x(i)\ny(i) = t": "'save' or an initial value",
    "real, save :: t\nt = x(i)\ny(i) = t * t": "'t'",
    "real :: w(4) = 0\nw = x(i:i + 3)\ny(i) = sum(w)": "'w'",
    "real :: w(4)\ndata w /4*0/\nw(1:n) = x(i)\ny(i) = sum(w)": "'w'",
    "save\ndo k = 1, n\ncall add_at(y(i), x, k)\nend do": "'k'",
    "common /c/ t\nt = x(i)\ny(i) = t": "'c'",
}
FORTRAN_LEGAL = [
    "y(i) = y(i) + x(i)",
    "call add(y(i), x(i))",
    "if (i == 1) y(1) = y(1) + 1",
    "if (i >= n) shared = shared + 1",
    "if (i < 2 .and. n > 0) y(1) = y(1) + 1",
    "if (i /= 1) return\ny(1:n) = y(1:n) + 1",
    "logical :: first\nfirst = i == 1\nif (first) y(1) = y(1) + 1",
    "if (x(i) < 0) y(1) = 1",
    "real :: w(4) = [1, 2, 3, 4]\ny(i) = w(n)",
    "real :: w(n)\nw = x(i)\nw = w + 1\ny(i) = sum(w)",
]


@needs_flang
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_fortran(level):
    bodies = [*FORTRAN_RACES, *FORTRAN_LEGAL]
    text = MODULE
    for number, body in enumerate(bodies):
        text += f"!$ocl kernel index(i)\nsubroutine k{number}(i, n, x, y, s)\nreal :: x(*), y(*)\ntype(stats) :: s(1)\n"
        text += f"{body}\nend subroutine\n"
    found = complaints("k.f90", text + "end module\n", bodies, level)
    assert_refused(found, FORTRAN_RACES)
    assert {body: found[body] for body in FORTRAN_LEGAL if body in found} == {}


def test_a_helper_in_another_file():
    write({"k.c": "void add(int *);\nOCL_KERNEL void k(ocl_index i, int *c) { c[i + 1] = 0; add(c); }"})
    write({"add.c": "void add(int *to) {\n  ++*to;\n}"})
    message = oclcc(*MARKS, "k.c", "add.c", "-w", "-o", "m.o", status=1).stderr
    assert_mentions(message, "add.c:2:", "'c'", "reached from kernel 'k' (k.c:2) through 'add'")


def test_races_that_only_a_launch_can_tell():
    write(
        {
            "k.c": """
                OCL_KERNEL void bump(ocl_index i, int *count) { ++*count; }
                OCL_KERNEL void tally(ocl_index i, const int *key, int *bins) {
                  if (key[i] >= 0) bins[key[i]]++;
                }
            """,
            "main.cc": """
                #include "m.hpp"
                #include <iostream>
                template <class Launch> void attempt(Launch launch) try {
                  std::cout << launch() << '\\n';
                } catch (const oclkit::Error &error) {
                  std::cout << std::string(error.what()).substr(0, 120) << '\\n';
                }
                int main() {
                  oclkit::Device device;
                  oclkit::Buffer<int> bins(device, 3), key(device, std::vector<int>{2, 0, 1, 2});
                  for (int n : {1, 2}) attempt([&] { return m::bump(device, n, bins), bins.read()[0]; });
                  for (int n : {3, 4}) attempt([&] { return m::tally(device, n, key, bins), bins.read()[0]; });
                }
            """,
        }
    )
    assert "'count'" in oclcc(*MARKS, "k.c", "-o", "m.o", "-Werror", status=1).stderr
    oclcc(*MARKS, "k.c", "-o", "m.o", "--header=m.hpp")
    once, twice, permutation, histogram = run(host_program(".", "main.cc", "m.o")).stdout.splitlines()
    assert (once, permutation) == ("1", "2")
    assert_mentions(twice, "bump cannot run 2 indices", "k.c:1:", "'count'")
    assert_mentions(histogram, "tally cannot run 4 indices", "k.c:3:", "'bins'")


# Each body, a launch that it suits, with c[0] afterwards, and one that it does not. A launch is a range and `n`.
GUARDED = {
    "if (i != 0) ++*c;": ("0,0 2,1 - number:0", 1, "0,0 3,1 - number:0"),
    "if (i > 0 && i < n - 1) ++*c;": ("0,0 900,1 - number:3", 1, "0,0 900,1 - number:4"),
    "if (i > 1 && i < n) c[i] = 1; else if (i == 1) ++c[1]; else ++*c;": (
        "1,0 9,1 - number:8",
        1,
        "0,0 9,1 - number:8",
    ),
    "if (j == 0) c[i + 1] = 1; else c[i] += 2;": ("0,0 1,2 - number:0", 2, "0,0 1,3 - number:0"),
    "switch (i) { case 0: case 1: break; default: ++*c; }": ("0,0 3,1 - number:0", 1, "0,0 4,1 - number:0"),
    "if (n == 1) ++*c; else c[i] += 5;": ("0,0 9,1 - number:2", 5, "0,0 9,1 - number:1"),
    "if (i == 0) *c += j + 1;": ("0,0 9,1 - number:0", 1, "0,0 9,2 - number:0"),
}


def test_the_launch_counts_the_indices_that_pass_a_guard(launch):
    write({"k.c": c_kernels("", "ocl_index i, ocl_index j, int n, int *c", GUARDED).encode()})
    module = shared_module("k.c", "-w")
    for number, (body, (suited, total, unsuited)) in enumerate(GUARDED.items()):
        lines = [f"k{number} {words} buffer:16,0" for words in (suited, suited, unsuited, unsuited)]
        first, again, *refused = launch(module, lines)
        assert first == again and int(first) >= total, body
        for answer in refused:
            assert_mentions(answer, "refused", "updates 'c'")


def test_races_in_and_after_the_static_variables_of_cxx():
    racing = {
        "static std::vector<double> w(40); for (int k = 0; k < 40; ++k) w[k] = i + k; x[i] = w[n];": "w'",
        "static std::vector<double> w; w.resize(n); w[0] = i; x[i] = w[0];": "w'",
        "static std::vector<double> w; w.clear(); w.push_back(i); x[i] = w[0];": "w'",
        "static std::vector<double> w; w.assign(n, i); x[i] = w[0];": "w'",
        "static double *w = new double[4]; w[0] = i; x[i] = w[0];": "w'",
        "static std::minstd_rand engine(n); x[i] = engine();": "engine'",
        "static const double c = n; *x += c * i;": "updates 'x'",
        "shared[0] = i; x[i] = shared[0];": "'shared'",
    }
    legal = [
        "static const std::vector<double> w(40, n); x[i] = w[i];",
        "static std::vector<double> w(n); w[i] = x[i];",
        "thread_local std::vector<double> w(40); w[0] = i; x[i] = w[n];",
    ]
    bodies = [*racing, *legal]
    prelude = "#include <random>\n#include <vector>\nstd::vector<double> shared(4);"
    found = complaints("k.cc", c_kernels(prelude, "ocl_index i, int n, double *x", bodies), bodies, "-w")
    assert_refused(found, racing)
    assert not set(found) & set(legal)
