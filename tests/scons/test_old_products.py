"""The files that old builds make, and how scripts use them."""

import os
from pathlib import Path

import pytest
from scons.projects import MAIN, ask, assert_up_to_date, files, kernel
from support import BUILD, run, scons, write

CPU = ["dev=CPU", "plat=Intel", "O=0"]
KERNEL = "kernel void nth(global int *out) { *out = NTH; }\n"
# These print the NTH that the library gave to the kernel.
FORTRAN = """
    module report
      use oclWrapper
    contains
      subroutine print_nth()
        integer(8) :: buffer
        integer :: out(1)
        call oclInit('k.cl', 'nth')
        call oclMake1DIntArrayWriteBuffer(buffer, shape(out))
        call oclSetIntArrayArg(0, buffer)
        call runOcl(1, 0)
        call oclRead1DIntArrayBuffer(buffer, shape(out), out)
        print '(i0)', out
      end subroutine
    end module
"""
FORTRAN_MAIN = "use report\ncall print_nth()\nend\n"
C = """
    #include <OclWrapperC.h>
    #include <stdio.h>
    int main(void) {
      int64_t ocl, buffer;
      int size = 4, zero = 0, one = 1, out;
      float ms;
      oclinitc_(&ocl, "k.cl", "nth");
      oclmakewritebufferc_(&ocl, &buffer, &size);
      oclsetarrayargc_(&ocl, &zero, &buffer);
      runoclc_(&ocl, &one, &zero, &ms);
      oclreadbufferc_(&ocl, &buffer, &size, &out);
      printf("%d\\n", out);
    }
"""


def test_settings_reach_a_c_program_whose_script_does_not_ask_for_the_c_library():
    script = "from OclBuilder import initOcl\ninitOcl().Program('app', 'main.c', LIBS=['OclWrapperF', 'OpenCL'])\n"
    write({"SConstruct": script, "main.c": C, "k.cl": KERNEL})
    scons(*CPU, "nth=7")
    assert run("./app").stdout == "7\n"


def test_a_script_that_lists_the_wrappers_sources():
    script = """
        import OclBuilder
        OclBuilder.useOclWrapper = False
        env = OclBuilder.initOcl()
        env.Program("app", env["OCLSOURCES"] + ["main.c"])
    """
    write({"SConstruct": script, "main.c": C, "k.cl": KERNEL})
    scons(*CPU)
    assert run("./app").stdout == "1\n"


def test_a_scripts_own_standard_and_module_directory():
    script = """
        from OclBuilder import initOcl
        env = initOcl(Environment(useF=1))
        env.Append(F95FLAGS=["-std=f2008", "-Jmods"])
        env.Program("app", ["main.f95", "oclWrapper.o"])
    """
    write({"SConstruct": script, "main.f95": FORTRAN + "    use report\n    call print_nth()\n    end\n"})
    write({"k.cl": KERNEL, "mods/empty": ""})
    scons(*CPU, "nth=7")
    assert run("./app").stdout == "7\n"


@pytest.mark.parametrize(
    ("script", "options", "products"),
    [
        ("initOcl()", "", "libOclWrapper.a"),
        ("initOcl(Environment(useFC=1))", "", "libOclWrapper.a libOclWrapperF.a"),
        ("initOcl(Environment(useFC=1))", "dyn=1", "libOclWrapper.a libOclWrapperF.so"),
        ("initOcl(); initOcl()", "F=1", "libOclWrapper.a libOclWrapperF.a oclWrapper.o oclwrapper.mod"),
        ("initOcl(Environment(useF=1))", "oclwrapper=0", ""),
        ("OclBuilder.USE_OCL_WRAPPER = False; initOcl()", "", ""),
    ],
)
def test_library_only_script(script, options, products):
    write({"SConstruct": f"import OclBuilder\nfrom OclBuilder import initOcl\n{script}\n"})
    assert scons(*CPU, *options.split()).stderr == ""
    assert {path.name for path in Path().glob("[a-z]*") if path.is_file()} == set(products.split())
    scons("-c", *CPU, *options.split())
    assert files() == {"SConstruct"}


def test_c_program_by_plain_build_follows_the_options():
    script = "from OclBuilder import build\nassert build('app', map(str, ['main.c'])) is None\n"
    write({"SConstruct": script, "main.c": C, "k.cl": KERNEL})
    for nth in ("5", "6"):
        scons(*CPU, "kernel=3", "nth=" + nth)
        assert run("./app_CPU_Intel_3").stdout == nth + "\n"


def test_plain_scons_gives_a_program_that_runs_here():
    write({"SConstruct": "from OclBuilder import build\nbuild('app', ['main.c'])\n", "main.c": C, "k.cl": KERNEL})
    scons()
    (program,) = Path().glob("app_*_1")
    assert run(program.resolve(), env={"OCLKIT_DEVICE": None}).stdout == "1\n"


