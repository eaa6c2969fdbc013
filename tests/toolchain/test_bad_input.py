"""Each mistake fails the build, with its file, line and name, and leaves no output."""

from pathlib import Path

import pytest
from support import run, write
from toolchain.kit import MARKS, assert_mentions, link_sources, oclcc, refused

KERNEL = "OCL_KERNEL void k(ocl_index i, float *x) { x[i] = 1; }\n"
CALLER = "float f(float);\nOCL_KERNEL void k(ocl_index i, float *x) {\n  x[i] = f(x[i]);\n}\n"

IN_ONE_FILE = {
    "syntax": ("\nOCL_KERNEL void k(float *x) { *x = 1 }", ["expected ';'"]),
    "undeclared name": ("\nOCL_KERNEL void k(float *x) { *x = speed; }", ["'speed'"]),
    "missing header": ('\n#include "absent.h"', ["'absent.h'"]),
    "function pointer": ("\nOCL_KERNEL void k(float (*f)(float)) {}", ["'f'", "function pointer"]),
    "variadic kernel": ("\nOCL_KERNEL void k(int n, ...) {}", ["'k'", "variable number"]),
    "static kernel": ("\nstatic OCL_KERNEL void k(void) {}", ["'k'", "static"]),
    "eight indices": (
        "\nOCL_KERNEL void k(" + ", ".join(f"ocl_index {name}" for name in "abcdefgh") + ") {}",
        ["'k'", "at most 7"],
    ),
    "kernel that is a variable": ("\nOCL_KERNEL int k;", ["OCL_KERNEL"]),
    "reduction by value": ("\nOCL_KERNEL void k(ocl_index i, OCL_SUM int total) {}", ["'total'", "pointer"]),
    "const reduction": ("\nOCL_KERNEL void k(ocl_index i, OCL_MAX const int *top) {}", ["'top'", "const"]),
    "reduction of a struct": (
        "struct s { int a; };\nOCL_KERNEL void k(ocl_index i, OCL_SUM struct s *total) {}",
        ["'total'", "'struct s'"],
    ),
    "reduction of void": ("\nOCL_KERNEL void k(ocl_index i, OCL_SUM void *total) {}", ["'total'", "'void'"]),
    "complex minimum": ("\nOCL_KERNEL void k(ocl_index i, OCL_MIN float _Complex *low) {}", ["'low'"]),
    "indexed scalar reduction": ("\nOCL_KERNEL void k(ocl_index i, OCL_SUM int *bins) { bins[i]++; }", ["'bins'"]),
    "offset scalar reduction": (
        "\nOCL_KERNEL void k(ocl_index i, OCL_SUM int *bins) { *(bins + i) += 1; }",
        ["'bins'"],
    ),
    "two reductions in one": ("\nOCL_KERNEL void k(ocl_index i, OCL_MIN OCL_MAX int *both) {}", ["'both'"]),
    "reduction that is no parameter": ("\nOCL_SUM double total;", ["'total'", "parameter"]),
    "static export": ("\nstatic OCL_EXPORT int n;", ["OCL_EXPORT", "static"]),
    "local export": ("void f(void) {\n  OCL_EXPORT static int n; }", ["OCL_EXPORT"]),
    "const export": ("\nOCL_EXPORT const int n = 1;", ["'n'", "const"]),
    "export of no size": ("\nOCL_EXPORT extern int table[]; int f(void) { return *table; }", ["'table'", "size"]),
}


@pytest.mark.parametrize("mistake", IN_ONE_FILE)
def test_c_that_does_not_compile(mistake):
    source, words = IN_ONE_FILE[mistake]
    write({"k.c": source.encode()})
    assert_mentions(refused("-c", "-MD", *MARKS, "k.c", "-o", "k.o"), "k.c:2:", "error:", *words)


@pytest.mark.parametrize(
    ("mark", "body", "words"),
    [
        ("SUM", "*r = i", "assigning"),
        ("SUM", "*r *= i", "only add"),
        ("MAX", "*r += i", "a maximum"),
        ("MIN", "*r = fmaxf(*r, i)", "a minimum"),
    ],
)
def test_reduction_that_is_changed_in_another_way(mark, body, words):
    source = f"#include <math.h>\nOCL_KERNEL void k(ocl_index i, OCL_{mark} float *r) {{ {body}; }}"
    assert_mentions(refused(*link_sources({"k.c": source})), "k.c:2:", "'r'", words)


