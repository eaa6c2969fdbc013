"""What oclcc says of C++, and how it links C++ with itself and with the other languages."""

import shutil

import pytest
from support import run, write
from toolchain.kit import MARKS, assert_mentions, host_flags, host_program, oclcc, refused

DEVICE_IMAGES = "--images=native,portable"


def link(files, *options):
    write(files)
    return [*MARKS, *(name for name in files if not name.endswith(".h")), DEVICE_IMAGES, *options, "-o", "m.o"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "struct S { virtual void f(); }; OCL_KERNEL void k(S *s) {}",
            ["cannot take 's'", "'S' has virtual functions"],
        ),
        ("struct B {}; struct S : virtual B {}; OCL_KERNEL void k(S s) {}", ["'S' has virtual bases"]),
        ("struct S { ~S(); }; OCL_KERNEL void k(const S &s) {}", ["'S' has a destructor that is not trivial"]),
        (
            "struct V { virtual void f(); }; struct S { V v[2]; }; OCL_KERNEL void k(S s) {}",
            ["in 'S', 'V' has virtual"],
        ),
        ("struct S { void (S::*f)(); }; OCL_KERNEL void k(S s) {}", ["points to a member function"]),
        ("OCL_KERNEL void k(int &n) {}", ["cannot take 'n'", "a reference that is not const"]),
        ("struct S { OCL_KERNEL void k() {} };", ["kernel 'S::k' is a member function"]),
        ("namespace { OCL_KERNEL void k() {} }", ["unnamed namespace"]),
        ("namespace n { struct S { ~S(); }; OCL_EXPORT S s; }", ["cannot export 'n::s'", "destructor"]),
        ("namespace n { int f(double); }\nOCL_KERNEL void k(int *o) { *o = n::f(1); }", ["k.cc:2", "'n::f(double)'"]),
        (
            "int f() { int s = 0; for (int i = 0; i < 9; ++i) s += i; return s; }\n"
            "OCL_EXPORT int n = f(); OCL_KERNEL void k(int *o) { *o = n; }",
            ["cannot export 'n'", "an initialiser uses it"],
        ),
        (
            "struct S { int n; void add() { ++n; } }; OCL_KERNEL void k(ocl_index i, S *s, int *o) { s->add(); o[i] = 1; }",
            ["k.cc:1"],
        ),
    ],
)
def test_errors(source, words):
    assert_mentions(refused(*link({"k.cc": source})), *words)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "namespace n { int f(int x) { try { if (x) throw x; } catch (int) { return 1; } return 0; } }\n"
            "OCL_KERNEL void k(int *o) { *o = n::f(*o); }",
            ["k.cc:1:", "a 'catch' that recovers", "from kernel 'k' (k.cc:2) through 'n::f' (k.cc:1)"],
        ),
        ("#include <iostream>\nOCL_KERNEL void k(int *o) { std::cout << *o; }", ["k.cc:2:", "'std::cout'"]),
        (
            "#include <iostream>\nstatic void check(int x) {\nif (x) std::cerr << x; }\n"
            "OCL_KERNEL void k(int *o) { check(*o); }",
            ["k.cc:3:", "'std::cerr'", "through 'check'"],
        ),
        ("OCL_KERNEL void k(double *o) { *o = *o * 1.1L; }", ["'long double' arithmetic"]),
        (
            '#include <stdlib.h>\nconst bool set = getenv("A");\nOCL_KERNEL void k(int *o) { *o = set; }',
            ["k.cc:2:", "'getenv'"],
        ),
    ],
)
def test_what_costs_an_image(source, words):
    assert_mentions(oclcc(*link({"k.cc": source})).stderr, *words, "so 'k' has no portable image")


def test_a_va_list_between_c_and_cxx_costs_an_image():
    files = {
        "first.c": "#include <stdarg.h>\nint first(va_list list) { return va_arg(list, int); }",
        "k.cc": """
            #include <cstdarg>
            extern "C" int first(va_list);
            int pick(int n, ...) { va_list list; va_start(list, n); return first(list); }
            OCL_KERNEL void k(int *out) { *out = pick(1, 2); }
        """,
    }
    assert_mentions(oclcc(*link(files)).stderr, "k.cc:3:", "passing a va_list between C and C++")


def test_a_callback_with_a_va_list_between_c_and_cxx_costs_an_image():
    files = {
        "log.h": "#include <stdarg.h>\ntypedef struct { int (*first)(va_list); } Hooks;\nint pick(Hooks *hooks, ...);",
        "log.c": '#include "log.h"\nint pick(Hooks *h, ...) { va_list list; va_start(list, h); return h->first(list); }',
        "k.cc": """
            extern "C" {
            #include "log.h"
            }
            OCL_KERNEL void k(int *out) {
              Hooks hooks{[](va_list list) { return va_arg(list, int); }};
              *out = pick(&hooks, 2);
            }
        """,
    }
    assert_mentions(oclcc(*link(files)).stderr, "k.cc:6:", "passing a va_list between C and C++")


