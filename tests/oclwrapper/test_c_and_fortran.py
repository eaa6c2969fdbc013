"""The C interface and module oclWrapper, linked as Makefiles link them."""

import itertools
import os
import re
from pathlib import Path

import pytest
from oclwrapper.kit import KIT, PROGRAMS, TWO_CPUS, cxx, failure, scons
from support import run, write

LINK = ["-lOclWrapperF", "-lOclWrapper", "-lOpenCL", "-lstdc++"]


def fortran(library, source, output="program", *flags):
    run(
        "gfortran",
        "-fcheck=bounds",
        *flags,
        f"-I{library}",
        source,
        library / "oclWrapper.o",
        f"-L{library}",
        *LINK,
        "-o",
        output,
    )
    return Path(output).resolve()


@pytest.fixture(scope="module")
def handles(tmp_path_factory):
    return cxx(tmp_path_factory.mktemp("handles") / "handles", PROGRAMS / "handles.cc", *LINK)


@pytest.mark.parametrize("order", ["-lOclWrapperF -lOclWrapper", "-lOclWrapper -lOclWrapperF", "-lOclWrapper"])
def test_c(library, handles, order):
    flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{KIT}", f"-L{library}"]
    run("gcc", *flags, PROGRAMS / "c_api.c", *order.split(), "-lOpenCL", "-lstdc++", "-o", "c_api")
    assert run("./c_api").stdout == run(handles).stdout


def test_fortran(library, handles):
    assert run(fortran(library, PROGRAMS / "module.f95")).stdout == run(handles).stdout


def test_fortran_array_families(library):
    kinds = {"Float": "real", "Double": "real(8)", "Int": "integer", "Long": "integer(8)"}
    blocks = [
        f"""
        block
          {declared} :: a({", ".join(["0:1"] * rank)}), b({", ".join(["2"] * rank)})
          a = reshape([(huge(a) / i, i = 1, size(a))], shape(a))
          call oclMake{rank}D{kind}ArrayReadBuffer(x, shape(a), a)
          call oclMake{rank}D{kind}ArrayReadWriteBuffer(y, shape(a), -a)
          call oclMake{rank}D{kind}ArrayWriteBuffer(z, shape(a))
          call oclWrite{rank}D{kind}ArrayBuffer(z, shape(a), a / 2)
          call oclRead{rank}D{kind}ArrayBuffer(x, shape(b), b); if (all(b == a)) right = right + 1
          call oclRead{rank}D{kind}ArrayBuffer(y, shape(b), b); if (all(b == -a)) right = right + 1
          call oclRead{rank}D{kind}ArrayBuffer(z, shape(b), b); if (all(b == a / 2)) right = right + 1
        end block"""
        for (kind, declared), rank in itertools.product(kinds.items(), range(1, 8))
    ]
    start = "use oclWrapper\ninteger(8) :: x, y, z\ninteger :: i, right = 0\ncall oclInit('other.cl', 'answer')"
    write({"families.f95": start + "".join(blocks) + "\nprint '(i0)', right\nend\n"})
    assert run(fortran(library, "families.f95")).stdout == f"{3 * 28}\n"


def test_module_exports_only_the_old_names():
    public = re.findall(r"public :: (.*)", (KIT / "oclWrapper.f95").read_text())
    names = {name for line in public for name in re.findall(r"[a-z]\w*", line, re.IGNORECASE)}
    assert {name for name in names if not name.startswith(("ocl", "runOcl"))} == {"padRange"}
    assert len(names) == 140 + 31 + 12  # the families, the other subroutines, the variables


@pytest.fixture(scope="module")
def mistakes(library, tmp_path_factory):
    return fortran(library, PROGRAMS / "mistakes.f95", tmp_path_factory.mktemp("mistakes") / "mistakes")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("no-init", "oclInit"),
        ("overrun", "32"),
        ("extent", "-2"),
        ("overflow", "too large"),
        ("too-large", str(2**42)),
        ("no-buffer", "oclMake"),
        ("not-a-buffer", "12345"),
        ("index", "257"),
        ("pad", "padRange"),
        ("unset", "argument 0 'x'"),
        ("negative-range", "-4"),
    ],
)
def test_fortran_mistakes(mistakes, mistake, cause):
    assert cause in failure(mistakes, mistake)


def test_fortran_array_above_2_gib(mistakes):
    if os.sysconf("SC_AVPHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < 5 << 30:
        pytest.skip("needs 5 GiB of free memory")
    result = run(mistakes, "large", status=None)
    if result.returncode and str(2**31 + 2**17) in result.stderr:
        pytest.skip(f"this device has no such buffer: {result.stderr}")
    assert result.stdout == "before\n42\n"


def test_one_instance_for_each_thread():
    write({"SConstruct": "from OclBuilder import initOcl\ninitOcl(Environment(useF=1))\n"})
    scons("multi=1", "dev=CPU", "O=0")
    program = fortran(Path.cwd(), PROGRAMS / "instances.f95", "program", "-fopenmp")
    assert run(program, env=TWO_CPUS).stdout == "3 4\n"
