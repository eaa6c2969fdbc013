"""A type is described once, however often it occurs, and whatever builds also loads."""

import shutil
from pathlib import Path

import pytest
from support import run, write
from toolchain.kit import MARKS, assert_mentions, host_flags, link_sources, oclcc, refused

LIMIT = 512


def structs(prefix, depth, members="a", leaf="int"):
    levels = [f"struct {prefix}{k} {{ struct {prefix}{k - 1} {members}; }};\n" for k in range(1, depth)]
    return f"struct {prefix}0 {{ {leaf} v; }};\n" + "".join(levels)


def types(leaf="int"):
    return structs("deep", LIMIT, leaf=leaf) + structs("wide", 28, "a, b", leaf)


KERNELS = f"""
    #include "types.h"
    OCL_KERNEL void clear(struct deep{LIMIT - 1} *deepest) {{ *deepest = (struct deep{LIMIT - 1}){{}}; }}
    OCL_KERNEL void get(struct deep100 value, struct wide27 *unused, int *out) {{
      *out = value{".a" * 100}.v + 1;
    }}
    """
HOSTS = {
    "main.c": f"""
        #include "m.h"
        #include "types.h"
        typedef OCLKIT_BUFFER(struct wide27) wide_buffer;
        int main(void) {{
          int result;
          struct deep100 value;
          oclkit_device *device;
          oclkit_int_buffer out;
          value{".a" * 100}.v = 41;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_create(&out, device, 1, NULL));
          oclkit_check(m_get(device, value, oclkit_null(wide_buffer), out));
          oclkit_check(oclkit_read(out, &result, 1));
          return result;
        }}
        """,
    "main.cc": f"""
        #include "m.hpp"
        #include "types.h"
        int main() {{
          deep100 value;
          value{".a" * 100}.v = 41;
          oclkit::Device device;
          oclkit::Buffer<int> out(device, 1);
          m::get(device, value, nullptr, out);
          return out.read()[0];
        }}
        """,
}


def test_the_deepest_and_widest_structs_run():
    write({"types.h": types(), "k.c": KERNELS, **HOSTS})
    oclcc(*MARKS, "k.c", "-o", "m.o", "--header=m.hpp", "--c-header=m.h", "--fortran-module=m.f90")
    assert all(Path(name).stat().st_size < 1 << 20 for name in ["m.o", "m.hpp", "m.h", "m.f90"])
    assert oclcc("--inspect", "m.o").stdout.count("  type struct wide0:") == 2
    for compiler, source in [("gcc", "main.c"), ("g++", "main.cc")]:
        run(compiler, source, "m.o", *host_flags("--cflags", "--libs"))
        run("./a.out", status=42)
    write({"types.h": types("float")})
    message = run("gcc", "-fsyntax-only", "main.c", *host_flags("--cflags"), status=1).stderr
    assert message.count("error: static assertion failed") >= 2


@pytest.mark.parametrize(
    "source",
    [
        structs("s", LIMIT + 1) + f"OCL_KERNEL void k(struct s{LIMIT} *p) {{}}",
        structs("s", LIMIT + 1) + f"struct s{LIMIT} k;",
        f"struct s {{ int v{'[1]' * LIMIT}; }} k(void) {{ return (struct s){{}}; }}",
    ],
    ids=["parameter", "variable", "arrays"],
)
def test_deeper_types_are_refused(source):
    assert_mentions(refused(*link_sources({"k.c": source})), "k.c:", "'k'", f"{LIMIT + 1} deep", f"limit is {LIMIT}")


def test_wide_structs_are_compared_across_files():
    def files(last, leaf):
        top = f"struct top {{ struct {leaf}39 a; {last} z; }};\n"
        return structs(leaf, 40, "a, b") + top

    caller = files("int", "s") + "int f(struct top *);\nOCL_KERNEL void k(struct top *p, int *out) { *out = f(p); }"
    callee = "int f(struct top *p) { return p->z; }"
    oclcc(*link_sources({"a.c": caller, "b.c": files("int", "t") + callee}))
    assert "in its layout" in refused(*link_sources({"a.c": caller, "b.c": files("float", "t") + callee}))


@pytest.mark.skipif(not shutil.which("perl"), reason="Perl is not installed")
def test_perl_loads_them():
    write({"types.h": types(), "k.c": KERNELS})
    oclcc(*MARKS, "-shared", "k.c", "-o", "m.so")
    result = run("perl", "-MOclKit", "-e", "print OclKit::Module->new('./m.so')->type('wide20')->size")
    assert (result.stdout, result.stderr) == (str(4 << 20), "")