def test_pointers_to_functions_of_the_libc(image):
    source = """
        #include <complex.h>
        #include <cstdarg>
        #include <cstdio>
        #include <cstdlib>
        #include <string>
        template <class T> T *hide(T *function) { T *volatile hidden = function; return hidden; }
        void scan(const char *text, const char *format, ...) {
          va_list list;
          va_start(list, format);
          hide(vsscanf)(text, format, list);
          va_end(list);
        }
        int main() {
          double x = 0;
          scan("-98.5", "%lf", &x);
          std::printf("%s %s ", std::to_string(x).c_str(), std::to_string(float(x) / 8).c_str());
          const __complex__ double z = {3, -4};
          const __complex__ float w = {5, 12};
          std::printf("%g %g %g ", hide(cabs)(z), hide(cabsf)(w), __imag__ hide(csqrt)(z));
          std::printf("%d %ld", hide<div_t(int, int)>(div)(17, 5).rem, hide(ldiv)(47, 5).quot);
        }
    """
    write({"p.cc": source})
    run("g++", "p.cc", "-o", "p")
    assert oclcc("--run", "p.cc", env={"OCLKIT_IMAGE": image}).stdout == run("./p").stdout


def test_an_initialiser_costs_only_the_kernels_that_depend_on_it():
    source = """
        #include <stdlib.h>
        struct Bad { virtual ~Bad() {} };
        int check(int n) {
          static const int limit = n + 9;
          static const char *name = "check";
          if (n > limit) throw Bad();
          return n + name[0];
        }
        int setting = check(getenv("A") != nullptr);
        OCL_KERNEL void needs(int *out) { *out = setting; }
        OCL_KERNEL void other(int *out) { *out = check(*out); }
    """
    message = oclcc(*link({"k.cc": source})).stderr
    assert "so 'needs' has no portable image" in message and "'other'" not in message


def test_a_try_in_which_nothing_throws_costs_no_image():
    source = "int f(int x) { return x + 1; } OCL_KERNEL void k(int *o) { try { *o = f(*o); } catch (...) { *o = 0; } }"
    assert not oclcc(*link({"k.cc": source})).stderr


def test_only_machine_code_recovers_in_a_library(image):
    source = """
        #include <vector>
        struct Fragile { Fragile() {} Fragile(const Fragile &) { throw 1; } };
        int main() {
          std::vector<Fragile> items(3);
          items.pop_back();
          items.shrink_to_fit();
          return items.capacity();
        }
    """
    write({"p.cc": source})
    result = oclcc("--run", "p.cc", status=None, env={"OCLKIT_IMAGE": image})
    if image == "native":
        assert (result.returncode, result.stderr) == (3, "")
    else:
        assert result.returncode != 0
        assert_mentions(result.stderr, "p.cc:2: uncaught exception of type 'int'", "recovers only in the native image")


def test_machine_code_catches_and_reports_what_it_does_not(best_image):
    if best_image != "native":
        pytest.skip("the device cannot run the native image")
    source = """
        #include <iostream>
        #include <stdexcept>
        struct Noisy { ~Noisy() { std::cout << "unwound "; } };
        void check(int x) { Noisy noisy; if (x) throw std::range_error("bad " + std::to_string(x)); }
        int main() {
          try { check(1); } catch (const std::exception &error) { std::cout << error.what() << std::endl; }
          check(2);
        }
    """
    write({"p.cc": source})
    result = oclcc("--run", "p.cc", status=None, env={"OCLKIT_IMAGE": "native"})
    assert result.returncode != 0 and result.stdout.startswith("unwound bad 1\n")
    assert "p.cc:4: uncaught exception of type 'std::range_error'" in result.stderr


@pytest.mark.parametrize(
    "call", ["directly(x)", "by_pointer(check, x)", "untyped(check, x)", "unaware(x)", "sorting(x)"]
)
def test_an_exception_passes_through_code_that_expects_none(best_image, call):
    if best_image != "native":
        pytest.skip("the device cannot run the native image")
    in_c = """
        void check(int);
        void directly(int x) { check(x); }
        void by_pointer(void (*f)(int), int x) { f(x); }
        void untyped(void (*f)(), int x) { f(x); }
    """
    in_cxx = """
        #include <cstdio>
        #include <cstdlib>
        extern "C" void check(int x) { if (x) throw x; }
        extern "C" void directly(int), by_pointer(void (*)(int), int), untyped(void (*)(int), int);
        void unaware(int);
        void sorting(int x) {
          int v[] = {x, x};
          std::qsort(v, 2, sizeof x, [](const void *a, const void *) { return check(*(int *)a), 0; });
        }
        int main() {
          int x = 1;
          try { CALL; } catch (int thrown) { std::printf("%d\\n", thrown); }
          CALL;
        }
    """
    write({"c.c": in_c, "p.cc": in_cxx, "unaware.cc": 'extern "C" void check(int); void unaware(int x) { check(x); }'})
    oclcc("-c", "-fno-exceptions", "unaware.cc", "-o", "unaware.o")
    files = ["--images=native", f"-DCALL={call}", "c.c", "p.cc", "unaware.o"]
    result = oclcc("--run", *files, status=1, env={"OCLKIT_IMAGE": "native"})
    assert result.stdout == "1\n" and "p.cc:3: uncaught exception of type 'int'" in result.stderr


