"""The options, attributes and flags of old builds."""

import re

import pytest
from scons.projects import NO_PROBES, ask
from support import run, scons, write

KERNEL_DEFAULTS = "KERNEL=1 SELECT=1 NTH=1 NUNITS=1 WIDTH=1024 WX=128 WY=128 WZ=64 LOOP_ORDER=1"
NO_WRAPPER = "import OclBuilder\nOclBuilder.useOclWrapper = False\nenv = OclBuilder.initOcl(Environment(useF=1))\n"


def flags(text):
    return ["-D" + macro for macro in text.split()]


def test_defaults():
    names = "KERNEL_OPTS MACROS CFLAGS CXXFLAGS LIBS".split()
    kernel_opts, macros, c, cxx, libs = ask(f"[env[name] for name in {names}]", env=NO_PROBES)
    assert kernel_opts == flags(KERNEL_DEFAULTS)
    assert macros == flags(KERNEL_DEFAULTS + " NRUNS=1 NGROUPS=0 REF=1 MRMODE=1 DEVIDX=-1 PLATIDX=-1 DEV_GPU OCLV2")
    assert c[:-1] == ["-Wall", "-O2", *macros]
    assert cxx == ["-std=c++11", *c]
    assert libs == ["OclWrapper", "OpenCL"]


def test_macros_in_three_languages():
    numbers = "KERNEL, SELECT, NTH, NUNITS, WIDTH, WX, WY, WZ, LOOP_ORDER, NRUNS, NGROUPS, REF, MRMODE, DEVIDX, PLATIDX"
    switches = "DEV_CPU VERBOSE DEVINFO PLATINFO OCL_MULTIPLE_DEVICES A B OCLV2".split()
    guard = "#if !({}) || defined(CPU) || defined(DEV_GPU)\n#error\n#endif\n".format(
        " && ".join(f"defined({name})" for name in switches)
    )
    program = f'#include <stdio.h>\n{guard}int main() {{ printf("{"%d " * 15}\\n%s\\n", {numbers}, KERNEL_OPTS); }}'
    write(
        {
            "SConstruct": NO_WRAPPER + 'for name in ("c.c", "cxx.cc", "f.f95"): env.Program(name)\n',
            "c.c": program + "\n#ifdef OCLDBG\n#error\n#endif\n",
            "cxx.cc": program + '\nstatic_assert(OCLDBG == 1 && __cplusplus == 201103, "");\n',
            "f.f95": f"""{guard}print '(15(i0, 1x))', {numbers}{" " * 100}
print '(a)', KERNEL_OPTS
open (10, file='words', form='unformatted', access='stream')
write (10) 1
end
""",
        }
    )
    options = "kernel=2 sel=3 nth=4 nunits=5 w=6 wx=7 wy=8 wz=9 order=10 nruns=11 ngroups=12 ref=0 mode=2 cpu=13"
    scons(*options.split(), "platidx=14", "v=1", "info=1", "multi=1", "dbg=1", "D=A,B", "kopts=-w", "unknown=1")
    kernel_macros = "KERNEL=2 SELECT=3 NTH=4 NUNITS=5 WIDTH=6 WX=7 WY=8 WZ=9 LOOP_ORDER=10 OCL_MULTIPLE_DEVICES=1"
    for name in ("./c", "./cxx", "./f"):
        values, kernel_opts = run(name).stdout.splitlines()
        assert values.split() == "2 3 4 5 6 7 8 9 10 11 12 0 2 13 14".split()
        assert kernel_opts.split() == ["-w", *flags("EXT_DEFS OCLDBG=1 " + kernel_macros)]
    with open("words", "rb") as file:
        assert file.read() == b"\0\0\0\1"


@pytest.mark.parametrize(
    ("probes", "options", "expected"),
    [
        ("NVIDIA AMD Intel", "", "GPU NVIDIA -1"),
        ("NVIDIA Intel NONE", "dev=CPU", "CPU NVIDIA -1"),
        ("NONE AMD Intel", "", "CPU AMD -1"),
        ("NONE Intel Intel", "", "ACC MIC -1"),
        ("NONE Intel Altera", "", "FPGA Altera -1"),
        ("NONE Intel Xilinx", "", "FPGA Xilinx -1"),
        ("Intel Intel NONE", "", "CPU Intel -1"),
        ("AMD NONE NONE", "", "GPU AMD -1"),
        ("NONE Intel NONE", "dev=GPU", "GPU NVIDIA -1"),
        ("AMD AMD NONE", "gpu=1", "GPU AMD 1"),
        ("NONE Intel NONE", "acc=0 plat=AMD", "ACC AMD 0"),
        ("NONE AMD NONE", "plat=Intel devidx=2", "GPU Intel 2"),
        ("NONE AMD NONE", "plat=MIC dev=CPU", "ACC MIC -1"),
        ("NONE AMD NONE", "plat=Altera", "ACC Altera -1"),
    ],
)
def test_device_and_platform(probes, options, expected):
    env = dict(zip(NO_PROBES, probes.split(), strict=True))
    *chosen, macros = ask(
        "[OclBuilder.dev, OclBuilder.plat, OclBuilder.devidx, env['MACROS']]", *options.split(), env=env
    )
    assert chosen == expected.split()
    assert [macro for macro in macros if macro.startswith("-DDEV_")] == ["-DDEV_" + chosen[0]]
    assert ("-DFPGA" in macros) == ("Altera" in chosen)


