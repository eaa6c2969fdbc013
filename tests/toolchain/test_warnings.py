"""What the link warns of, and images that a kernel loses."""

import pytest
from mock_driver import LIBRARY, mock
from support import run, write
from toolchain.kit import assert_mentions, host_program, link_sources, oclcc, refused

STEP = """
    float load_table(float x);
    OCL_KERNEL void step(ocl_index i, float *x) { x[i] = load_table(x[i]); }
    OCL_KERNEL void other(ocl_index i, float *x) { x[i] += 1; }
"""
HOST_ONLY = {
    "'fopen'": ("#include <stdio.h>", 'return fopen("absent", "r") ? 0 : x + 1;'),
    "setjmp": ("#include <setjmp.h>", "jmp_buf place; return setjmp(place) ? 0 : x + 1;"),
    "assembly": ("", '__asm__ volatile("nop"); return x + 1;'),
    "long double": ("", "volatile long double wide = x; return wide * wide + 1;"),
    "'time'": ("#include <time.h>", "return time(0) ? x + 1 : 0;"),
}


def table_sources(include, body):
    return {"step.c": STEP, "walk.c": f"{include} //\nfloat load_table(float x) {{\n  {body}\n}}\n".encode()}


def images_of(kernel):
    """The images that m.o holds for a kernel, without nvidia, which depends on an SDK."""
    lines = oclcc("--inspect", "m.o").stdout.split(f"kernel {kernel}(")[1].split("\n  kernel ")[0]
    return [name for name in ("native", "portable") if f"{name}: no;" not in lines]


@pytest.mark.parametrize("construct", HOST_ONLY)
def test_host_code_costs_one_kernel_its_device_images(construct):
    arguments = link_sources(table_sources(*HOST_ONLY[construct]))
    chain = "reached from kernel 'step' (step.c:2) through 'load_table' (walk.c:2)"
    assert_mentions(oclcc(*arguments).stderr, "walk.c:3:", "warning:", construct, chain)
    assert (images_of("step"), images_of("other")) == (["native"], ["native", "portable"])
    assert_mentions(refused(*arguments, "--images=portable"), "walk.c:3:", "error:", construct, chain)


def test_intrinsics_cost_only_the_kernels_that_reach_their_file():
    sources = table_sources("#include <xmmintrin.h>", "return _mm_cvtss_f32(_mm_set1_ps(x));")
    assert_mentions(oclcc(*link_sources(sources)).stderr, "walk.c:1:", "xmmintrin.h", "kernel 'step'")
    assert (images_of("step"), images_of("other")) == (["native"], ["native", "portable"])


def test_a_wrapper_loses_its_image_too():
    sources = table_sources(*HOST_ONLY["'fopen'"])
    del sources["step.c"]
    sources["w.cl"] = "float load_table(float);\n__kernel void w(__global float *x) { *x = load_table(*x); }"
    assert_mentions(oclcc(*link_sources(sources)).stderr, "walk.c:3:", "'fopen'", "kernel 'w' (w.cl:2)")


@pytest.fixture(scope="module")
def launch(tmp_path_factory):
    """Launches a kernel of m.so on one float, and prints the float or the error."""
    directory = tmp_path_factory.mktemp("launch")
    source = """
        #include <oclkit/oclkit.hpp>
        #include <iostream>
        int main(int, char **arguments) try {
          oclkit::Device device;
          oclkit::Buffer<float> x(device, 1);
          oclkit::Module("m.so").launch(device, arguments[1], 1, x);
          std::cout << "ran: " << x.read()[0];
        } catch (const oclkit::Error &error) {
          std::cout << error.what();
        }
    """
    write({directory / "main.cc": source})
    program = host_program(directory, "main.cc")
    return lambda kernel, env: run(program, kernel, env=env).stdout


def test_a_launch_repeats_why_its_image_was_lost(launch, image):
    oclcc(*link_sources(table_sources(*HOST_ONLY["'fopen'"])), "-shared", "-o", "m.so")
    env = {"OCLKIT_IMAGE": image}
    assert launch("other", env) == "ran: 1"
    words = ["ran: 1"] if image == "native" else ["walk.c:3:", "'fopen'", "through 'load_table'"]
    assert_mentions(launch("step", env), *words)


