"""Where an old program names a .cl file, it may name a .c file or a module."""

import pytest
from oclwrapper.kit import LIBRARIES, cxx, failure
from support import run, write

KERNELS = """
    #include <assert.h>
    #include <oclkit/kernel.h>
    #ifndef NTH
    #define NTH 5
    #endif
    OCL_KERNEL void fill(ocl_index i, int *out, int step) { assert(step > 0); out[i] = NTH + step * i; }
    OCL_KERNEL void total(ocl_index i, const int *x, OCL_SUM int *sum) { *sum += x[i]; }
"""
OPENCL = """
    kernel void fill(global int *out, int step) { out[get_global_id(0)] = 5 + step * get_global_id(0); }
    kernel void total(global const int *x, global int *sum) { atomic_add(sum, x[get_global_id(0)]); }
"""
HOST = """
    #include "OclWrapper.h"
    int main(int, char **arguments) {
      const std::string mistake = arguments[2];
      std::cout << "before\\n";
      OclWrapper ocl(arguments[1], "fill");
      int out[100], sum = 0;
      cl::Buffer numbers = ocl.makeReadWriteBuffer(sizeof out), result = ocl.makeReadWriteBuffer(sizeof sum, &sum);
      ocl.enqueueNDRange(cl::NDRange(100));
      if (mistake == "unset") ocl.runKernel(numbers);
      if (mistake == "extra") ocl.runKernel(numbers, 1, 2l);
      if (mistake == "size") ocl.runKernel(numbers, 1.0);
      if (mistake == "fault") ocl.runKernel(numbers, -1).wait(), std::cout << ocl.runKernel.getError();
      if (mistake == "store") ocl.storeBinary("stored.bin");
      ocl.runKernel(numbers, 1).wait();
      ocl.kernel.setArg(1, 2);
      checkErr(ocl.queue.enqueueNDRangeKernel(ocl.kernel, cl::NullRange, cl::NDRange(50)), "directly");
      ocl.loadKernel("total");
      ocl.enqueueNDRange(cl::NDRange(100), cl::NDRange(10));
      ocl.runKernel(numbers, result);
      ocl.readBuffer(result, sizeof sum, &sum);
      std::cout << sum;
    }
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    source = tmp_path_factory.mktemp("host") / "host.cc"
    write({source: HOST})
    return cxx(source.with_suffix(""), source, *LIBRARIES)


@pytest.fixture(autouse=True)
def kernels(in_scratch_directory):
    write({"fill.c": KERNELS})


@pytest.mark.parametrize("file", ["fill.c", "fill.so", "opencl.c"])
def test_cxx(host, file):
    write({"opencl.c": OPENCL})
    if file == "fill.so":
        run("oclcc", "-shared", "fill.c", "-o", file)
    expected = sum(5 + (2 if i < 50 else 1) * i for i in range(100))
    assert run(host, file, "none").stdout == f"before\n{expected}"


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("unset", "nothing for argument 1 'step' (int) ("),
        ("extra", "2 arguments"),
        ("size", "fill: argument 1 'step'"),
        ("fault", "step > 0"),
        ("store", "oclcc -shared"),
    ],
)
def test_mistakes(host, mistake, cause):
    assert cause in failure(host, "fill.c", mistake)


def test_fortran_passes_the_kernel_options(library):
    program = """
        use oclWrapper
        integer :: seen(3)
        call oclInit('fill.c', 'fill')
        call oclMake1DIntArrayWriteBuffer(oclBuffers(1), shape(seen))
        call oclSetIntArrayArg(0, oclBuffers(1))
        call oclSetIntConstArg(1, 10)
        call runOcl(3, 0)
        call oclRead1DIntArrayBuffer(oclBuffers(1), shape(seen), seen)
        print '(3i3)', seen
        end
    """
    write({"main.f95": program})
    run("gfortran", f"-I{library}", "main.f95", library / "oclWrapper.o", f"-L{library}", *LIBRARIES, "-lstdc++")
    assert run("./a.out").stdout == "  7 17 27\n"


def test_perl():
    script = """
        my $ocl = new OclWrapper('fill.c', 'fill');
        $ocl->setRange(3, 0);
        $ocl->runKernel($ocl->makeWriteBuffer(int, 3, \\my @seen), $ocl->makeConstArg(int, 10));
        print "@seen";
    """
    assert run("perl", "-MOclWrapper", "-MCTypes=int", "-e", script).stdout == "1 11 21"
