"""oclkit-cc in real builds, and what it refuses."""

import platform
import re
from pathlib import Path

import pytest
from hosts.needs import needs_mpi
from hosts.test_mpi import mpirun
from support import ROOT, run, scons, write

# `on_device` is 1 only if the region has left the host.
FILES = {
    "scale.h": "int scale(int *x, int n);\n#pragma omp declare target\nint twice(int);\n#pragma omp end declare target\n",
    "twice.c": '#include "scale.h"\nint twice(int x) { return 2 * x; }\n',
    "scale.c": """
        #include "scale.h"
        #include <omp.h>
        int scale(int *x, int n) {
          int on_device = 0;
        #pragma omp target teams distribute parallel for map(x[:n]) reduction(max: on_device)
          for (int i = 0; i < n; i++) x[i] = twice(x[i]), on_device = !omp_is_initial_device();
          return on_device;
        }
        """,
    "main.c": """
        #include "scale.h"
        #include <stdio.h>
        int main(void) {
          int x[100], sum = 0;
          for (int i = 0; i < 100; i++) x[i] = i;
          const int on_device = scale(x, 100);
        #pragma omp parallel for reduction(+: sum)
          for (int i = 0; i < 100; i++) sum += x[i];
          printf("%d %d\\n", on_device, sum);
        }
        """,
}
SOURCES = ["main.c", "scale.c", "twice.c"]
ON_DEVICE, ON_HOST = "1 9900\n", "0 9900\n"


@pytest.fixture(autouse=True)
def files():
    write(FILES)


def cc(*words, **keywords):
    return run("oclkit-cc", "-O2", "-fopenmp", *words, **keywords)


def test_a_static_library_with_dependency_files():
    cc("-c", "-g", "-MD", *SOURCES, "-foffload=nvptx-none", "-fopenmp-targets=nvptx64", "--offload-arch=sm_80")
    assert Path("scale.d").read_text().startswith("scale.o: scale.c") and "scale.h" in Path("scale.d").read_text()
    run("ar", "rcs", "libscale.a", "scale.o", "twice.o")
    cc("main.o", "-L.", "-lscale", "-lgomp")
    assert run("./a.out").stdout == ON_DEVICE
    assert "libgomp" not in run("ldd", "a.out").stdout


def test_a_shared_library():
    cc("-shared", "-fPIC", "scale.c", "twice.c", "-o", "libscale.so")
    cc("main.c", "-L.", "-lscale", "-Wl,-rpath,$ORIGIN")
    assert run("./a.out").stdout == ON_DEVICE


def test_scons():
    write({"SConstruct": f"from OclBuilder import build\nbuild('demo', {SOURCES}, offload=True)"})
    scons()
    assert run("./demo").stdout == ON_DEVICE
    assert "up to date" in scons().stdout


