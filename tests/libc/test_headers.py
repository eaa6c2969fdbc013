"""The device's headers must mean what glibc's do, since structs and constants cross between host and device."""

import re
from pathlib import Path

import pytest
from support import BUILD, run

INCLUDE = BUILD / "lib/oclkit/libc"
HEADERS = sorted(str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.h") if path.parent.name != "oclkit")
CLANG = ["clang-19", "--target=riscv64-linux-gnu", "-fsigned-char", "-nostdlibinc", "-isystem", INCLUDE]
EVERYTHING = "#define _GNU_SOURCE\n" + "".join(f"#include <{header}>\n" for header in HEADERS)

# Not numbers, or different on purpose.
OTHER_MACROS = re.compile(
    r"(PRI|SCN)[diouxX].*|.*_(INITIALIZER|FLAG_INIT)|I|NAN|NULL|SIG_(ERR|DFL|IGN)|MAP_FAILED|FE_DFL_ENV|RTLD_DEFAULT|MB_CUR_MAX|M_PIl|HUGE_VALL"
)


def device(text, *flags):
    Path("device.c").write_text(text)
    return run(*CLANG, *flags, "device.c").stdout


def assert_same_values(expressions):
    """Has gcc print each expression's value, and the device's compiler assert it."""
    prints = "".join(f'printf("%La\\n", (long double)({expression}));\n' for expression in expressions)
    Path("host.c").write_text(f"{EVERYTHING}int main(void) {{\n{prints}}}\n")
    run("gcc", "-w", "host.c", "-o", "host")
    values = [
        value.replace("inf", "INFINITY") if "inf" in value else f"{value}L" for value in run("./host").stdout.split()
    ]
    checks = "".join(f'_Static_assert(({e}) == {value}, "");\n' for e, value in zip(expressions, values, strict=True))
    device(EVERYTHING + checks, "-fsyntax-only", "-w")


def test_macros_have_the_values_and_types_of_glibc():
    macros = re.findall(r"^#define ([A-Z]\w*) (.*)", device(EVERYTHING, "-dM", "-E"), re.MULTILINE)
    numbers = [name for name, _ in macros if not OTHER_MACROS.fullmatch(name)]
    formats = [(name, text) for name, text in macros if text.startswith('"')]
    assert len(numbers) > 400 and len(formats) > 100
    assert_same_values(
        numbers
        + [f"sizeof({name})" for name in numbers]
        + [f"(__typeof__({name}))-1 < 0" for name in numbers if re.search("_M(IN|AX)$", name)]
        + [f"__builtin_strcmp({name}, {text})" for name, text in formats]
    )


def test_types_have_the_layouts_of_glibc():
    tree = device(EVERYTHING, "-fsyntax-only", "-Xclang", "-ast-dump")
    types = set(re.findall(r"TypedefDecl .* ([a-zA-Z]\w*) '", tree)) - {"FILE", "DIR", "va_list"}
    integers = set(re.findall(r"TypedefDecl .* ([a-z]\w*) '[a-z ]*(?:char|short|int|long)'$", tree, re.MULTILINE))
    members = []
    for name, body in re.findall(r"^.-RecordDecl .* (struct [a-z]\w*) definition\n((?:. .*\n)*)", tree, re.MULTILINE):
        types.add(name)
        members += [(name, member) for member in re.findall(r"FieldDecl .* (?!implicit)([a-z]\w*) '", body)]
    assert len(types) > 100 and len(integers) > 50 and len(members) > 100
    assert_same_values(
        [f"{measure}({name})" for name in sorted(types) for measure in ("sizeof", "_Alignof")]
        + [f"({name})-1 < 0" for name in sorted(integers)]
        + [f"__builtin_offsetof({name}, {member})" for name, member in members]
        + [f"sizeof((({name} *)0)->{member})" for name, member in members]
    )


@pytest.mark.parametrize("dialect", ["-std=c89", "-std=gnu23"])
def test_each_header_stands_alone(dialect):
    sources = [Path(f"{number}.c") for number in range(len(HEADERS))]
    for source, header in zip(sources, HEADERS, strict=True):
        source.write_text(f"#include <{header}>\n#include <{header}>\nint declared;\n")
    run(*CLANG, dialect, "-Wall", "-Werror", "-fsyntax-only", *sources)


def test_strict_c_leaves_other_names_to_the_program():
    headers = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "math", "ctype", "time"))
    device(
        headers + "char y1, index, getline, strdup, random, uint, M_PI, int32_t, select;\n", "-std=c99", "-fsyntax-only"
    )