def test_scripts_own_link_lines_and_subdirectories():
    write(
        {
            "SConstruct": """
                from OclBuilder import initOcl
                env = initOcl(Environment(useF=1))
                env.Program("f", ["main.f95", "report.f95", "./oclWrapper.o"],
                            LIBS=["OclWrapper", "OclWrapperF", "OpenCL"], LIBPATH=".")
                SConscript("sub/SConscript", exports="env")
            """,
            "sub/SConscript": 'Import("env")\nenv.Program("c", "main.c")\n',
            "main.f95": FORTRAN_MAIN,
            "report.f95": FORTRAN,
            "sub/main.c": C,
            "k.cl": KERNEL,
        }
    )
    scons("-j8", *CPU, "nth=7", "dyn=1")
    assert (run("./f").stdout, run("sub/c").stdout) == ("7\n", "7\n")
    assert "libOclWrapperF.so" in run("readelf", "-d", "sub/c").stdout


@pytest.mark.parametrize("duplicate", [False, True])
def test_fortran_variants_in_parallel(duplicate):
    write(
        {
            "SConstruct": f"""
                for nth in "34":
                    ARGUMENTS["nth"] = nth
                    SConscript("src/SConscript", variant_dir="v" + nth, duplicate={duplicate})
            """,
            "src/SConscript": """
                from OclBuilder import initOcl, buildF
                buildF(initOcl(Environment(useF=1)), "app", ["main.f95", "parts/report.f95"])
            """,
            "src/main.f95": FORTRAN_MAIN,
            "src/parts/report.f95": FORTRAN,
            "k.cl": KERNEL,
        }
    )
    sources = files()
    scons("-j8", *CPU)
    assert [run(f"v{nth}/app_CPU_Intel_1").stdout for nth in "34"] == ["3\n", "4\n"]
    assert {path for path in files() - sources if not path.startswith(("v3", "v4"))} == set()
    assert_up_to_date(*CPU)


def test_toolkit_sources_are_compiled_in_the_project():
    write(
        {
            "SConstruct": """
                import OclBuilder
                OclBuilder.useOclWrapper = False
                env = OclBuilder.initOcl()
                assert all(File(path).exists() for path in env["OCLSOURCES"])
                env.Program("app", ["main.c", OclBuilder.OPENCL_DIR + "/OpenCLIntegration/DeviceInfo.cc"])
            """,
            "main.c": "int main(void) { return 3; }",
        }
    )
    scons(*CPU)
    run("./app", status=3)
    assert list(Path().rglob("DeviceInfo.o"))
    assert not (BUILD / "OpenCLIntegration/DeviceInfo.o").exists()


def test_install_replaces_the_links_and_not_the_toolkits_library(prefix):
    write({"SConstruct": "from OclBuilder import initOcl\ninitOcl(Environment(useF=1))\n"})
    env = {"PYTHONPATH": prefix / "lib/oclkit/python", "OPENCL_DIR": prefix}
    installed = prefix / "OpenCLIntegration/lib"
    scons(*CPU, "install", env=env)
    assert not (installed / "oclwrapper.mod").exists()
    scons(*CPU, "nth=2", "installf", env=env)
    for name in ("libOclWrapper.a", "libOclWrapperF.a", "oclWrapper.o", "oclwrapper.mod"):
        assert (installed / name).read_bytes() == Path(name).read_bytes()
    assert (prefix / "lib/libOclWrapper.a").read_bytes() == (BUILD / "lib/libOclWrapper.a").read_bytes()


def test_opencl_dir_attribute():
    Path("OpenCLIntegration").symlink_to(BUILD / "OpenCLIntegration")
    assert ask("OclBuilder.OPENCL_DIR", env={"OPENCL_DIR": os.getcwd()}) == os.getcwd()
    assert Path(ask("OclBuilder.OPENCL_DIR", env={"OPENCL_DIR": None}), "OpenCLIntegration/OclWrapper.h").exists()


def test_two_settings_in_one_directory_are_refused():
    write({"SConstruct": "import OclBuilder\nOclBuilder.initOcl()\nOclBuilder.kopts = '-w'\nOclBuilder.initOcl()\n"})
    assert "different settings" in scons(status=2).stderr


def test_old_build_with_a_module_keeps_its_macros():
    write(
        {
            "SConstruct": """
                from OclBuilder import initOcl
                env = initOcl()
                env.Program("demo", ["main.cc", env.OclModule("kernels", ["k.c"])])
            """,
            "k.c": kernel("WIDTH", "#ifdef __FAST_MATH__\n#error\n#endif"),
            "main.cc": MAIN.replace("[0]", "[0] + NTH"),
        }
    )
    scons(*CPU, "w=40", "nth=2")
    assert run("./demo").stdout == "42\n"


def test_kernels_make_a_new_build_even_in_an_old_environment():
    write(
        {
            "SConstruct": """
                from OclBuilder import initOcl, buildF
                env = initOcl(Environment(useFC=1, CPPDEFINES=["MINE=40"]))
                buildF(env, "demo", ["main.cc"], kernels=["k.c"], CPPDEFINES={"MORE": 2}, LIBS="m")
                assert "-std=c++11" in env["CXXFLAGS"]
            """,
            "k.c": kernel("MINE + WIDTH", "enum { WIDTH = MORE };"),
            "main.cc": "enum { WIDTH, KERNEL_OPTS };\n" + MAIN,
        }
    )
    scons("demo")
    assert run("./demo").stdout == "42\n"
