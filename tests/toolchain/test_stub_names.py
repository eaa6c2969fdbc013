"""Stubs keep modules of one name apart, and survive names that the host has taken."""

from pathlib import Path

import pytest
from support import run, write
from toolchain.kit import MARKS, assert_mentions, host_flags, oclcc

STUBS = ["--header=kernels.hpp", "--c-header=kernels.h", "--fortran-module=stubs.f90"]
STRICT = ["-Wall", "-Wextra", "-Werror"]

# Both libraries have these files. Their kernels differ only in a constant, which the manifest does not show.
LIBRARY = {
    "value.c": """
        struct pair { int a, b; };
        OCL_EXPORT int base;
        OCL_KERNEL void value(struct pair p, int *out) { *out = base + p.a * p.b * FACTOR; }
        OCL_KERNEL void clear(struct pair *p) { p->a = 0; }
        """,
    "cxx.cc": """
        #include "kernels.hpp"
        struct pair { int a, b; };
        extern "C" int CXX() {
          oclkit::Device device;
          oclkit::Buffer<int> out(device, 1), named(device, 1);
          oclkit::Module(oclkit_module_kernels).set(device, "base", 100);
          kernels::value(device, pair{1, 1}, out);
          kernels::module().launch(device, "value", {}, pair{1, 1}, named);
          return out.read()[0] + named.read()[0];
        }
        """,
    "c.c": """
        #include "kernels.h"
        struct pair { int a, b; };
        int C(void) {
          int result, base = 200;
          struct pair p = {1, 1};
          oclkit_device *device;
          oclkit_int_buffer out;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&out, device, 1, NULL));
          oclkit_check(oclkit_set(&oclkit_module_kernels, device, "base", &oclkit_value(base)));
          oclkit_check(kernels_value(device, p, out));
          oclkit_check(oclkit_read(out, &result, 1));
          return result;
        }
        """,
    "fortran.F90": """
        integer function FORTRAN() bind(c)
          use oclkit
          use kernels
          type(ocl_device) :: device
          type(ocl_int32_buffer) :: out
          type(ocl_module) :: own
          integer :: result(1)
          call device%open()
          call out%create(device, 1)
          own = kernels_module()
          call own%set(device, 'base', ocl_arg(300))
          call kernels_value(device, kernels_pair(1, 1), out)
          call out%read(result)
          FORTRAN = result(1)
        end function
        """,
}
HOSTS = ["cxx.o", "c.o", "fortran.o", "stubs.o"]
CALLER = """
    #include <stdio.h>
    int cxx1(void), c1(void), fortran1(void), cxx2(void), c2(void), fortran2(void);
    int main(void) {
      int (*const calls[])(void) = {cxx1, cxx2, c1, c2, fortran1, fortran2};
      for (int i = 0; i < 6; ++i) printf("%d ", calls[i]());
    }
    """
LOADER = """
    #include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      void *libraries[] = {dlopen("./lib1.so", RTLD_NOW | RTLD_GLOBAL), dlopen("./lib2.so", RTLD_NOW | RTLD_GLOBAL)};
      const char *names[] = {"cxx1", "cxx2", "c1", "c2", "fortran1", "fortran2"};
      for (int i = 0; i < 6; ++i) printf("%d ", ((int (*)(void))dlsym(libraries[i % 2], names[i]))());
    }
    """
ON_CPU = {"OCLKIT_DEVICE": "cpu"}


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    top = tmp_path_factory.mktemp("namesakes")
    write({top / "caller.c": CALLER, top / "loader.c": LOADER})
    for n in "12":
        write({top / n / name: text for name, text in LIBRARY.items()})
        oclcc(*MARKS, f"-DFACTOR={n}", "--images=native", "value.c", "-o", "kernels.o", *STUBS, cwd=top / n)
        flags = ["-c", "-fPIC", f"-DCXX=cxx{n}", f"-DC=c{n}", f"-DFORTRAN=fortran{n}", *host_flags("--cflags")]
        run("gfortran", *flags, "stubs.f90", "fortran.F90", cwd=top / n)
        run("g++", *flags, *STRICT, "-std=c++17", "cxx.cc", cwd=top / n)
        run("gcc", *flags, *STRICT, "c.c", cwd=top / n)
        run("ar", "rcs", f"../lib{n}.a", *HOSTS, "kernels.o", cwd=top / n)
        run("gfortran", "-shared", *HOSTS, "kernels.o", "-o", f"../lib{n}.so", *libraries_flags(), cwd=top / n)
    return top