def test_another_kernels_exceptions_cost_neither_an_image_nor_a_gang():
    in_c = """
        #include <oclkit/kernel.h>
        static float step(float v) { return v * v / 4 + 1; }
        float iterate(float (*f)(float), float v) { for (int k = 0; k < 40; k++) v = f(v); return v; }
        float settle(float v) { return iterate(step, v); }
        OCL_KERNEL void plain(ocl_index i, float *y) { y[i] = settle(y[i]); }
    """
    in_cxx = """
        #include <oclkit/kernel.h>
        extern "C" float settle(float);
        static float checked(float x) { if (x < 0) throw 1; return x; }
        OCL_KERNEL void safe(ocl_index i, float *y) { try { y[i] = settle(y[i]); } catch (...) { y[i] = 0; } }
        OCL_KERNEL void risky(ocl_index i, float *y) {
          try { y[i] = (i & 1 ? checked : settle)(y[i]); } catch (int) { y[i] = 0; }
        }
    """
    write({"c.c": in_c, "p.cc": in_cxx})
    remarks = oclcc("-Rpass=vectorize", "c.c", "p.cc", "-o", "m.o").stderr
    assert "'plain' is vectorised" in remarks and "'risky' has no" in remarks and "'safe' has no" not in remarks


def test_a_program_has_its_constructors_and_destructors(image):
    source = """
        #include <cstdio>
        struct Noisy { int n; Noisy(int n) : n(n) { std::printf("+%d ", n); } ~Noisy() { std::printf("-%d ", n); } };
        Noisy first(1), second(2);
        int main() { thread_local Noisy own(5); static Noisy third(3); return 4; }
    """
    write({"p.cc": source})
    run("g++", "p.cc", "-o", "p")
    assert oclcc("--run", "p.cc", status=4, env={"OCLKIT_IMAGE": image}).stdout == run("./p", status=4).stdout


def test_each_index_destroys_its_thread_local_variables(image):
    source = """
        #include <vector>
        struct Step { int *log, n; ~Step() { *log = 10 * *log + n; } };
        thread_local std::vector<int> scratch;
        OCL_KERNEL void k(ocl_index i, int *log) {
          scratch.assign(64, 0);
          log[i] = scratch[i % 64];
          thread_local Step first{log + i, 1};
          if (i % 2) return;
          thread_local Step second{log + i, 2};
        }
    """
    oclcc(*link({"k.cc": source}, "--header=m.hpp"))
    host = """
        #include "m.hpp"
        int main() {
          oclkit::Device device;
          oclkit::Buffer<int> log(device, 100000);
          // A device's heap cannot hold 25 MB of vectors, and a GPU runs all the indices of a launch at once.
          for (int first = 0; first < 100000; first += 10000) m::k(device, oclkit::between(first, first + 10000), log);
          const std::vector<int> got = log.read();
          for (int i = 0; i < 100000; ++i)
            if (got[i] != (i % 2 ? 1 : 21)) return 1;
        }
    """
    write({"h.cc": host})
    run(host_program(".", "h.cc", "m.o"), env={"OCLKIT_IMAGE": image})


SHARED = {
    "shared.h": """
        struct Base { virtual int f() const; int id = 2; };
        struct Derived : Base { int f() const override; };
        template <class T> T twice(T x) { return x + x; }
        extern template long twice(long);
        inline int next() { static int count; return ++count; }
        int other();
    """,
    "classes.cc": '#include "shared.h"\nint Base::f() const { return id; }\nint Derived::f() const { return 30; }',
    "other.cpp": '#include "shared.h"\ntemplate long twice(long);\nint other() { return twice(next()); }',
    "unused.cxx": '#include "shared.h"\nint missing();\nint unused() { return missing() + twice(next()); }',
    "main.C": """
        #include "shared.h"
        #include <stdio.h>
        int main() {
          const Base *object = new Derived;
          const int first = next(), second = other();
          printf("%d %d %d %ld", object->f(), first, twice(second), twice(4L));
        }
    """,
}


