"""Each build tool takes a kernel in C++, and gives it the macros and the standard of the host's C++."""

from pathlib import Path

import pytest
from support import run, scons, write

SOURCES = {
    "k.cpp": "#include <oclkit/kernel.h>\nnamespace n { OCL_KERNEL void k(long *out) { *out = __cplusplus + N; } }\n",
    "main.cc": """
        #include "kernels.hpp"
        #include <cstdio>
        int main() {
          oclkit::Device device;
          oclkit::Buffer<long> out(device, 1);
          kernels::n::k(device, out);
          std::printf("%ld", out.read()[0]);
        }
    """,
}


def with_scons():
    script = 'build("demo", ["main.cc"], kernels=["k.cpp"], CXXFLAGS=["-std=c++20", "-DN=1"], CFLAGS=["-DN=2"])'
    write({"SConstruct": f"from OclBuilder import build\n{script}\n"})
    scons()


def with_make():
    Path("Makefile").write_text(
        "include $(shell pkg-config --variable=makefile oclkit)\n$(call oclkit_module,kernels,k.cpp)\n"
        "CXXFLAGS = -std=c++20 -DN=1\nCFLAGS = -DN=2\n"
        "demo: main.o kernels.ocl/kernels.o\n\t$(CXX) $^ $(OCLKIT_LIBS) -o $@\nmain.o: kernels.ocl/kernels.hpp\n"
    )
    run("make")


def with_cmake():
    lists = """
        cmake_minimum_required(VERSION 3.20)
        project(demo CXX)
        set(CMAKE_CXX_STANDARD 20)
        find_package(OclKit REQUIRED)
        oclkit_add_module(kernels k.cpp)
        add_executable(demo main.cc)
        target_link_libraries(demo kernels)
    """
    write({"CMakeLists.txt": lists})
    run("cmake", ".", "-DCMAKE_CXX_FLAGS=-DN=1")
    run("cmake", "--build", ".")


@pytest.mark.parametrize("build", [with_scons, with_make, with_cmake])
def test_kernel_in_cxx(build):
    write(SOURCES)
    build()
    assert run("./demo").stdout == "202003"
