"""A host object that was compiled for the layouts of libOclWrapper.so.0 must not link, since it would run wrongly."""

import shutil

import pytest
from support import run, write
from toolchain.kit import assert_mentions, host_flags

# What that release's headers declared, with a call of each function whose types have changed.
SOURCES = {
    "old.c": "int oclkit_launch(void); int main(void) { return oclkit_launch(); }",
    "old.cc": """
        #include <memory>
        #include <string>
        struct _cl_kernel;
        namespace oclkit {
        struct Argument;
        struct Range;
        struct Target;
        struct Event { void wait() const; };
        struct Device { Event mark() const; };
        struct Kernel { void launch(const Target &, const Range &, const Argument *, std::size_t) const; };
        struct Module { void set_variable(const Device &, const std::string &, const Argument &) const; };
        }
        namespace oclkit_wrapper {
        enum class Number;
        void set_value(_cl_kernel *, unsigned, std::size_t, const void *, Number);
        }
        namespace oclalgo::detail {
        struct Session;
        std::unique_ptr<Session> open_session(int, int);
        }
        using namespace oclkit;
        auto a = &Event::wait;
        auto b = &Device::mark;
        auto c = &Kernel::launch;
        auto d = &Module::set_variable;
        auto e = &oclkit_wrapper::set_value;
        auto f = &oclalgo::detail::open_session;
        int main() {}
    """,
    "old.f90": """
        module oclkit
        contains
          subroutine module_launch()
          end subroutine
        end module
    """,
    "main.f90": "use oclkit\ncall module_launch()\nend",
}


def missing_symbols(compiler, source):
    write(SOURCES)
    return run(compiler, source, "-o", "program", *host_flags("--libs"), status=1).stderr


def test_c():
    assert "undefined reference to `oclkit_launch'" in missing_symbols("gcc", "old.c")


def test_cxx():
    names = ["Event::wait", "Device::mark", "Kernel::launch", "Module::set_variable", "set_value", "open_session"]
    assert_mentions(missing_symbols("g++", "old.cc"), *names)


@pytest.mark.skipif(not shutil.which("gfortran"), reason="gfortran is not installed")
def test_fortran():
    write(SOURCES)
    run("gfortran", "-c", "old.f90")
    assert "undefined reference to `__oclkit_MOD_module_launch'" in missing_symbols("gfortran", "main.f90")
