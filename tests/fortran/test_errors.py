"""What a Fortran kernel must not do is a build error that names the file and the line."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest
from support import BUILD, run, write


def kernel(declarations, body, arguments="i, x", directive="index(i)"):
    return f"!$ocl kernel {directive}\nsubroutine k({arguments})\n{declarations}\n{body}\nend\n"


def plain(body, **keywords):
    return kernel("real :: x(*)", body, **keywords)


IN_MODULE = "module m\n{}\ncontains\n" + plain("{}").removesuffix("\n") + " subroutine\nend module\n"

# The source, the line that is blamed, and words from the message.
MISTAKES = {
    "read": (plain("read *, x(i)"), 4, "leave other I/O to the host"),
    "file": (plain("write (10, *) x(i)"), 4, "standard units"),
    "allocate": (
        kernel("real, pointer :: t(:); real x(*)", "allocate(t(i))\nx(i) = size(t)"),
        4,
        "cannot allocate",
    ),
    "module string": (IN_MODULE.format("character(:), allocatable :: u", "x(i) = len(u)"), 7, "module variable 'u'"),
    "allocatable argument": (kernel("real, allocatable :: x(:)", "x(i) = 1"), 2, "'x' of kernel 'k' is allocatable"),
    "in a program": ("program p\ncontains\n" + plain("x(i) = 1")[:-1] + " subroutine\nend\n", 3, "main program"),
    "written scalar": (kernel("", "x = x + i"), 4, "'reduce(+:x)'"),
    "written by a contained procedure": (
        kernel("", "call set\ncontains\nsubroutine set\nx = 1\nend subroutine"),
        7,
        "argument 'x' of kernel 'k' is written",
    ),
    "written index": (plain("i = i + 1"), 4, "it is an index"),
    "open reduction": (plain("x(i) = x(i) + 1", directive="index(i) reduce(+:x)"), 2, "have bounds"),
    "real index": (kernel("", "", directive="index(x)"), 2, "an index must be an integer"),
    "unknown index": (plain("", directive="index(j)"), 1, "'j' is not an argument of 'k'"),
    "unknown clause": (plain("", directive="indx(i)"), 1, "unknown clause 'indx'"),
    "unknown operator": (plain("", directive="index(i) reduce(/:x)"), 1, "not '/'"),
    "misplaced": ("subroutine k(i)\n!$ocl kernel index(i)\nj = i\nend\nsubroutine l\nend\n", 2, "directly above"),
    "function": ("!$ocl kernel\nfunction f()\nf = 1\nend\n", 2, "it is a function"),
    "pointer member": (kernel("type t\nreal, pointer :: p(:)\nend type\ntype(t) :: x", ""), 2, "member 'p'"),
    "exported local": (plain("!$ocl export(y)\ny = 1"), 4, "cannot export 'y'"),
    "host intrinsic": (plain("call random_number(x(i))"), 4, "'RandomNumber'"),
    "syntax": (plain("x(i) = = 1"), 4, "error"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_refused_when_its_file_is_compiled(name):
    source, line, words = MISTAKES[name]
    write({"k.f90": source})

    error = run("oclcc", "-c", "k.f90", status=1).stderr

    assert any(text.startswith(f"k.f90:{line}:") and words in text for text in error.splitlines()), error
    assert not Path("k.o").exists()


def test_a_module_allocatable_that_only_the_host_can_allocate():
    write({"k.f90": IN_MODULE.format("real, allocatable :: u(:)", "x(i) = u(i)")})

    error = run("oclcc", "k.f90", "-o", "kernels.o", status=1).stderr

    assert error.startswith("k.f90:7:") and "add '!$ocl export(u)' and call set_u" in error


@pytest.mark.parametrize(
    ("helper", "line", "words"),
    [("backspace 10", 2, "leave other I/O"), ("n = n + 1", 2, "argument 'n' of kernel 'k' is written")],
)
def test_the_link_finds_a_mistake_in_another_file(helper, line, words):
    write({"k.f90": kernel("", "call help(n)", "i, n"), "help.f90": f"subroutine help(n)\n{helper}\nend\n"})
    run("oclcc", "-c", "--images=native", "k.f90", "help.f90")

    error = run("oclcc", "k.o", "help.o", "-o", "kernels.o", status=1).stderr

    assert error.startswith(f"help.f90:{line}:") and words in error
    assert "reached from kernel 'k' (k.f90:2) through 'help' (help.f90:1)" in error
    assert "undefined procedure 'help'" in run("oclcc", "k.o", "-o", "kernels.o", status=1).stderr


@pytest.mark.parametrize(
    ("operation", "body", "words"),
    [
        ("+", "s(1) = x(i)", "assigning to the sum 's'"),
        ("+", "s(2) = s(2) * 2", "can only add to it"),
        ("min", "s(1) = max(s(1), x(i))", "'s' is a minimum"),
    ],
)
def test_a_reduction_that_is_changed_in_another_way(operation, body, words):
    write({"k.f90": kernel("real :: x(*), s(2)", body, "i, x, s", f"index(i) reduce({operation}:s)")})

    error = run("oclcc", "k.f90", "-o", "kernels.o", status=1).stderr

    assert error.startswith("k.f90:4:") and words in error


def test_a_variable_that_only_the_host_sets_draws_a_warning():
    write({"k.f90": IN_MODULE.format("real :: dx", "x(i) = dx")})

    warning = run("oclcc", "--images=native", "k.f90", "-o", "kernels.o").stderr

    assert warning.startswith("k.f90:2: warning: kernels read 'dx'") and "!$ocl export(dx)" in warning
    assert run("oclcc", "--images=native", "k.f90", "--export=DX", "-o", "kernels.o").stderr == ""


def test_an_interface_must_agree_with_its_c_function():
    interface = textwrap.dedent("""\
        real :: x(*)
        interface
          real function half(a) bind(C)
            real, value :: a
          end function
        end interface""")
    write({"k.f90": kernel(interface, "x(i) = half(x(i))"), "half.c": "float half(double a) { return a / 2; }"})

    error = run("oclcc", "--images=native", "k.f90", "half.c", "-o", "kernels.o", status=1).stderr

    assert "k.f90:9:" in error and "parameter 1 differs" in error


def test_a_flag_of_gfortran_that_would_change_results():
    write({"k.f90": plain("x(i) = 1")})

    assert "-freal-4-real-8 would change" in run("oclcc", "-c", "-freal-4-real-8", "k.f90", status=1).stderr


def test_temporaries_keep_the_line_table():
    write({"k.f90": kernel("real :: x(n)", "x(i) = sum(maxloc(x))", "i, n, x")})

    assert run("oclcc", "-g", "k.f90", "-o", "kernels.o").stderr == ""
    assert "k.f90" in run("readelf", "--debug-dump=line", "kernels.o").stdout


def test_a_missing_flang_is_named():
    write({"k.f90": plain("x(i) = 1")})

    version = re.search(r"LLVM (\d+)", run("oclcc", "--version").stdout)[1]
    assert f"flang-{version}" in run("oclcc", "-c", "k.f90", env={"OCLKIT_FLANG": "/no/flang"}, status=1).stderr


def test_a_toolkit_that_was_built_without_flang_names_the_package():
    write({"k.f90": plain("x(i) = 1")})
    Path("bin").mkdir()
    shutil.copy(BUILD / "bin/oclcc", "bin")

    assert re.search(r"libflang-\d+-dev", run("bin/oclcc", "-c", "k.f90", status=1).stderr)


@pytest.mark.parametrize("bounds", ["n", "*", "0:n+1,*", "2*(n-1),max(n,2)", "-n:n**2"])
def test_messages_show_the_declared_bounds(bounds):
    write({"k.f90": kernel(f"integer :: n\nreal :: x({bounds})", "", "n, x", "index(x)")})

    assert f"is 'real(4), dimension({bounds})'" in run("oclcc", "-c", "k.f90", status=1).stderr


def test_a_scan_finds_the_modules_of_a_file_that_does_not_parse():
    write({"m.f90": "module m\ncontains\nsubroutine s(\nend module\n"})

    assert "written ocl-modules/m.mod\n" in run("oclcc", "--scan", "-c", "m.f90").stdout


@pytest.mark.parametrize("odd", ["k.f90", "two.inc"])
@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.replace("\n", "\r").encode(), "CR alone"),
    ],
    ids=["UTF-16", "CR"],
)
def test_a_way_of_saving_that_flang_cannot_read_is_named(odd, save, cause):
    files = {"k.f90": plain("include 'two.inc'"), "two.inc": "! a comment\nx(i) = 2\n"}
    write(files | {odd: save(files[odd])})

    message = run("oclcc", "-c", "k.f90", status=1).stderr
    assert f"'{odd}'" in message and cause in message