def libraries_flags():
    return [*host_flags("--libs"), "-lstdc++"]


@pytest.mark.parametrize(
    "inputs",
    [
        "caller.c lib1.a lib2.a",
        "caller.c -Wl,--gc-sections,--whole-archive lib1.a lib2.a -Wl,--no-whole-archive",
        "caller.c ./lib1.so ./lib2.so",
        "caller.c lib1.a ./lib2.so",
        "loader.c",
    ],
)
def test_modules_of_one_name_each_run_their_own(libraries, inputs):
    program = Path("program").resolve()
    run("gfortran", *inputs.split(), "-o", program, *libraries_flags(), cwd=libraries)
    assert run(program, cwd=libraries, env=ON_CPU).stdout == "202 204 201 202 301 302 "


def test_the_plain_symbol_is_refused_when_it_is_ambiguous(libraries):
    main = """
        #include <oclkit/oclkit.h>
        extern const oclkit_module oclkit_module_kernels;
        int main(void) {
          oclkit_device *device;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_set(&oclkit_module_kernels, device, "base", &oclkit_value(1)));
        }
        """
    write({"main.c": main})
    link = ["gcc", "main.c", "-Wl,--gc-sections", libraries / "1/kernels.o"]
    run(*link, *host_flags("--cflags", "--libs"))
    run("./a.out", env=ON_CPU)
    run(*link, libraries / "2/kernels.o", *host_flags("--cflags", "--libs"))
    assert_mentions(run("./a.out", status=1, env=ON_CPU).stderr, "several modules named 'kernels'")


def test_one_file_cannot_have_the_stubs_of_both(libraries):
    write({"both.c": '#include "1/kernels.h"\n#include "1/kernels.h"\n#include "2/kernels.h"\n'})
    message = run("gcc", "-E", "both.c", f"-I{libraries}", *host_flags("--cflags"), status=1).stderr
    assert_mentions(message, "2/kernels.h", "another module named 'kernels'")
    assert message.count("error: #error") == 1


