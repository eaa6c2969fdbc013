"""oclkit-fc in real builds, and what it refuses."""

import shutil
from pathlib import Path

import pytest
from hosts.needs import needs_mpi
from hosts.test_mpi import mpirun
from support import ROOT, run, scons, write

# `on_device` is true only if the region has left the host.
FILES = {
    "twice.f90": """
        module doubling
          integer :: factor = 1
        contains
          integer function twice(x)
            !$acc routine seq
            integer, intent(in) :: x
            twice = factor * x
          end function
        end module
        """,
    "main.f90": """
        program main
          use doubling
          use openacc
          logical :: on_device
          factor = 2
          itotal = 0
          on_device = .false.
          !$acc parallel loop reduction(+:itotal) reduction(.or.:on_device)
          do i = 1, 99
            itotal = itotal + twice(i)
            on_device = .not. acc_on_device(acc_device_host)
          end do
          print '(l1, i5)', on_device, itotal
        end program
        """,
}
ON_DEVICE, ON_HOST = "T 9900\n", "F 9900\n"


@pytest.fixture(autouse=True)
def files():
    write(FILES)


def fc(*words, **keywords):
    return run("oclkit-fc", "-O2", "-fopenacc", *words, **keywords)


def test_a_static_library_with_its_modules_elsewhere():
    Path("modules").mkdir()
    fc("-c", "-g", "-Jmodules", "twice.f90")
    run("ar", "rcs", "libtwice.a", "twice.o")
    fc("-Imodules", "main.f90", "-L.", "-ltwice")
    assert run("./a.out").stdout == ON_DEVICE
    assert run("./a.out", env={"OMP_TARGET_OFFLOAD": "disabled"}).stdout == ON_HOST
    assert "libgomp" not in run("ldd", "a.out").stdout


def test_scons():
    write({"SConstruct": "from OclBuilder import build\nbuild('demo', ['main.f90', 'twice.f90'], offload=True)"})
    scons()
    assert run("./demo").stdout == ON_DEVICE
    assert "up to date" in scons().stdout


def test_c_and_fortran_have_one_table_of_mapped_memory():
    write(
        {
            "fill.c": """
                void fill(int *x) {
                #pragma omp target teams distribute parallel for
                  for (int i = 0; i < 4; i++) x[i] = i + 1;
                }
                """,
            "main.f90": """
                interface
                  subroutine fill(x) bind(c)
                    integer x(4)
                  end subroutine
                end interface
                integer :: x(4) = 0
                !$acc data copy(x)
                call fill(x)
                print '(4i2)', x
                !$acc end data
                print '(4i2)', x
                end
                """,
        }
    )
    run("oclkit-cc", "-fopenmp", "-c", "fill.c")
    fc("main.f90", "fill.o")
    assert run("./a.out").stdout == " 0 0 0 0\n 1 2 3 4\n"


def test_a_module_that_only_gfortran_has_compiled_serves_the_host_alone():
    program = "use constants\nreal x(2)\ny = gain\n!$acc kernels\nx = {}\n!$acc end kernels\nprint '(2f4.1)', x\nend\n"
    write({"constants.f90": "module constants\nreal :: gain = 3\nend\n", "main.f90": program.format("y")})
    run("gfortran", "-c", "constants.f90")
    fc("main.f90", "constants.o")
    assert run("./a.out").stdout == " 3.0 3.0\n"
    write({"main.f90": program.format("gain")})
    error = fc("-c", "main.f90", status=1).stderr
    assert "main.f90:5" in error and "'gain'" in error


@pytest.mark.parametrize(
    ("clauses", "statement", "line", "words"),
    [
        ("frobnicate", "x(i) = 1", 2, "'frobnicate'"),
        ("", "read *, x(i)", 4, "leave other I/O to the host"),
        ("", "call elsewhere(x(i))", 4, "elsewhere"),
        ("", "x(i) = = 1", 4, "error"),
    ],
)
def test_a_mistake_is_reported_at_its_line(clauses, statement, line, words):
    loop = f"real x(9)\n!$acc parallel loop {clauses}\ndo i = 1, 9\n{statement}\nend do\nend\n"
    write({"main.f90": loop, "host.f90": "subroutine elsewhere(x)\nx = 1\nend\n"})
    error = fc("main.f90", "host.f90", status=1).stderr
    assert f"main.f90:{line}" in error and words in error


@needs_mpi
def test_the_ocean_example():
    outputs = []
    for compiler in ("gfortran", "oclkit-fc"):
        shutil.copytree(ROOT / "examples/ocean", compiler, ignore=shutil.ignore_patterns("*.o", "*.mod", "ocean"))
        assert "in order" not in run("make", "-C", compiler, env={"OMPI_FC": compiler}).stderr
        write({"first": f"&ocean steps=60 restart_to='{compiler}/saved' /\n"})
        write({"second": f"&ocean steps=60 report_interval=60 restart_from='{compiler}/saved' /\n"})
        outputs.append([mpirun(2, f"{compiler}/ocean", settings).stdout for settings in ("first", "second")])
    assert outputs[0] == outputs[1] and "2.00 h" in outputs[0][1]
