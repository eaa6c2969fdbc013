"""The Fortran API and its stubs."""

from pathlib import Path

from hosts.needs import needs_flang
from scons.projects import assert_up_to_date, files
from support import BUILD, run, scons, write

INCLUDE = f"-I{BUILD}/include"


def test_api_with_gfortran(programs, link_line):
    run("gfortran", "-c", "-std=f2018", "-Wall", "-Werror", "-fcheck=all", INCLUDE, "stubs.f90")
    run("gfortran", "-fcheck=all", "api.f90", "stubs.o", "kernels.o", *link_line)
    assert run("./a.out").stdout == "0 failures\n"


@needs_flang
def test_api_with_flang(programs):
    Path("kernels.o").unlink()
    write({"SConstruct": 'from OclBuilder import build\nbuild("api", ["api.f90"], kernels=["kernels.c", "groups.cl"])'})
    scons(env={"FC": "flang-new-19"})
    assert "libgfortran" not in run("readelf", "-d", "api").stdout
    assert run("./api").stdout == "0 failures\n"


def test_failure_without_stat_stops_the_program(link_line):
    write(
        {
            "main.f90": "use oclkit\ntype(ocl_device) :: d\nprint '(a)', 'before'\ncall d%finish()\nprint *, 'after'\nend\n"
        }
    )
    run("gfortran", "main.f90", *link_line)
    result = run("./a.out", status=1)
    assert (result.stdout, result.stderr) == (
        "before\n",
        "oclkit: error: the device was never opened, or has been closed\n",
    )


def test_wrong_argument_does_not_compile(programs):
    def compile_(call, status, components="x, y"):
        source = f"""
            use oclkit
            use kernels
            type, bind(c) :: vec
              real :: {components}
            end type
            type(ocl_device) :: d
            type(ocl_real32_buffer) :: x
            type(ocl_real64_buffer) :: xd
            type(ocl_int32_buffer) :: grid
            type(kernels_particle_buffer) :: p
            real :: host(2)
            call {call}
            end
        """
        write({"call.f90": source})
        return run("gfortran", "-fsyntax-only", INCLUDE, "call.f90", status=status).stderr

    run("gfortran", "-fsyntax-only", INCLUDE, "stubs.f90")
    for right, old, new in [
        ("kernels_saxpy(d, 1, 2.0, x, x)", "x)", "xd)"),
        ("kernels_saxpy(d, 1, 2.0, x, x)", "x)", "host)"),
        ("kernels_saxpy(d, 1, 2.0, x, x)", "2.0", "2d0"),
        ("kernels_saxpy(d, 1, 2.0, x, x)", "1,", "1.0,"),
        ("kernels_label(d, [1, 1], 2, 2, grid)", "[1, 1]", "1"),
        ("kernels_push(d, 1, p, vec(1, 2))", " p,", " x,"),
        ("x%read(host)", "x%", "xd%"),
    ]:
        compile_(right, 0)
        assert "specific" in compile_(right.replace(old, new), 1)
    assert "specific" in compile_("kernels_push(d, 1, p, vec(1, 2))", 1, components="y, x")


def test_names_and_types_that_fortran_lacks():
    long = "a" * 60
    source = f"""
        #include <oclkit/kernel.h>
        struct __attribute__((packed)) tight {{ char c; double d; }};
        struct spaced {{ char _c; _Alignas(16) int i; struct {{ short type; }}; }};
        OCL_KERNEL void step(struct tight t, struct spaced *_s, void *device, __int128 big, long double range) {{}}
        OCL_KERNEL void Step(void) {{}}
        OCL_KERNEL void {long}(void) {{}}
    """
    main = "use odd_\ntype(odd__tight) :: t\ntype(odd__spaced) :: s\nprint '(2i3)', sizeof(t), sizeof(s)\nend\n"
    write({"odd.c": source, "main.f90": main})
    warnings = run("oclcc", "odd.c", "--images=native", "-o", "odd_.o", "--fortran-module=stubs.f90").stderr
    assert warnings.count("has no Fortran stub") == 2 and f"odd.c:6:17: warning: '{long}'" in warnings
    run("gfortran", INCLUDE, "stubs.f90", "main.f90", "odd_.o", f"-L{BUILD}/lib", "-lOclWrapper")
    assert run("./a.out").stdout == "  9 32\n"


def test_default_integers_of_64_bits():
    main = """
        use oclkit
        use kernels
        type(ocl_device) :: device
        integer :: total = 0, stat = -1
        call device%open()
        call kernels_add(device, 5, total, stat)
        print '(3i3)', total, stat, kind(stat)
        end
    """
    script = """
        from OclBuilder import initOcl
        env = initOcl(Environment(useF=1, F90FLAGS=["-fdefault-integer-8"]), legacy=False)
        env.Program("demo", ["main.f90", env.OclModule("kernels", ["add.c"])])
    """
    kernel = "#include <oclkit/kernel.h>\nOCL_KERNEL void add(ocl_index i, OCL_SUM long *total) { *total += i; }"
    write({"main.f90": main, "add.c": kernel, "SConstruct": script})
    sources = files()
    scons("-j8")
    assert run("./demo").stdout == " 10  0  8\n"
    assert_up_to_date()
    scons("-c")
    assert files() == sources