@pytest.mark.skipif(not LIBRARY.exists(), reason="needs the mock driver: scons tests")
def test_double_on_a_device_without_it(launch):
    sources = table_sources("", "return x * 0.1;")
    sources["w.cl"] = """
        float load_table(float);
        __kernel void wrapper(__global float *x) { *x = load_table(*x); }
    """
    sources["d.cl"] = "__kernel void own(__global float *x) {\n  double d = *x;\n  *x = d * d;\n}"
    sources["f.cl"] = "__kernel void literal(__global float *x) { *x *= 0.1; }"
    oclcc(*link_sources(sources), "-shared", "-o", "m.so")
    assert_mentions(launch("step", mock()), "Mock GPU", "walk.c:3:", "'double'", "through 'load_table'")
    assert_mentions(launch("wrapper", mock()), "Mock GPU", "walk.c:3:", "'double'", "kernel 'wrapper'")
    assert_mentions(launch("own", mock()), "Mock GPU", "d.cl:2:", "'double'")
    assert launch("other", mock()).startswith("ran")
    assert launch("literal", mock()).startswith("ran")


READER = "\nOCL_KERNEL void k(ocl_index i, double *x) { x[i] *= dt; }\n"


@pytest.mark.parametrize("images", ["native", "portable"])
@pytest.mark.parametrize("definition", ["double dt;", "double dt = 0.1;", "double dt; void set(double v) { dt = v; }"])
def test_a_global_that_no_kernel_sets(definition, images):
    arguments = link_sources({"a.c": definition + READER}, f"--images={images}")
    assert_mentions(refused(*arguments, "-Werror"), "a.c:1:", "'dt'")
    assert_mentions(oclcc(*arguments).stderr, "a.c:1:", "warning:", "'dt'", "OCL_EXPORT")
    assert not oclcc(*arguments, "-w").stderr
    assert not oclcc(*arguments, "--export=dt").stderr


@pytest.mark.parametrize(
    "definition",
    [
        "static double dt = 0.1;",
        "const double dt = 0.1;",
        "OCL_EXPORT double dt;",
        "OCL_EXPORT extern double dt;",
        "double dt; OCL_KERNEL void start(double v) { dt = v; }",
        "double dt; static void put(double *p) { *p = 1; } OCL_KERNEL void start(void) { put(&dt); }",
    ],
)
def test_globals_that_are_no_mistake(definition):
    assert not oclcc(*link_sources({"a.c": definition + READER})).stderr


@pytest.mark.parametrize(
    ("statement", "warns"),
    [
        ("u[i][j] = v[i][j];", True),
        ("const int row = i + 1; u[row][j - 1] = 0;", True),
        ("flat[i * n + j] = 0;", True),
        ("flat[j + n * (i + 1)] = 0;", True),
        ("u[j][i] = v[j][i];", False),
        ("flat[j * n + i] = 0;", False),
        ("flat[2 * i + j * n] = 0;", False),
        ("u[j][i] = v[i][j];", False),
    ],
)
def test_the_fastest_index_in_the_slowest_dimension(statement, warns):
    head = "OCL_KERNEL void k(ocl_index i, ocl_index j, int n, float u[n][n], float v[n][n], float *flat) {\n"
    message = oclcc(*link_sources({"a.c": head + statement + "}"}, "--images=native", "-O0")).stderr
    if warns:
        assert_mentions(message, "a.c:2:", "warning:", "'i'", "slowest")
    else:
        assert not message


def test_compiler_warnings_come_once_and_obey_their_options():
    arguments = link_sources({"a.c": "OCL_KERNEL void k(void) { int idle; }"})
    assert "unused variable 'idle'" in refused(*arguments, "-Wall", "-Werror")
    assert not oclcc(*arguments).stderr
    assert oclcc(*arguments, "-Wall").stderr.count("unused variable 'idle'") == 1
    assert not oclcc(*arguments, "-Wall", "-w").stderr
