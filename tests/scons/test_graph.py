"""OclBuilder as an SCons tool: what is built, in what order, and when again."""

import json
import shlex
from pathlib import Path

import pytest
from scons.projects import MAIN, assert_up_to_date, files, kernel, made, new_build
from support import ON_CPU, run, scons, write


def test_rebuilds_exactly_what_changed():
    write(
        {
            "SConstruct": new_build("""
            env.Append(CPPPATH=["include"], OCLFLAGS=["-Iextra", "-include", "forced.h"])
            env.Append(OCLFLAGS="-DSTEP=" + getOpt("step", "", "1"))
            env.Command("include/generated.h", "value.txt", Copy("$TARGET", "$SOURCE"))
            env.Program("demo", ["main.cc", env.OclModule("kernels", ["k.c", env.OclLibrary("dev", "helper.c")])])
            """),
            "main.cc": MAIN,
            "k.c": kernel("OUTER + helper() + STEP", '#include "outer.h"\nint helper(void);'),
            "helper.c": '#include "extra.h"\nint helper(void) { return EXTRA + FORCED; }',
            "include/outer.h": '#include "generated.h"\n#define OUTER GENERATED\n',
            "value.txt": "#define GENERATED 10\n",
            "extra/extra.h": "#define EXTRA 100\n",
            "forced.h": '#include "deeper.h"\n',
            "deeper.h": "#define FORCED 1000\n",
        }
    )
    sources = files()
    assert made("-j8") == {"k.c.ocl.o", "helper.c.ocl.o", "kernels.o", "main.o", "demo"}
    assert run("./demo", env=ON_CPU).stdout == "1111\n"
    for path in ("k.c.ocl.o", "libdev.a", "kernels.ocl/kernels.o"):
        assert "REL (Relocatable file)" in run("readelf", "-h", path).stdout
    assert_up_to_date()

    write({"value.txt": "#define GENERATED 20\n"})
    assert made() - {"main.o"} == {"k.c.ocl.o", "kernels.o", "demo"}
    write({"extra/extra.h": "#define EXTRA 200\n"})
    assert made() - {"main.o"} == {"helper.c.ocl.o", "kernels.o", "demo"}
    write({"deeper.h": "#define FORCED 2000\n"})
    assert "helper.c.ocl.o" in made()
    assert "k.c.ocl.o" in made("step=2")
    assert run("./demo", env=ON_CPU).stdout == "2222\n"

    scons("-c")
    assert files() == sources


@pytest.mark.parametrize("duplicate", [False, True])
def test_variants_have_their_own_modules_and_stubs(duplicate):
    write(
        {
            "SConstruct": new_build(f"""
            for name, kind in (("narrow", "char"), ("wide", "long")):
                variant = env.Clone(CPPDEFINES={{"KIND": kind}})
                SConscript("src/SConscript", variant_dir=name, duplicate={duplicate}, exports={{"env": variant}})
            """),
            # The program comes first, and its module is declared in another directory by another environment.
            "src/SConscript": """
                Import("env")
                main = env.Object("app/main.cc")
                env.Program("demo", [main, SConscript("device/SConscript", exports={"env": env.Clone()})])
            """,
            "src/device/SConscript": 'Import("env")\nmodule = env.OclModule("kernels", "k.c")\nReturn("module")\n',
            "src/device/k.c": '#include "k.h"\nOCL_KERNEL void answer(KIND *out) { *out = sizeof(KIND); }\n',
            "src/device/k.h": "#include <oclkit/kernel.h>\n",
            "src/app/main.cc": MAIN.replace("<int>", "<KIND>").replace("out.read()", "(int)out.read()"),
        }
    )
    sources = files()
    scons("-j8")
    assert (run("narrow/demo", env=ON_CPU).stdout, run("wide/demo", env=ON_CPU).stdout) == ("1\n", "8\n")
    assert {path for path in files() - sources if not path.startswith(("narrow", "wide"))} == set()
    assert_up_to_date()


def test_cache_holds_objects_and_stubs():
    script = new_build('CacheDir("../cache")\nenv.OclModule("kernels", "k.c")\n')
    write({f"{copy}/{name}": text for copy in "ab" for name, text in (("SConstruct", script), ("k.c", kernel(1)))})
    assert made(cwd="a") == {"k.c.ocl.o", "kernels.o"}
    assert made(cwd="b") == set()
    for name in ("k.c.ocl.o", "kernels.ocl/kernels.o", "kernels.ocl/kernels.hpp"):
        assert Path("b", name).read_bytes() == Path("a", name).read_bytes()