KERNELS = "EOF alloca errno stdin linux major I class class_ new assert module defined set_EOF".split()
MEMBERS = "EOF errno I M_PI BUFSIZ linux class stdin major X".split()
TAKEN = {
    "k.c": f"""
        #undef linux
        struct c_ptr {{ int {", ".join(MEMBERS)}; }};
        struct real {{ struct c_ptr NAN; }};
        OCL_EXPORT int BUFSIZ;
        OCL_KERNEL void take(struct real c_loc, int errno, int new, int linux__real, int *EOF) {{
          *EOF += c_loc.NAN.X + errno + new + linux__real + BUFSIZ;
        }}
        """
    + "".join(f"OCL_KERNEL void {name}(int *stdin) {{ *stdin += {1 << k}; }}\n" for k, name in enumerate(KERNELS)),
    "e.c": "OCL_EXPORT int x;\nOCL_KERNEL void set_x(int *out) { *out += x; }",
    "host.h": """
        #include <alloca.h>
        #include <assert.h>
        #include <complex.h>
        #include <errno.h>
        #include <math.h>
        #include <stdio.h>
        #include <sys/sysmacros.h>
        struct inner { int eof, error, i, pi, size, system, CLASS, stdin, major; int X; };
        struct outer { struct inner nan; };
        """,
    "main.cc": """
        #include "host.h"
        #include "linux.hpp"
        int main() {
          oclkit::Device device;
          oclkit::Buffer<int> out(device, std::vector<int>{0});
          using namespace linux_;
          EOF_(device, out), alloca_(device, out), errno_(device, out), linux_::stdin(device, out);
          linux_::linux_(device, out), (major)(device, out), I_(device, out), class__(device, out);
          class_(device, out), new_(device, out), assert_(device, out), module(device, out), defined(device, out);
          set_EOF(device, out);
          set_BUFSIZ(device, 1 << 14);
          take(device, outer{{0, 0, 0, 0, 0, 0, 0, 0, 0, 1 << 15}}, 1 << 16, 1 << 17, 1 << 18, out);
          set_x_(device, 1 << 19), set_x(device, out);
          printf("%x %d\\n", out.read()[0], EOF);
        }
        """,
    "main.c": """
        #include "linux.h"
        #include "host.h"
        int main(void) {
          int result = 0;
          struct outer value = {{.X = 1 << 15}};
          oclkit_device *device;
          oclkit_int_buffer out;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&out, device, 1, &result));
        """
    + "".join(f"oclkit_check(linux_{name}(device, out));\n" for name in KERNELS)
    + """
          oclkit_check(linux_set_BUFSIZ(device, 1 << 14));
          oclkit_check(linux_take(device, value, 1 << 16, 1 << 17, 1 << 18, out));
          oclkit_check(linux_set_x_(device, 1 << 19));
          oclkit_check(linux_set_x(device, out));
          oclkit_check(oclkit_read(out, &result, 1));
          printf("%x %d\\n", result, EOF);
        }
        """,
    "main.f90": """
        use oclkit
        use linux
        type(ocl_device) :: device
        type(ocl_int32_buffer) :: out
        type(linux_real) :: value
        integer :: result(1)
        value%nan%x = 2**15
        call device%open()
        call out%create(device, [0])
        """
    + "".join(f"call linux_{name}(device, out)\n" for name in KERNELS)
    + """
        call linux_set_bufsiz(device, 2**14)
        call linux_take(device, value, 2**16, 2**17, 2**18, out)
        call out%read(result)
        print '(z0)', result
        end
        """,
}


def test_names_that_the_host_has_taken():
    write(TAKEN)
    stubs = ["--header=linux.hpp", "--c-header=linux.h", "--fortran-module=stubs.f90"]
    result = oclcc(*MARKS, "-w", "-fno-builtin", "-O0", "k.c", "e.c", "-o", "linux.o", *stubs)
    flags = ["linux.o", *host_flags("--cflags", "--libs")]
    for compiler, source in [("g++", "main.cc"), ("gcc", "main.c")]:
        run(compiler, *STRICT, "-DCLASS=" + ("class" if compiler == "gcc" else "kind"), source, *flags)
        assert run("./a.out").stdout == "fffff -1\n"
    run("gfortran", "stubs.f90", "main.f90", *flags)
    assert run("./a.out").stdout == "7FFFF\n", result.stderr


@pytest.mark.parametrize(("compiler", "header"), [("gcc", "random.h"), ("g++", "random.hpp")])
def test_such_members_are_checked_where_they_are_no_macros(compiler, header):
    call = "random_take(device, value)" if compiler == "gcc" else "random_::take(*device, value)"
    device = "oclkit_device" if compiler == "gcc" else "oclkit::Device"
    host = f"struct s {{ float I, X, major; }};\nvoid f({device} *device, struct s value) {{ {call}; }}"
    write(
        {
            "k.c": "struct s { int I, X, major; };\nOCL_KERNEL void take(struct s value) {}",
            "main.c": f'#include <sys/sysmacros.h>\n#include "{header}"\n{host}',
        }
    )
    oclcc(*MARKS, "-O0", "k.c", "-o", "random.o", "--header=random.hpp", "--c-header=random.h")
    message = run(compiler, "-fsyntax-only", "main.c", *host_flags("--cflags"), status=1).stderr.replace("\\", "")
    failed = [line for line in message.splitlines() if "error" in line]
    assert len(failed) == 3, message
    assert_mentions("".join(failed), "member 'I'", "member 'X'", "member 'major'")
