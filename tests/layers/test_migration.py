"""Each migration page, word for word, on a project laid out as the original's. Libcl has a file of its own."""

import shlex
from pathlib import Path

from layers.kit import need
from layers.pages import blocks, follow, shell
from support import BUILD, run, write

ORIGINAL = "#error this is the original's file\n"


def test_telajax():
    need("pkg-config")
    program = r"""
        #include <telajax.h>
        int main(void) {
          char *flags;
          float value = 0;
          if (asprintf(&flags, "-std=c99 -DPI=%.2f", M_PI) < 0) return 1;
          device_t device = telajax_device_init(0, NULL, NULL);
          mem_t memory = telajax_device_mem_alloc(sizeof value, TELAJAX_MEM_READ_WRITE, &device, NULL);
          wrapper_t wrapper = telajax_wrapper_build(
              "k", "void f(__global float *); __kernel void k(__global float *x) { f(x); }", NULL, &device, NULL);
          kernel_t kernel = telajax_kernel_build("void f(float *x) { *x = 2 * PI; }", flags, "", &wrapper, &device, NULL);
          telajax_kernel_set_args(1, (size_t[]){sizeof memory}, (void *[]){&memory}, &kernel);
          telajax_kernel_enqueue(&kernel, &device);
          telajax_device_mem_read(&device, memory, &value, sizeof value);
          printf("%.2f\n", value);
        }"""
    write({"program.c": program})
    result = follow("Telajax", "./program")
    assert result.stdout == "6.28\n" and "warning" not in result.stderr


def test_oclalgo():
    need("pkg-config")
    program = """
        #include "inc/oclalgo/queue.h"
        #include <cstdio>
        int main() {
          oclalgo::Queue queue("NVIDIA", "GeForce");
          oclalgo::shared_array<int> values(4);
          oclalgo::Task task = queue.CreateTask("vector.cl", "mine", "", queue.CreateKernelArg<int>(4, oclalgo::ArgType::OUT));
          queue.memcpy(values, queue.EnqueueTask(task, oclalgo::Grid(cl::NDRange(4))).get()[0]);
          std::printf("%d\\n", values[3]);
        }"""
    kernel = "__kernel void mine(__global int *x) { x[get_global_id(0)] = 7 * get_global_id(0); }"
    write({"program.cc": program, "vector.cl": kernel, "inc/oclalgo/queue.h": ORIGINAL})
    assert follow("OCLAlgo", "./program").stdout == "21\n"


def test_opencl_helper():
    makefile = """
        product: product.o libopencl-helper.a
        \tg++ -o $@ product.o -lOpenCL libopencl-helper.a
        libopencl-helper.a: opencl-helper.o
        \tar rc $@ $?
        product.o: opencl-helper.hpp
        .cpp.o:
        \tg++ -c -o $@ $< -I. -std=c++11 -Wall -Wextra -Werror
        """
    program = """
        #include "opencl-helper.hpp"
        #include <iostream>
        int main() {
          cl::Context context = create_context(1);
          std::cout << compile_program(context, "kernel void k() {}", 0).getInfo<CL_PROGRAM_KERNEL_NAMES>();
          std::vector<cl::Device> devices;
          std::cout << filter_devices(cl::Platform(first_device(context).getInfo<CL_DEVICE_PLATFORM>()), devices);
          try { compile_program(context, "oops", 4); } catch (cl::Error &error) { std::cout << error.err(); }
          try { create_context(1, CL_DEVICE_TYPE_ALL, 99); } catch (Error &error) { std::cout << error.what(); }
        }"""
    write({"Makefile": makefile, "product.cpp": program, "opencl-helper.cpp": ORIGINAL, "opencl-helper.hpp": ORIGINAL})
    write({"product.o": "from the original", "opencl-helper.o": "from the original"})
    follow("opencl-helper")
    assert shell("./product").stdout.startswith("k1-11no OpenCL device")


def test_oclwrapper():
    need("gfortran")
    page = "migration-oclwrapper.md"
    calls = blocks(page, "Kernels in C", "fortran").splitlines()
    main = ["use oclWrapper", "integer(8) :: buf", "integer :: n = 3, out(3)", calls[0]]
    main += ["call oclMakeWriteBuffer(buf, 12)", *calls[1:], "call oclRead1DIntArrayBuffer(buf, [3], out)"]
    libraries = blocks(page, "How build options", "make").replace("/path/to/project", ".")
    write(
        {
            "your/project/main.f95": "\n".join([*main, "print '(3i3)', out", "end\n"]),
            "your/project/fill.c": f"#include <oclkit/kernel.h>\n{calls[0].split('!')[1]} {{ out[i] = i * step; }}",
            "your/project/SConstruct": "from OclBuilder import initOcl\nenvF = initOcl(Environment(useF=1))\n",
            "your/project/Makefile": f"{libraries}main: main.f95\n\tgfortran -o $@ $< oclWrapper.o $(OCL_LDFLAGS)\n",
        }
    )
    # The first line builds the toolkit, which the tests already have.
    build, *steps = blocks(page, "Moving from", "sh").splitlines()
    assert build.startswith("(cd /path/to/oclkit && scons)")
    assert shell("\n".join([*steps, "make", "./main"])).stdout.endswith("\n  0 10 20\n")


def test_oclwrapper_options_for_perl():
    # The steps install a library, so they get a toolkit directory of their own.
    kernel = "__kernel void k(__global int *x) { *x = NTH; }"
    script = """
        use OclWrapper; use CTypes qw(int);
        my $ocl = new OclWrapper('k.cl', 'k');
        $ocl->runKernel($ocl->makeWriteBuffer(int, 1, \\my @x));
        print @x;"""
    write({"OpenCLIntegration/lib/.keep": "", "k.cl": kernel, "main.pl": script})
    Path("OpenCLIntegration/Perl").symlink_to(BUILD / "OpenCLIntegration/Perl")
    steps = blocks("migration-oclwrapper.md", "How build options", "sh")
    result = run(
        "bash", "-ec", f"{steps}cd {shlex.quote(str(Path.cwd()))}\nperl main.pl", env={"OPENCL_DIR": Path.cwd()}
    )
    assert result.stdout.endswith("\n16")
