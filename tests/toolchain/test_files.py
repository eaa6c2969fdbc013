"""Files as people save them, in directories as people name them."""

import codecs
from pathlib import Path

import pytest
from support import write
from toolchain.kit import MARKS, assert_mentions, oclcc, refused

HEADER = "/* température */\n#define GAIN \\\n\t3\n// the end\n"
SOURCES = {
    "k.c": '#include "gain.h"\n// été\nOCL_KERNEL void k(ocl_index i, int *x) {\n\tx[i] *= GAIN + __LINE__;\n} /* end */\n',
    "k.cl": '#include "gain.h"\n// été\n__kernel void k(__global int *x) {\n\t*x *= GAIN + __LINE__;\n} /* end */\n',
}
WAYS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "no final newline": lambda text: text.rstrip().encode(),
    "all at once": lambda text: codecs.BOM_UTF8 + text.rstrip().replace("\n", "\r\n").encode("latin-1"),
}
AWKWARD = ["a b", "it's", 'say "x"', "$HOME`id`", "a,b -g", "été", "back\\slash", "a*", "x: y"]


def emit(source, *options):
    result = oclcc("--emit=opencl-c", *(MARKS if source.endswith(".c") else []), *options, source)
    assert not result.stderr
    return [line for line in result.stdout.splitlines() if line.strip() and not line.startswith("#line")]


@pytest.mark.parametrize("source", SOURCES)
def test_saved_another_way(source):
    write({source: SOURCES[source].encode(), "gain.h": HEADER.encode()})
    clean = emit(source)
    assert any("3 + 4" in line or "* 7" in line for line in clean), clean
    for way, save in WAYS.items():
        write({source: save(SOURCES[source]), "gain.h": save(HEADER)})
        assert emit(source) == clean, way


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("source", "wide"), [("k.c", "k.c"), ("k.cl", "k.cl"), ("k.c", "gain.h")])
def test_utf16_is_named(source, wide, encoding):
    files = {source: SOURCES[source], "gain.h": HEADER}
    write({name: f"\ufeff{text}".encode(encoding if name == wide else "utf-8") for name, text in files.items()})
    message = refused("-c", *(MARKS if source.endswith(".c") else []), source)
    assert_mentions(message, "UTF-16", wide)
    assert len(message.splitlines()) < 10


@pytest.mark.parametrize("source", SOURCES)
def test_awkward_paths(source):
    directory = Path(*AWKWARD)
    path, header, module = (
        str(directory / name) for name in (" ".join(AWKWARD) + source, "inc/gain.h", "my-module.v2")
    )
    write({path: SOURCES[source].encode(), header: HEADER.encode()})
    options = [*(MARKS if source.endswith(".c") else []), "-I", directory / "inc", path]
    oclcc(*options, "-shared", "-o", f"{module}.so", f"--header={module}.hpp")
    assert_mentions(oclcc("--inspect", f"{module}.so").stdout, "module my_module", f"{path}:3")
    assert "namespace my_module {" in Path(f"{module}.hpp").read_text()

    write({"emitted.cl": oclcc("--emit=opencl-c", *options).stdout.encode()})
    assert not oclcc("-c", "emitted.cl").stderr

    write({header: b"\nint broken = ;\n"})
    assert f"{header}:2:" in refused("-c", *options)


def test_a_macro_value_stays_text(image):
    text = "it's $(HOME) `id` \\\\ \\\" -g, été */"
    write({"a b.c": "#include <stdio.h>\nint main(void) { puts(TEXT); puts(__FILE__); }"})
    printed = oclcc("--run", f'-DTEXT="{text}"', "a b.c", env={"OCLKIT_IMAGE": image}).stdout
    assert printed == "it's $(HOME) `id` \\ \" -g, été */\na b.c\n"


def test_response_file():
    write({"a b.c": "void k(int *x) { *x = N; }", "options": '"a b.c" -DN=1\n--entry=k --images=native -o m.o'})
    oclcc("@options")
    assert "kernel k(int *x)" in oclcc("--inspect", "m.o").stdout
