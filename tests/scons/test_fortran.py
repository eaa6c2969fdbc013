"""Fortran in new builds: the host's modules."""

from scons.projects import assert_up_to_date, files
from support import run, scons, write


def test_programs_compile_one_module_with_their_own_macros():
    write(
        {
            "SConstruct": """
                from OclBuilder import build
                for name, size in (("small", 1), ("large", 9)):
                    build(name, ["main.f90", "size.F90", "size.cc"], kernels=[], CPPDEFINES={"SIZE": size})
            """,
            "size.F90": "module sizes\ninteger, parameter :: n = SIZE\nend module\n",
            "size.cc": '#include <string>\nextern "C" int length_() { return std::string(SIZE, 0).size(); }',
            "main.f90": "use sizes\nprint '(2i1)', n, length()\nend\n",
        }
    )
    sources = files()
    assert scons("-j8").stderr == ""
    assert (run("./small").stdout, run("./large").stdout) == ("11\n", "99\n")
    assert_up_to_date()
    scons("-c")
    assert files() == sources


def test_module_directory_of_a_variant():
    write(
        {
            "SConstruct": 'SConscript("src/SConscript", variant_dir="out", duplicate=False)',
            "src/SConscript": """
                from OclBuilder import initOcl
                env = initOcl(Environment(FORTRANMODDIR="mod", F90PATH=["mod"]), legacy=False)
                env.Program("demo", ["main.f90", "size.f90"])
            """,
            "src/size.f90": "module sizes\ninteger, parameter :: n = 7\nend module\n",
            "src/main.f90": "use sizes\nprint '(i1)', n\nend\n",
        }
    )
    scons("-j8")
    assert run("out/demo").stdout == "7\n"
    assert_up_to_date()
