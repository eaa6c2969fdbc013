"""Objects, archives, shared modules, dependency files and --inspect."""

import ctypes
import re
import shutil
import struct
from pathlib import Path

import pytest
from support import ROOT, run, write
from toolchain.kit import assert_mentions, host_flags, host_object, host_program, oclcc, refused

FILES = {
    "scale.h": "typedef struct { char tag; float gain; } knob;\nfloat scale(knob k, float x);\n",
    "scale.c": '#include "scale.h"\nfloat bias(void);\nfloat scale(knob k, float x) { return k.gain * x + bias(); }\n',
    "bias.c": "float bias(void) { return BIAS; }\n",
    "unused.c": "void absent(void);\nvoid unused(void) { absent(); }\n",
    "apply.c": """
        #include "scale.h"
        #include <oclkit/kernel.h>
        inline float half_of(float x) { return x / 2; }
        OCL_KERNEL void apply(ocl_index i, knob k, float *x) { x[i] = half_of(scale(k, x[i])); }
    """,
    "negate.cl": """
        inline float minus(float x) { return -x; }
        __kernel void negate(__global float *x) { x[get_global_id(0)] = minus(x[get_global_id(0)]); }
    """,
    "main.cc": """
        #include "first.hpp"
        #include "second.hpp"
        #include <iostream>
        extern "C" {
        #include "scale.h"
        }
        int main(int, char **arguments) {
          oclkit::Device device;
          oclkit::Buffer<float> x(device, {3});
          const knob k{'k', 10};
          first::apply(device, 1, k, x);
          std::cout << x.read()[0] << ' ';
          second::apply(device, 1, k, x);
          second::negate(device, 1, x);
          std::cout << x.read()[0] << ' ';
          oclkit::Module(arguments[1]).launch(device, "apply", 1, k, x);
          std::cout << x.read()[0] << ' ' << scale(k, 1);
        }
        extern "C" float bias() { return 0.5; }
    """,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Three modules of the same sources, and a program that has two of them in a static library."""
    directory = tmp_path_factory.mktemp("project")
    write({directory / name: text for name, text in FILES.items()})
    oclcc("-c", "-DBIAS=2", "scale.c", "bias.c", "unused.c", "apply.c", "negate.cl", cwd=directory)
    run("ar", "rcs", "libdev.a", "bias.o", "unused.o", "scale.o", cwd=directory)
    oclcc("libdev.a", "apply.o", "-o", "first.o", "--header=first.hpp", cwd=directory)
    second = ["-O0", "-DBIAS=4", "apply.c", "bias.c", "negate.cl", "-L.", "-ldev"]
    oclcc(*second, "-o", "second.o", "--header=second.hpp", cwd=directory)
    oclcc("-shared", "first.o", "-o", "third.so", cwd=directory)
    run("ar", "rcs", "libhost.a", "first.o", "second.o", cwd=directory)
    host_program(directory, "main.cc", host_object(directory, directory / "scale.c"), "libhost.a", "-Wl,--gc-sections")
    return directory


def test_a_stripped_program_runs_without_its_project(project, image):
    run("strip", project / "program", "-o", "program")
    shutil.copy(project / "third.so", ".")
    forced = "portable" if image == "portable" else None
    assert run("./program", "third.so", env={"OCLKIT_IMAGE": forced}).stdout == "16 -82 -409 10.5"
    assert_mentions(oclcc("--inspect", "program").stdout, "module first", "module second")


@pytest.mark.parametrize("name", ["apply.o", "negate.o", "first.o", "second.o"])
def test_objects_are_ordinary_elf(project, name):
    result = run("readelf", "--all", "--wide", project / name)
    assert_mentions(result.stdout, "REL (Relocatable file)", ".note.GNU-stack")
    assert not result.stderr
    sections = [line for line in result.stdout.splitlines() if "] .oclkit." in line]
    assert sections
    assert not any("W" in line.split("PROGBITS")[1] for line in sections)


def test_a_module_has_two_global_symbols(project):
    plain, unique = run("nm", "--defined-only", "-gj", project / "first.o").stdout.split()
    assert plain == "oclkit_module_first" == unique.rpartition("_")[0]


def test_the_stack_is_not_executable(project):
    for name in ("program", "third.so"):
        (stack,) = [line for line in run("readelf", "-lW", project / name).stdout.splitlines() if "GNU_STACK" in line]
        assert " RW " in stack


def test_inspect(project):
    def inspect(name):
        return oclcc("--inspect", name, cwd=project).stdout

    signature = "kernel apply(ocl_index i, knob k, float *x)  apply.c:4"
    layout = "type knob: 8 bytes, aligned to 4\n    at 0: char tag\n    at 4: float gain"
    assert_mentions(inspect("apply.o"), "format version 2", signature, layout, "needs function scale")
    assert_mentions(inspect("libdev.a"), "object bias.c", "object unused.c", "defines function scale")
    for name in ("first.o", "third.so", "libhost.a", "program"):
        assert_mentions(inspect(name), signature, layout, "native: x86_64", "bytes of OpenCL C", "point: strict")
    assert "unused.c" not in inspect("first.o")


def test_inspect_shows_an_image_that_it_does_not_know(project):
    checksum = ctypes.CDLL("libxxhash.so.0").XXH3_64bits_withSeed
    checksum.argtypes, checksum.restype = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64], ctypes.c_uint64
    file = bytearray((project / "first.o").read_bytes().replace(b'"portable"', b'"tomorrow"'))
    for record in re.finditer(b"\x89OCLKIT\n", bytes(file)):
        kind, length = struct.unpack_from("<IQ", file, record.start() + 12)
        payload = bytes(file[record.start() + 32 :][:length])
        struct.pack_into("<Q", file, record.start() + 24, checksum(payload, length, kind))
    Path("later.o").write_bytes(file)
    assert_mentions(
        oclcc("--inspect", "later.o").stdout, "native: x86_64", "tomorrow: an image that this oclcc does not"
    )


@pytest.mark.parametrize("archiver", [["ar", "rcsT", "all.a"], ["ld", "-r", "-o", "all.a"]])
def test_objects_joined_by_other_tools(project, archiver):
    run(*archiver, *(project / name for name in ("apply.o", "scale.o", "bias.o")))
    oclcc("all.a", "--images=native", "-o", "m.o")
    assert "kernel apply" in oclcc("--inspect", "m.o").stdout


def test_an_empty_archive_adds_nothing(project):
    run("ar", "rcs", "empty.a")
    oclcc(project / "negate.o", "empty.a", "-o", "m.o")
    assert "kernel negate" in oclcc("--inspect", "m.o").stdout


def test_entries_and_exports_stay_with_the_object():
    write({"a.c": "int n;\nvoid fill(int i, int *x) { x[i] = n; }", "b.c": "int other;"})
    oclcc("-c", "a.c", "b.c", "--entry=fill:1", "--export=n")
    oclcc("a.o", "b.o", "--images=native", "-o", "m.o")
    assert_mentions(oclcc("--inspect", "m.o").stdout, "kernel fill(int i, int *x)", "export n: int")


def test_builds_repeat_exactly(project):
    shutil.copytree(project, "copy")
    oclcc("-c", "apply.c", cwd="copy")
    oclcc("libdev.a", "apply.o", "-o", "first.o", cwd="copy")
    for name in ("apply.o", "first.o"):
        assert Path("copy", name).read_bytes() == (project / name).read_bytes()


def test_the_floating_point_rules_are_recorded():
    write(FILES)
    for option, words in [("-ffp-contract=fast", "fused multiply-add"), ("-ffast-math", "-ffast-math")]:
        oclcc(option, "-DBIAS=1", "--images=native", "apply.c", "scale.c", "bias.c", "-o", "m.o")
        assert f"floating point: {words}" in oclcc("--inspect", "m.o").stdout


@pytest.mark.parametrize("source", ["k.c", "k.cl"])
def test_make_follows_the_dependency_file(source):
    inner = Path("a $b #c/inner.h")
    write({inner: "", "outer.h": f'#include "{inner}"\n', source: '#include "outer.h"\n'})
    write({"Makefile": f"k.o:\n\toclcc -c -MMD -MP {source} -o k.o\n-include k.d\n".encode()})
    run("make")
    run("make", "-q")
    assert "/usr" not in Path("k.d").read_text()
    run("touch", "-d", "next hour", inner)
    run("make", "-q", status=1)
    inner.unlink()
    write({"outer.h": ""})
    run("make")


def test_dependencies_of_a_link_and_of_both_parses(project):
    write({"host.h": "", "gpu.h": "", "k.c": '#ifdef __riscv\n#include "gpu.h"\n#else\n#include "host.h"\n#endif\n'})
    oclcc("k.c", project / "negate.o", "-o", "m.o", "-MD", "-MF", "deps", "-MT", "goal")
    words = Path("deps").read_text().split()
    assert words[0] == "goal:"
    assert {"k.c", "host.h", "gpu.h", str(project / "negate.o")} <= set(words)


def test_run(image):
    write(
        {
            "main.c": """
                #include <stdio.h>
                int answer(void);
                int main(int argc, char **argv) {
                  printf("%d %d\\n", argc, argv[0] != NULL && argv[1] == NULL);
                  fputs("to stderr\\n", stderr);
                  return answer();
                }
            """,
            "more.c": "int answer(void) { return ANSWER; }",
        }
    )
    result = oclcc("--run", "-DANSWER=42", "main.c", "more.c", status=42, env={"OCLKIT_IMAGE": image})
    assert (result.stdout, result.stderr) == ("1 1\n", "to stderr\n")
    assert "'main'" in refused("--run", "-DANSWER=42", "more.c", env={"OCLKIT_IMAGE": image})


def test_help_and_version():
    assert oclcc("--version").stdout.startswith(f"oclcc {(ROOT / 'VERSION').read_text().strip()} ")
    assert_mentions(oclcc("--help").stdout, "--entry", "--inspect", "-shared")
    assert "no input files" in refused()
    assert "-o" in refused("k.c")


WRONG_CALLS = {
    "first::apply(device, 1, k, doubles)": "apply: argument 2 'x' is 'float *', so pass a Buffer of float",
    "first::apply(device, 1, k, pointer)": "apply: argument 2 'x' is 'float *', so pass a Buffer of float",
    "first::apply(device, 1, k, constant)": "do not pass a constant",
    "first::apply(device, 1, 1.0, x)": "apply: argument 1 'k' is 'knob'",
    "first::apply(device, 1, swapped{}, x)": "member 'tag' of 'knob' is at byte 0",
    "first::apply(device, 1, k)": "no matching function",
    "first::apply(device, k, x)": "no matching function",
    "first::apply(device, 1.5, k, x)": "Range",
    "second::negate(device, 1, oclkit::Local<float>(1))": "negate: argument 1 'x'",
}


def test_wrong_stub_arguments_do_not_compile(project):
    head = """
        #include "first.hpp"
        #include "second.hpp"
        #include "scale.h"
        struct swapped { float gain; char tag; };
        void call(oclkit::Device device, knob k, float *pointer, oclkit::Buffer<float> x,
                  const oclkit::Buffer<float> constant, oclkit::Buffer<double> doubles) {
    """
    write({"calls.cc": head + "".join(f"\n#line {100 + n}\n{call};" for n, call in enumerate(WRONG_CALLS)) + "}"})
    errors = run("g++", "-fsyntax-only", f"-I{project}", "calls.cc", *host_flags("--cflags"), status=1).stderr
    assert_mentions(errors, *WRONG_CALLS.values(), *(f"calls.cc:{100 + n}:" for n in range(len(WRONG_CALLS))))
