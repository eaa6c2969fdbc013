"""Options, files as people save them, and what happens at a launch."""

import re
from pathlib import Path

import pytest
from support import BUILD, ON_CPU, ROOT, run, scons, write

DOUBLING = "!$ocl kernel index(i)\nsubroutine k(i, n, x)\n  real(8) :: x(n)\n  x(i) = 2 * x(i)\nend\n"


def link(*arguments):
    return run("oclcc", "-shared", "--cuda-path=none", *arguments, "-o", "kernels.so")


def launch(n=3, length=3, name="k", **keywords):
    return run(BUILD / "tests/fortran-launch", "./kernels.so", name, n, length, **keywords)


def values(**keywords):
    return [float(word) for word in launch(**keywords).stdout.split()]


def test_the_manual_builds_and_runs():
    samples = re.findall(
        r"```\w+\n((?:!|//|#) (\S+)\n.*?)```", (ROOT / "docs/fortran-kernels.md").read_text(), re.DOTALL
    )
    write({name: text for text, name in samples})
    scons()

    assert run("./demo").stdout == "4\n"
    run("gfortran", "-c", "-Wall", "-Werror", "heat.f90")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("k.f90", b"\xef\xbb\xbf" + DOUBLING.replace("\n", "\r\n").encode()),
        ("k.F90", ("! caf\xe9\n\t" + DOUBLING.replace("  ", "\t").replace("l i", "l\ti").rstrip()).encode("latin-1")),
        (
            "d\u00e9j\u00e0 $vu/it's k.f95",
            DOUBLING.replace("\nsub", "\n\n! Doubles.\npure &\n  sub")
            .replace("(n)", "(n); value i, n; intent(inout) x")
            .encode(),
        ),
        (
            "K.FOR",
            b"c$ocl kernel index(i)\r\n\tsubroutine k(i, n, x)\r\n\treal*8 x(n)\r\n\tx(i) = 2 *\r\n\t1 x(i)\r\n\tend",
        ),
    ],
)
def test_a_file_as_it_is_saved(name, content):
    write({name: content})
    link(name)

    assert values() == [2, 4, 6]


def test_modules_stay_apart_from_the_host_compilers():
    write(
        {
            "m.F90": "module m\n#include <factor.h>\n  integer, parameter :: factor = FACTOR\nend module\n",
            "include/factor.h": "#define FACTOR (BASE + 1)\n",
            "k.f90": DOUBLING.replace("  real", "  use m\n  real").replace("2 *", "factor *"),
        }
    )
    run("gfortran", "-c", "-Iinclude", "-DBASE=0", "m.F90")
    hosts = Path("m.mod").read_bytes()
    assert "must be compiled by oclcc before" in run("oclcc", "-c", "k.f90", status=1).stderr

    run("oclcc", "-c", "-MD", "-Iinclude", "-DBASE=4", "m.F90")
    run("oclcc", "-c", "-MD", "-I.", "-Dfactor=9", "k.f90")
    link("m.o", "k.o")

    assert values() == [5, 10, 15]
    assert Path("m.mod").read_bytes() == hosts
    assert "include/factor.h" in Path("m.d").read_text() and "ocl-modules/m.mod" in Path("k.d").read_text()


def test_an_untouched_file_in_an_archive_gives_an_entry():
    write(
        {
            "old.f90": DOUBLING.split("\n", 1)[1].replace(" k(", " Twice(")
            + "subroutine other(a)\nreal, pointer :: a(:)\nend\n"
        }
    )
    run("oclcc", "-c", "old.f90")
    run("ar", "rc", "libold.a", "old.o")
    link("libold.a", "--entry=TWICE:1")

    assert values(name="twice") == [2, 4, 6]
    assert "old.f90:5: error: parameter 'a'" in run("oclcc", "old.o", "--entry=other", "-o", "k.o", status=1).stderr


def test_a_separate_module_procedure_can_be_a_kernel():
    parent = "module m\ninterface\nmodule subroutine k(i, n, x)\nreal(8) :: x(n)\nend\nend interface\nend\n"
    child = "submodule(m) s\ncontains\n!$ocl kernel index(i)\nmodule procedure k\nx(i) = 2 * x(i)\nend\nend\n"
    write({"m.f90": parent, "s.f90": child})
    link("m.f90", "s.f90")

    assert values() == [2, 4, 6]
    assert re.search(r"'x'.*dimension\(n\).*\b3\b", launch(length=2, status=1).stderr)


def test_declared_extents_are_checked_at_launch():
    write({"k.f90": DOUBLING.replace("x(n)", "x(0:n**2 / 2, min(n, 2))").replace("(i) = 2 * x(i)", "(i, 1) = 0")})
    link("k.f90")

    assert values(length=10) == [1, 0, 0, 0, 5, 6, 7, 8, 9, 10]
    assert re.search(r"'x'.*\b10\b", launch(length=9, status=1).stderr)