def test_inline_functions_templates_and_tables_in_an_archive(image):
    write(SHARED)
    oclcc("-c", "classes.cc", "other.cpp", "unused.cxx")
    run("ar", "rcs", "libshared.a", "unused.o", "classes.o", "other.o")
    run("g++", "main.C", "classes.cc", "other.cpp", "-o", "p")
    assert oclcc("--run", "main.C", "-L.", "-lshared", env={"OCLKIT_IMAGE": image}).stdout == run("./p").stdout


def test_c_and_cxx_pass_structs_to_each_other(image):
    write(
        {
            "both.h": """
                typedef struct { float x, y, z; } Small;
                typedef struct { int n; float f; } Mixed;
                typedef struct { double a[4]; } Large;
                Small in_c(Small s, Mixed m, Large l);
                Mixed in_cxx(Large l, Small s);
            """,
            "c.c": """
                #include "both.h"
                Small in_c(Small s, Mixed m, Large l) {
                  l.a[0] += m.n;
                  Mixed back = in_cxx(l, s);
                  return (Small){back.f, m.f + back.n, s.z};
                }
            """,
            "main.cc": """
                extern "C" {
                #include "both.h"
                }
                #include <stdio.h>
                Mixed in_cxx(Large l, Small s) { return {int(l.a[0] + l.a[3]), s.x - s.y}; }
                int main() {
                  Large l{{1, 2, 3, 4}};
                  const Small s = in_c({1, 5, 9}, {20, 0.5f}, l);
                  printf("%g %g %g %g", s.x, s.y, s.z, l.a[0]);
                }
            """,
        }
    )
    run("gcc", "main.cc", "c.c", "-o", "p")
    assert oclcc("--run", "main.cc", "c.c", "-std=c11", env={"OCLKIT_IMAGE": image}).stdout == run("./p").stdout


@pytest.mark.skipif(not shutil.which("flang-new-19"), reason="needs flang")
def test_cxx_calls_fortran(image):
    write(
        {
            "f.f90": "real function half(x) bind(c)\nreal, value :: x\nhalf = x / 2\nend\n",
            "main.cc": 'extern "C" float half(float);\nint main() { return [] { return half(14); }(); }',
        }
    )
    oclcc("--run", "main.cc", "f.f90", status=7, env={"OCLKIT_IMAGE": image})


NAMED = """
    namespace n {
    struct P { int a; float b; };
    OCL_EXPORT int level;
    template <int k> OCL_KERNEL void power(ocl_index i, P *p) { p[i].a = k + level; }
    template void power<2>(ocl_index, P *);
    template void power<3>(ocl_index, P *);
    }
"""


def test_inspect_shows_names_as_written():
    oclcc(*link({"k.cc": NAMED}))
    text = oclcc("--inspect", "m.o").stdout
    assert_mentions(text, "kernel n::power<2>(ocl_index i, P *p)", "export n::level: int")
    assert "_Z" not in text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("m::n::power(d, 1, oclkit::Buffer<P>())", ["fit several kernels", "power_2, power_3"]),
        ("m::n::power(d, 1, oclkit::Buffer<char>())", ["fit none of n::power<2>; n::power<3>"]),
        ("m::n::power_2(d, 1, oclkit::Buffer<P>())", ["member 'a' of 'P' is at byte 0"]),
    ],
)
def test_stubs_refuse(call, words):
    oclcc(*link({"k.cc": NAMED}, "--header=m.hpp"))
    write({"h.cc": f'#include "m.hpp"\nstruct P {{ float b; int a; }};\nvoid f(oclkit::Device &d) {{ {call}; }}'})
    assert_mentions(run("g++", "-std=c++17", "-fsyntax-only", "h.cc", *host_flags("--cflags"), status=1).stderr, *words)


def test_stubs_for_c_and_fortran():
    oclcc(*link({"k.cc": NAMED}, "--c-header=m.h", "--fortran-module=m.f90"))
    source = """
        #include "m.h"
        #include <stdio.h>
        typedef struct { int a; float b; } P;
        int main(void) {
          P p;
          oclkit_device *device;
          OCLKIT_BUFFER(P) out;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&out, device, 1, NULL));
          oclkit_check(m_set_n_level(device, 10));
          oclkit_check(m_n_power_3(device, 1, out));
          oclkit_check(oclkit_read(out, &p, 1));
          printf("%d", p.a);
        }
    """
    write({"h.c": source})
    run("gcc", "h.c", "m.o", "-o", "h", *host_flags("--cflags", "--libs"))
    assert run("./h").stdout == "13"
    write({"u.f90": "subroutine u\nuse m, only: m_n_power_2, m_set_n_level\nend\n"})
    run("gfortran", "-fsyntax-only", "m.f90", "u.f90", *host_flags("--cflags"))