def test_cmake():
    write(
        {
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.18)
                project(demo C)
                find_package(OpenMP REQUIRED)
                add_executable(demo main.c scale.c twice.c)
                target_link_libraries(demo OpenMP::OpenMP_C)
                """
        }
    )
    run("cmake", "-B", "out", "-DCMAKE_C_COMPILER=oclkit-cc")
    run("cmake", "--build", "out")
    assert run("out/demo").stdout == ON_DEVICE


@needs_mpi
def test_the_example_with_mpi():
    source = ROOT / "examples/halo-exchange/heat.c"
    run("mpicc", "-O2", "-fopenmp", source, "-o", "ours", env={"OMPI_CC": "oclkit-cc"})
    run("mpicc", "-fopenmp", "-foffload=disable", "-ffp-contract=off", source, "-o", "theirs")
    on_host = mpirun(1, "./theirs").stdout
    assert "on the host" in on_host
    for ranks in (1, 2):
        assert mpirun(ranks, "./ours").stdout == on_host.replace("on the host", "on a device")


def test_regions_run_on_the_host_only_when_told_to():
    cc(*SOURCES)
    assert run("./a.out", env={"OMP_TARGET_OFFLOAD": "disabled"}).stdout == ON_HOST
    Path("empty").mkdir()
    no_driver = {"OCL_ICD_VENDORS": Path("empty").resolve(), "OCL_ICD_FILENAMES": None, "OCLKIT_DEVICE": None}
    assert "OMP_TARGET_OFFLOAD=DISABLED" in run("./a.out", env=no_driver, status=1).stderr
    assert "there is no device 77" in run("./a.out", env={"OMP_DEFAULT_DEVICE": 77}, status=1).stderr


def test_the_probes_of_configure():
    write({"probe.c": "#ifndef _OPENMP\n#error\n#endif\nchar cos(), absent();\nint main(void) { return CALL(); }"})
    assert "clang" in run("oclkit-cc", "--version").stdout
    assert run("oclkit-cc", "-dumpmachine").stdout.split("-")[0] == platform.machine()
    assert "cos()" in cc("-E", "-DCALL=cos", "probe.c").stdout
    run("oclkit-cc", "-c", "probe.c", status=1)
    cc("-DCALL=cos", "probe.c", "-lm", "-o", "conftest")
    cc("-DCALL=absent", "probe.c", "-o", "missing", status=1)
    assert Path("conftest").exists() and not Path("missing").exists()


def test_hidden_variables_can_be_updated():
    write(
        {
            "hidden.c": """
                int value = 1;
                #pragma omp declare target(value)
                int main(void) {
                #pragma omp target
                  value += 6;
                #pragma omp target update from(value)
                  return value;
                }
                """
        }
    )
    cc("-fvisibility=hidden", "hidden.c")
    assert run("./a.out", status=None).returncode == 7


def test_a_trace_shows_the_bytes_that_each_line_moves():
    cc(*SOURCES)
    summary = run("./a.out", env={"OCLKIT_TRACE": "run.json"}).stderr
    for direction in ("map to", "map from"):
        assert re.search(rf" 404  {direction} scale\.c:\d+", summary), summary


def test_a_variable_that_a_called_function_needs_must_be_declared():
    write({"twice.c": '#include "scale.h"\nint factor = 2;\nint twice(int x) { return factor * x; }'})
    message = cc(*SOURCES, status=1).stderr
    assert "twice.c:3" in message and "'factor'" in message and "declare target" in message


def test_a_region_that_gcc_has_compiled_is_a_link_error():
    run("gcc", "-fopenmp", "-foffload=disable", "-c", "scale.c")
    assert "GOMP_target" in cc("main.c", "scale.o", "twice.c", status=1).stderr
    assert not Path("a.out").exists()


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("#include <omp.h>\nint main() { omp_lock_t lock;\n#pragma omp target\nomp_set_lock(&lock); }", "bad.c:4"),
        ("int x[9];\nint main() {\n#pragma omp target update to(x[1:3:2])\n}", "bad.c:3"),
        (
            "int main() { int x;\n#pragma omp simd lastprivate(conditional: x)\nfor (int i = 0; i < 9; i++) x = i; }",
            "bad.c:2",
        ),
    ],
    ids=["lock", "stride", "conditional"],
)
def test_what_is_not_supported_is_an_error_at_its_line(lines, words):
    write({"bad.c": lines})
    message = cc("bad.c", status=1).stderr
    assert words in message and "not supported" in message


def test_libraries_get_the_memory_behind_any_address():
    source = """
        #include <CL/cl.h>
        #include <oclkit/mapped.h>
        #include <omp.h>
        #include <stdio.h>
        static void fill(void *p, int value) {
          clEnqueueFillBuffer(oclkit_mapped_queue(), oclkit_mapped_memory(p), &value, 4, 0, 4, 0, NULL, NULL);
        }
        int main(void) {
          int one = 0, two = 0, *a = &one, *b = &two, *c = omp_target_alloc(4, omp_get_default_device());
          #pragma omp target data map(a[:1], b[:1])
          {
            fill(a, 1), fill(c, 100);
            #pragma omp target data use_device_ptr(b)
            fill(b, 10);
            #pragma omp target is_device_ptr(c)
            *a += *b + *c;
          }
          printf("%d\\n", one), fflush(stdout);
          fill(a, 0);
        }
    """
    write({"main.c": source})
    cc("-DCL_TARGET_OPENCL_VERSION=120", "main.c", "-lOpenCL")
    result = run("./a.out", status=1)
    assert result.stdout == "111\n" and "neither mapped memory" in result.stderr


def test_directives_are_not_cross_compiled():
    assert "cannot be cross-compiled" in run("oclkit-cc", "--target=riscv64-linux-gnu", "main.c", status=1).stderr