@pytest.mark.parametrize(
    ("options", "present", "absent"),
    [
        ("V=1.1 warn=0 O=3", "-O3", "-DOCLV2 -Wall -O2 -g"),
        ("V=2.2", "-DOCLV2 -DOCLV22 -DCL_TARGET_OPENCL_VERSION=220 -DCL_HPP_TARGET_OPENCL_VERSION=210", ""),
        ("dbg=1 mcm=m lib=0", "-g -DOCLDBG=1", "-mcmodel=medium -DVERBOSE"),
    ],
)
def test_compiler_options(options, present, absent):
    cxx, kernel_opts, macros = ask("[env['CXXFLAGS'], env['KERNEL_OPTS'], env['MACROS']]", "dev=GPU", *options.split())
    assert set(present.split()) <= set(cxx)
    assert not set(absent.split()) & set(cxx)
    assert "-DOCLDBG=1" not in kernel_opts + macros


def test_presets_and_attributes():
    script = """
OclBuilder.opts = Variables()
OclBuilder.kopts, OclBuilder.dev, OclBuilder.plat = "-cl-mad-enable", "GPU", "AMD"
OclBuilder.devidx, OclBuilder.platidx, OclBuilder.mcModel, OclBuilder.useDyn = 3, 4, "l", True
initOcl(Environment(useFC=1))
env = initOcl()
"""
    names = "kopts dev plat sdk devidx platidx mcModel useDyn useF useFC kernel sel multi kernel_opts".split()
    *values, kernel_opts = ask(f"[getattr(OclBuilder, n) for n in {names}]", "kopts=-w", "platidx=5", script=script)
    assert values == "-cl-mad-enable GPU AMD AMD 3 5 l 1 0 0 1 1 0".split()
    assert kernel_opts.split() == ["-cl-mad-enable", *flags("EXT_DEFS " + KERNEL_DEFAULTS)]


def test_get_opt():
    calls = '[getOpt("mpi", "", 0), getOpt("impl", "", 7), getOpt("nth", "", 256), getOpt("empty", "", "x")]'
    assert ask(calls, "mpi=1", "empty=", script="") == ["1", 7, 256, ""]
    script = 'before = getOpt("nth", "", 256)\nenv = initOcl()'
    assert ask('[before, "-DNTH=1" in env["MACROS"], getOpt("nth", "", 8)]', script=script) == [256, True, 8]


def test_help_lists_every_option():
    write({"SConstruct": 'from OclBuilder import *\ngetOpt("early", "Mine", 1)\ninitOcl()\ngetOpt("late", "Too", 2)\n'})
    listed = re.findall(r"(?m)^  (\w+): +\S", scons("-h").stdout)
    expected = """early late dev plat sdk gpu acc cpu devidx platidx kernel sel nth nunits w wx wy wz order ngroups
        nruns ref v mode info dbg mcm D kopts multi O warn V F dyn oclwrapper lib"""
    assert sorted(listed) == sorted(expected.split())


@pytest.mark.parametrize("option", ["dev=TPU", "plat=Cray", "nth=many", "gpu=", "V=7", "O=quick", "D=A;B"])
def test_bad_value_is_named(option):
    write({"SConstruct": "from OclBuilder import *\ninitOcl()\n"})
    assert f"{option}: expected" in scons(option, status=2).stderr


def test_environment_is_changed_in_place_and_keeps_the_users_flags():
    script = """
mine = Environment(CXXFLAGS="-std=c++14 -O3", LIBS="m", CPPPATH="inc", F95="mpif90", useF=1)
env = initOcl(mine)
"""
    query = "[env is mine, *(env[name] for name in ('CXXFLAGS', 'LIBS', 'CPPPATH', 'CXX', 'FORTRAN', 'F95'))]"
    shell = {"CXX_COMPILER": "first++", "CXX": "second++", "FC": "first95", "FORTRAN_COMPILER": "second95"}
    same, cxx, libs, path, *compilers = ask(query, script=script, env=shell)
    assert same
    assert cxx[:4] == ["-Wall", "-O2", "-std=c++14", "-O3"]
    assert libs == ["m", "OclWrapperF", "OclWrapper", "OpenCL", "stdc++"]
    assert path[0] == "inc" and path[1].endswith("/OpenCLIntegration")
    assert compilers == ["first++", "first95", "mpif90"]


@pytest.mark.parametrize("shell", [{"FC": "/opt/pgi/pgfortran"}, {"FC": "/opt/f", "PGFORTRAN": "/opt/f"}])
def test_pgi_flags(shell):
    for variable in ask("[env['F95FLAGS'], env['FORTRANFLAGS']]", "F=1", env=shell):
        assert [
            flag for flag in variable if flag[:2] != "-D" and flag != "-m64"
        ] == "-cpp -fast -Mfree -Mipa=fast".split()


def test_new_build_has_nothing_of_the_old():
    query = "[env.subst('$CFLAGS $CXXFLAGS $F95FLAGS $FORTRANFLAGS $_OCLFLAGS').split(), 'MACROS' in env]"
    used, has_macros = ask(query, "nth=many", script="env = initOcl(Environment(useF=1), legacy=False)")
    assert set(used) == {"-Wall", "-O2", "-std=c++17", "-Wno-missing-include-dirs"}
    assert not has_macros