IN_OPENCL = {
    "syntax": ("\n__kernel void k(__global float *x) { *x = 1 }", ["expected ';'"]),
    "missing header": ('\n#include "absent.h"', ["'absent.h'"]),
    "private pointer": ("\n__kernel void k(float *x) {}", ["__global"]),
    "prototype through a typedef": ("typedef int action(void);\naction next;", ["'next'", "typedef"]),
    "size_t": ("\n__kernel void k(size_t n) {}", ["size_t"]),
    "bool": ("\n__kernel void k(bool on) {}", ["bool"]),
    "misspelt built-in": ("\n__kernel void k(__global int *x) { x[get_globl_id(0)] = 0; }", ["'get_globl_id'"]),
    "struct with a pointer": ("struct s { __global int *p; };\n__kernel void k(struct s v) {}", ["pointer"]),
    "undefined function": (
        "\nfloat absent(float);\n__kernel void k(__global float *x) { *x = absent(*x); }",
        ["'absent'", "'k' (k.cl:3)"],
    ),
    "recursion": (
        "\nint f(int n) { return n ? f(n - 1) : 0; }\n__kernel void k(__global int *x) { *x = f(*x); }",
        ["'f'"],
    ),
}


@pytest.mark.parametrize("mistake", IN_OPENCL)
def test_opencl_that_does_not_build(mistake):
    source, words = IN_OPENCL[mistake]
    assert_mentions(refused(*link_sources({"k.cl": source.encode()})), "k.cl:2:", "error:", *words)


def wrapper(prototype, call):
    return f"{prototype};\n__kernel void w(__global float *x) {{ {call}; }}\n"


BETWEEN_FILES = {
    "undefined function": ({"a.c": CALLER}, ["a.c:3:", "undefined function 'f'", "kernel 'k' (a.c:2)"]),
    "undefined further down": (
        {"a.c": CALLER, "b.c": "float g(float);\nfloat f(float x) {\n  return g(x);\n}"},
        ["b.c:3:", "'g'", "kernel 'k' (a.c:2) through 'f' (b.c:2)"],
    ),
    "static in the other file": ({"a.c": CALLER, "b.c": "static float f(float x) { return x; }"}, ["a.c:3:", "'f'"]),
    "undefined variable": (
        {"a.c": "extern double y0;\nOCL_KERNEL void k(double *x) {\n  *x = y0;\n}"},
        ["a.c:3:", "'y0'", "OCL_EXPORT"],
    ),
    "duplicate function": (
        {"a.c": KERNEL, "b.c": "int f(void) { return 1; }", "c.c": "//\nint f(void) { return 2; }"},
        ["c.c:2:", "duplicate", "'f'", "b.c:1"],
    ),
    "duplicate variable": ({"a.c": KERNEL + "int n = 1;", "b.c": "int n = 2;"}, ["b.c:1:", "'n'", "a.c:2"]),
    "duplicate kernel": ({"a.c": KERNEL, "b.cl": "__kernel void k(void) {}"}, ["b.cl:1:", "'k'", "a.c:1"]),
    "parameter type": ({"a.c": CALLER, "b.c": "float f(double x) { return x; }"}, ["a.c:1:", "'f'", "b.c:1", "double"]),
    "parameter count": ({"a.c": CALLER, "b.c": "float f(float x, int n) { return x; }"}, ["a.c:1:", "'f'", "b.c:1"]),
    "result type": ({"a.c": CALLER, "b.c": "int f(float x) { return x; }"}, ["a.c:1:", "'f'", "result", "b.c:1"]),
    "function or variable": ({"a.c": CALLER, "b.c": "float f;"}, ["a.c:1:", "'f'", "b.c:1"]),
    "variable type": (
        {"a.c": "extern int n;\nOCL_KERNEL void k(int *x) { *x = n; }", "b.c": "long n;"},
        ["a.c:1:", "'n'", "b.c:1"],
    ),
    "array or pointer": (
        {"a.c": "extern int *t;\nOCL_KERNEL void k(int *x) { *x = *t; }", "b.c": "int t[2];"},
        ["a.c:1:", "'t'", "b.c:1"],
    ),
    "struct layout": (
        {
            "a.c": "struct p { float x, y; }; void f(struct p *);\nOCL_KERNEL void k(struct p *v) { f(v); }",
            "b.c": "struct p { double x, y; }; void f(struct p *v) { v->x = 1; }",
        },
        ["a.c:1:", "'f'", "layout", "b.c:1"],
    ),
    "row length": (
        {"a.c": "void f(float m[][3]);\nOCL_KERNEL void k(float m[][3]) { f(m); }", "b.c": "void f(float m[][4]) {}"},
        ["a.c:1:", "'f'", "b.c:1"],
    ),
    "call with no prototype": (
        {"a.c": "int f();\nOCL_KERNEL void k(int *x) { *x = f(1.5); }", "b.c": "int f(int n) { return n; }"},
        ["a.c:2:", "'f'", "prototype"],
    ),
    "another reduction in the prototype": (
        {"a.c": "OCL_KERNEL void k(ocl_index i, OCL_MIN int *t);\nOCL_KERNEL void k(ocl_index i, OCL_MAX int *t) {}"},
        ["a.c:2:", "'t'"],
    ),
    "wrapper's parameter": (
        {"w.cl": wrapper("void f(__global float *)", "f(x)"), "b.c": "void f(double *x) {}"},
        ["w.cl:1:", "'f'", "b.c:1"],
    ),
    "wrapper's long": (
        {"w.cl": wrapper("void f(int)", "f(1)"), "b.c": "void f(long n) {}"},
        ["w.cl:1:", "'f'", "b.c:1"],
    ),
    "wrapper's float3": (
        {
            "w.cl": wrapper("typedef struct { float3 v; int n; } s; void f(__global s *)", "f((__global s *)x)"),
            "b.c": "typedef struct { float v[3]; int n; } s; void f(s *x) {}",
        },
        ["w.cl:1:", "'f'", "layout"],
    ),
    "wrapper's private pointer in a struct": (
        {
            "w.cl": wrapper("struct s { int *p; }; void f(struct s)", "int n; struct s v = {&n}; f(v)"),
            "b.c": "struct s { int *p; }; void f(struct s v) {}",
        },
        ["w.cl:1:", "'f'", "__global"],
    ),
    "wrapper's undefined variable": (
        {"w.cl": "extern __constant float gain;\n__kernel void w(__global float *x) { *x = gain; }"},
        ["w.cl:1:", "'gain'"],
    ),
    "C calls OpenCL C": ({"a.c": CALLER, "b.cl": "float f(float x) { return x; }"}, ["a.c:3:", "'f'", "b.cl:1"]),
    "no kernel": ({"a.c": "int f(void) { return 1; }"}, ["OCL_KERNEL", "--entry"]),
}


