"""Paths and macro values reach the compilers as the text that they are."""

import json
from pathlib import Path

from scons.projects import kernel, made, new_build
from support import run, scons, write

AWKWARD = 'it\'s "é" $HOME `id` ;-g,(x)'
TEXTS = [
    "plain",
    "two  blanks",
    "it's",
    "$HOME $(id) ${x} `id`",
    "a > b | c & d; e",
    'say "hi"',
    "back\\slash",
    "é*?#~",
]


def test_awkward_paths_of_toolkit_project_and_files(prefix):
    project = Path(AWKWARD)
    script = f"""
        from OclBuilder import build
        build("my demo", ["l'h$te.cc"], kernels=[{f"{AWKWARD}/k'$é.c"!r}], CPPPATH=["o'$clock", "in clude"])
    """
    write(
        {
            project / "SConstruct": script,
            project / AWKWARD / "k'$é.c": kernel("FIRST + SECOND", '#include "a.h"\n#include "b.h"'),
            project / "o'$clock/a.h": "#define FIRST 40\n",
            project / "in clude/b.h": b'\xef\xbb\xbf#include "c.h" /* \xe9 */\r\n',
            project / "in clude/c.h": "#define SECOND 2",
            project / "l'h$te.cc": """
                #include "a.h"
                #include "kernels.hpp"
                int main() {
                  oclkit::Device device;
                  oclkit::Buffer<int> out(device, 1);
                  kernels::answer(device, out);
                  return out.read()[0] - FIRST;
                }
            """,
        }
    )
    in_shell = ["bash", "-c", 'source "$1/lib/oclkit/ocl_env.sh" && scons -Q', "bash", prefix]
    assert "$HOME" in run(*in_shell, cwd=project).stdout
    run(project / "my demo", status=2)
    assert "is up to date" in run(*in_shell, cwd=project).stdout
    write({project / "in clude/c.h": "#define SECOND 3"})
    run(*in_shell, cwd=project)
    run(project / "my demo", status=3)


def test_macro_values_are_the_same_text_on_host_and_device():
    defines = {f"T{n}": json.dumps(text, ensure_ascii=False) for n, text in enumerate(TEXTS)}
    defines |= {"ESCAPED": '\\"for the shell\\"', "QUOTED": "'\"so too\"'", "EXPANDED": '"$LIBPREFIX $$LIBPREFIX"'}
    expected = [*TEXTS, "for the shell", "so too", "lib $LIBPREFIX"]
    joined = ' "\\n" '.join(defines)
    write(
        {
            "SConstruct": f"""
                from OclBuilder import build
                build("demo", ["main.cc"], kernels=["k.c"], CPPDEFINES={defines!r}, OCLFLAGS=['-DOWN="a $b"'])
            """,
            "k.c": f"""
                #include <oclkit/kernel.h>
                OCL_KERNEL void text(char *out) {{
                  for (const char *in = {joined} OWN; *in;) *out++ = *in++;
                }}
            """,
            "main.cc": f"""
                #include "kernels.hpp"
                #include <cstdio>
                #ifdef OWN
                #error OCLFLAGS reached the host
                #endif
                int main() {{
                  oclkit::Device device;
                  oclkit::Buffer<char> out(device, 1000);
                  kernels::text(device, out);
                  std::printf("%s\\f%s", {joined}, out.read().data());
                }}
            """,
        }
    )
    scons()
    assert run("./demo").stdout.split("\f") == ["\n".join(expected), "\n".join(expected) + "a $b"]


def test_a_change_of_blanks_in_a_value_rebuilds():
    write(
        {"SConstruct": new_build('env.OclObject("k.c", CPPDEFINES={"T": ARGUMENTS["t"]})'), "k.c": kernel("sizeof T")}
    )
    assert [made(f't="a{blanks}b"') for blanks in (" ", " ", "  ")] == [{"k.c.ocl.o"}, set(), {"k.c.ocl.o"}]


def test_old_build_with_awkward_toolkit_and_kopts(prefix):
    kopts = "-I" + AWKWARD + " -DLESS=a<b -DPIPE=| \\ ??/"
    write(
        {
            "SConstruct": """
                import OclBuilder
                env = OclBuilder.initOcl(Environment(useF=1))
                OclBuilder.buildF(env, "old", ["main.c"])
            """,
            "main.c": '#include "OclWrapperC.h"\n#include <stdio.h>\nint main(void) { return puts(KERNEL_OPTS) < 0; }',
        }
    )
    scons("kopts=" + kopts, "dev=CPU", "plat=AMD", "O=0", env={"PYTHONPATH": prefix / "lib/oclkit/python"})
    assert run("./old_CPU_AMD_1").stdout.startswith(kopts + " -DEXT_DEFS ")
