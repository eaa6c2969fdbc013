"""The layers share one launch path, which must refuse what the C++ API refuses, and nothing else."""

import pytest
from oclwrapper.kit import LIBRARIES, cxx, failure
from support import run, write

KERNELS = """
    #include <oclkit/kernel.h>
    OCL_EXPORT int rate;
    OCL_KERNEL void tally(ocl_index i, int n, const int *x, int *y) { y[x[i]]++; }
    OCL_KERNEL void bins(ocl_index i, int n, const int *x, OCL_SUM int y[4]) { y[x[i]]++; }
    OCL_KERNEL void scatter(ocl_index i, int n, const int *x, int y[n]) { y[x[i]] = 1; }
    OCL_KERNEL void scale(ocl_index i, int n, const int *x, int *y) { y[i] = rate; }
    OCL_KERNEL void fill(ocl_index i, int n, const int *x, int *y) { y[i] = n; }
"""
HOST = """
    #include "OclWrapper.h"
    int rate;
    int main(int count, char **arguments) {
      std::cout << "before\\n";
      OclWrapper ocl("k.so", arguments[1]);
      const int indices = atoi(arguments[2]), size = atoi(arguments[3]) * sizeof(int);
      int x[4] = {3, 2, 1, 0}, y[4] = {};
      cl::Buffer keys = ocl.makeReadBuffer(sizeof x, x), out = ocl.makeReadWriteBuffer(size, y);
      rate = 2;
      ocl.enqueueNDRange(cl::NDRange(indices));
      ocl.runKernel(4, keys, out);
      if (count > 4) {
        const std::string change = arguments[4];
        ocl.runKernel(4, keys, out);
        cl::Buffer small = ocl.makeReadWriteBuffer(3 * sizeof(int), y);
        ocl.enqueueNDRange(cl::NDRange(change == "range" ? 5 : indices));
        ocl.runKernel(change == "value" ? 5 : 4, keys, change == "buffer" ? small : out);
      }
      ocl.readBuffer(out, size, y);
      std::cout << y[0] + y[1] + y[2] + y[3];
    }
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("checks")
    write({directory / "host.cc": HOST, directory / "k.c": KERNELS})
    run("oclcc", "-shared", "k.c", "-o", "k.so", cwd=directory)
    cxx(directory / "host", directory / "host.cc", *LIBRARIES)
    return directory


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        ("tally", "tally cannot run 4 indices"),
        ("bins", "3 elements for a reduction of 4"),
        ("scatter", "the buffer has 3 elements, and those extents need 4"),
    ],
)
def test_a_short_buffer(project, kernel, cause):
    assert run("./host", kernel, 4, 4, cwd=project).stdout == "before\n4"
    assert cause in failure("./host", kernel, 4, 3, cwd=project)


def test_a_variable_that_only_the_host_has_set(project):
    assert "which the host has changed" in failure("./host", "scale", 4, 4, cwd=project)
    assert run("./host", "scale", 0, 4, cwd=project).stdout == "before\n0"


@pytest.mark.parametrize(
    ("change", "cause"), [("value", "need 5"), ("buffer", "has 3 elements"), ("range", "argument 2 'y'")]
)
def test_a_change_after_launches_that_have_passed(project, change, cause):
    assert cause in failure("./host", "fill" if change == "range" else "scatter", 4, 4, change, cwd=project)