def test_programs_share_sources_and_keep_the_users_files():
    own_header = '#ifdef __cplusplus\nextern "C"\n#endif\nint twice(int);\n'
    write(
        {
            "SConstruct": """
                from OclBuilder import build
                for name, value in (("one", 1), ("two", 2)):
                    build(name, ["main.cc", "kernels.c"], kernels=["kernels.c"], CPPDEFINES={"VALUE": value})
            """,
            "kernels.h": own_header,
            "kernels.c": kernel("twice(VALUE)", '#include "kernels.h"\nint twice(int x) { return 2 * x; }'),
            "main.cc": '#include "kernels.h"\n' + MAIN.replace("[0]", "[0] + twice(10 * VALUE)"),
        }
    )
    assert scons("-j2").stderr == ""
    assert (run("./one").stdout, run("./two").stdout) == ("22\n", "44\n")
    assert_up_to_date()
    scons("-c")
    assert files() == {"SConstruct", "kernels.h", "kernels.c", "main.cc"}
    assert Path("kernels.h").read_text() == own_header


def test_named_objects_shared_modules_and_libraries():
    write(
        {
            "SConstruct": new_build("""
            small = env.OclObject("small", "k.c", CPPDEFINES=["VALUE=1"])
            large = env.OclObject(target="large.o", source="k.c", CPPDEFINES=["VALUE=1000"])
            env.OclSharedModule("plugin", small)
            library = env.SharedLibrary("model", ["main.cc", env.OclModule("kernels", large)], CPPDEFINES=["main=run"])
            Program("demo", "caller.cc", LIBS=library, RPATH=["."])
            env.OclModule("math", small)
            env.Object("uses_libm.c")
            """),
            "k.c": kernel("VALUE"),
            "main.cc": MAIN.replace("[0]);", "[0]);\nreturn 0;"),
            "caller.cc": "int run();\nint main() { return run(); }",
            "uses_libm.c": "#include <math.h>\nfloat_t x = M_PI;",
        }
    )
    assert {"small.ocl.o", "large.o"} <= made()
    assert run("./demo", env=ON_CPU).stdout == "1000\n"
    assert "DYN" in run("readelf", "-h", "plugin.so").stdout
    assert "answer" in run("oclcc", "--inspect", "plugin.so").stdout


@pytest.mark.parametrize(
    ("script", "source", "causes"),
    [
        ('env.OclModule("kernels", "k.c")', kernel("1 +"), ["k.c:3:", "error"]),
        ('env.OclModule("kernels", "k.c")', kernel("gone()", "int gone(void);"), ["k.c:3", "gone"]),
        ('env.OclModule("kernels", "absent.c")', "", ["absent.c", "not found"]),
        ('env.OclObject("k.rs")', "", ["k.rs is not a device source"]),
        ('env.OclObject("one.o", ["k.c", "j.c"])', "", ["2 sources need as many targets"]),
    ],
)
def test_mistakes_fail_the_build_and_leave_no_module(script, source, causes):
    write({"SConstruct": new_build(script), "k.c": source})
    message = scons(status=2).stderr
    assert all(cause in message for cause in causes), message
    assert list(Path().glob("kernels.ocl/*")) == []


def test_sanitizer_reaches_the_hosts_link():
    write(
        {
            "SConstruct": new_build("""
            module = env.OclModule("kernels", "k.c", OCLFLAGS="$OCLFLAGS -g -fsanitize=undefined")
            env.Program("demo", ["main.cc", module])
            """),
            "k.c": kernel("*out + 2147483647 + 1"),
            "main.cc": MAIN,
        }
    )
    scons()
    assert "signed integer overflow" in run("./demo", env=ON_CPU, status=None).stderr


@pytest.mark.parametrize("own_tool", ["", 'env.Tool("compilation_db")\nenv.CompilationDatabase()\n'])
def test_compile_commands_cover_kernels(own_tool):
    script = 'env.Append(CPPDEFINES={"TEXT": \'"a b"\'})\nenv.Program(["host.c", env.OclModule("m", ["k.c", "w.cl"])])'
    write({"SConstruct": new_build(own_tool + script), "k.c": kernel("sizeof TEXT"), "host.c": "", "w.cl": ""})
    scons("compile_commands.json")
    entries = {entry["file"]: entry for entry in json.loads(Path("compile_commands.json").read_text())}
    assert set(entries) == {"host.c", "k.c", "w.cl"}
    # An editor hands the flags to clang.
    run("clang-19", "-fsyntax-only", *shlex.split(entries["k.c"]["command"])[1:])


def test_a_new_compiler_rebuilds_device_objects(prefix):
    write({"SConstruct": new_build('env.OclObject("k.c")'), "k.c": kernel(1)})
    env = {"PYTHONPATH": prefix / "lib/oclkit/python"}
    assert made(env=env) == {"k.c.ocl.o"}
    assert made(env=env) == set()
    for part in ("bin/oclcc", "lib/oclkit/libc/stdio.h"):
        with open(prefix / part, "ab") as file:
            file.write(b"\n")
        assert made(env=env) == {"k.c.ocl.o"}