@pytest.mark.parametrize("image", [None, "portable"])
def test_stop_ends_the_launch_with_its_text(image):
    body = "if (n == 2) error stop 'too few'\n  if (n == 1) stop 17\n  x(i) ="
    write({"k.f90": DOUBLING.replace("x(i) =", body)})
    link("k.f90")
    chosen = {"OCLKIT_IMAGE": image}

    assert "k: error stop too few" in launch(n=2, env=chosen, status=1).stderr
    assert "k: stop 17" in launch(n=1, env=chosen, status=1).stderr
    assert values(env=chosen) == [2, 4, 6]


def test_multiply_and_add_are_fused_only_on_request():
    write({"k.f90": DOUBLING.replace("2 * x(i)", "x(i) * x(i) + 3")})

    assert "vfmadd" not in link("k.f90").stdout + run("objdump", "-d", "kernels.so").stdout
    for option in ("-ffp-contract=fast", "-ffast-math"):
        assert re.search(r"vfmadd\w+pd", link(option, "k.f90").stdout + run("objdump", "-d", "kernels.so").stdout)


def test_an_unoptimised_kernel_can_be_debugged():
    write({"k.f90": DOUBLING.replace("x(i) = 2 * x(i)", "twice = 2 * minval([x(i:i), 9d0])\n  x(i) = twice")})
    link("-O0", "-g", "k.f90")
    commands = ["set breakpoint pending on", "break k.f90:5", "run", "print twice"]

    session = run(
        *("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off"),
        *(word for command in commands for word in ("-ex", command)),
        *("--args", BUILD / "tests/fortran-launch", "./kernels.so", "k", 1, 1),
        env={"OCLKIT_DEVICE": "Portable Computing Language", "OCLKIT_IMAGE": "native"},
    )

    assert "$1 = 2\n" in session.stdout
    assert values() == values(env={"OCLKIT_IMAGE": "portable"}) == [2, 4, 6]


def test_small_array_expressions_use_no_heap_and_no_double():
    source = """
        !$ocl kernel index(i)
        subroutine k(i, r, x)
          real :: r(3, 3), x(3, *)
          x(:, i) = matmul(transpose(r), [x(1:2, i), minval(r)]) + cshift(sum(r, dim=1), 1) / norm2(x(:, i))
        end
        """
    write({"k.f90": source})

    assert not re.search("malloc|double|state", run("oclcc", "--emit=opencl-c", "k.f90").stdout)


def test_scons_orders_modules_and_follows_their_changes():
    write(
        {
            "SConstruct": """
                from OclBuilder import initOcl
                env = initOcl(Environment(), legacy=False)
                env.OclModule('kernels', ['k.f90', 'constants/m.f90'])
                """,
            "constants/m.f90": "module m\n  include 'factor.inc'\nend module\n",
            "constants/factor.inc": "integer, parameter :: factor = 3\n",
            "k.f90": DOUBLING.replace("  real", "  use m\n  real").replace("2 *", "factor *"),
        }
    )
    scons("-j2")
    scons("--question")
    write({"constants/factor.inc": "integer, parameter :: factor = 7\n"})
    scons("-j2")
    link("k.f90.ocl.o", "constants/m.f90.ocl.o")

    assert values() == [7, 14, 21]


def test_a_kernel_prints_and_allocates():
    body = "real(8), allocatable :: t(:)\nt = [x(i), 1d0]\nt = [t, t]\nif (i == 2) print '(a, i2)', 'size', size(t)\nx(i) = sum(t) - 2"
    write({"k.f90": DOUBLING.replace("x(i) = 2 * x(i)", body), "plain.f90": DOUBLING})
    link("plain.f90")
    doubled = launch().stdout
    link("k.f90")

    assert launch().stdout == "size 4\n" + doubled


@pytest.mark.parametrize("image", ["native", "portable"])
def test_c_passes_characters_without_lengths(image):
    inner = """
        integer function code(c, k, d) bind(c)
          character :: c(2), d
          integer, value :: k
          code = ichar(c(k)) * len(d) + ichar(d)
        end
    """
    outer = """
        integer function again() bind(c)
          interface
            integer function code(c, k, d) bind(c)
              character :: c(2), d
              integer, value :: k
            end
          end interface
          again = code("AB", 1, "C")
        end
    """
    main = """
        #include <stdio.h>
        int code(char *, int, char *), again(void);
        int main(void) { printf("%d %d", code("AB", 2, "C"), again()); }
    """
    write({"inner.f90": inner, "outer.f90": outer, "main.c": main})
    sources = ["inner.f90", "outer.f90", "main.c"]
    run("gfortran", *sources)
    assert run("oclcc", "--run", *sources, env=ON_CPU | {"OCLKIT_IMAGE": image}).stdout == run("./a.out").stdout