@pytest.mark.parametrize("mistake", BETWEEN_FILES)
def test_files_that_do_not_link(mistake):
    files, words = BETWEEN_FILES[mistake]
    assert_mentions(refused(*link_sources(files, "-MD")), "error:", *words)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--entry=stepp:1", ["'stepp'", "did you mean 'step'"]),
        ("--entry=hidden", ["'hidden'", "static"]),
        ("--entry=step:2", ["a.c:1:", "'x'", "integer"]),
        ("--entry=step:3", ["a.c:1:", "only 2"]),
        ("--entry=step:4", ["step:4"]),
        ("--entry=step:one", ["step:one"]),
        ("--export=gian", ["'gian'"]),
        ("--images=spirv", ["'spirv'"]),
        ("--heap-size=lots", ["--heap-size", "'lots'"]),
        ("--cuda-arch=hopper", ["'hopper'"]),
        ("--emit=asm", ["'asm'"]),
        ("--frobnicate", ["'--frobnicate'"]),
        ("-std=c42", ["c42"]),
        ("absent.c", ["'absent.c'", "No such file"]),
        ("absent.o", ["'absent.o'", "No such file"]),
    ],
)
def test_bad_options(option, words):
    source = """
        void step(int i, float *x) { x[i] = 1; }
        static void hidden(void) {}
        float gain;
    """
    assert_mentions(refused(*link_sources({"a.c": source}, option)), "error:", *words)


def test_a_failure_keeps_the_old_output():
    write({"m.o": "old object", "m.hpp": "old header"})
    refused(*link_sources({"a.c": CALLER}))
    assert (Path("m.o").read_text(), Path("m.hpp").read_text()) == ("old object", "old header")


def test_outputs_are_written_together_or_not_at_all():
    assert "'absent/m.hpp'" in refused(*link_sources({"a.c": KERNEL}), "--header=absent/m.hpp")
    assert "'m.o'" in refused(*link_sources({"a.c": KERNEL}), "--header=m.o")
    write({"b.c": "syntax error"})
    refused("-c", *MARKS, "a.c", "b.c")


@pytest.mark.parametrize("options", [["-c", "-o", "a.c"], ["-o", "m.o", "--header=./a.c"], ["-c", "-MD", "-MF", "a.c"]])
def test_an_input_is_never_overwritten(options):
    write({"a.c": KERNEL})
    assert "also an input" in refused(*MARKS, "a.c", *options)
    assert Path("a.c").read_text() == KERNEL


def test_objects_that_are_not_ours_or_are_damaged():
    write({"a.c": KERNEL, "b.c": "int f(void) { return 1; }"})
    oclcc("-c", *MARKS, "a.c")
    run("gcc", "-c", "b.c")
    assert_mentions(refused("a.o", "b.o", "-o", "m.o"), "'b.o'", "oclcc -c")
    assert "'b.o'" in refused("--inspect", "b.o")

    good = Path("a.o").read_bytes()
    start = good.index(b"\x89OCLKIT\n")
    for damage, cause in [
        (good[: start + 100], "cut short"),
        (good[: start + 100] + b"?" + good[start + 101 :], "checksum"),
        (good[: start + 8] + b"\x63" + good[start + 9 :], "format version 99"),
        (b"", "damaged"),
    ]:
        write({"bad.o": damage})
        assert_mentions(refused("bad.o", "-o", "m.o"), "'bad.o'", cause)
        assert_mentions(refused("--inspect", "bad.o"), "'bad.o'", cause)
