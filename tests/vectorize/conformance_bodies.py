"""Turns a conformance program into a kernel: each index runs main, and keeps a hash of what it would print."""

import re
import subprocess

from .comparison import HERE, ROOT

MOST_ARGUMENTS = 16
PRELUDE = f"""#include "kernel.h"
#include <stdio.h>
#define NUMBER(v) _Generic((v) + 0, float: bits_of(REAL(v)), double: bits_of(REAL(v)), default: (uint64_t)REAL(v))
#define REAL(v) __builtin_choose_expr(__builtin_classify_type(v) == 5, 0, v)
#define HASH(v) *hash_ = *hash_ * 31 + NUMBER(v)
#define HASH_ALL({", ".join(f"v{n}" for n in range(MOST_ARGUMENTS))}, ...) \\
  ({", ".join(f"HASH(v{n})" for n in range(MOST_ARGUMENTS))}, 0)
#define printf(...) HASH_ALL(__VA_ARGS__{", 0" * MOST_ARGUMENTS})
#define main(...) body_(uint64_t *hash_)
"""
KERNEL = "\nOCL_KERNEL void program(PARAMETERS) { if (ints[y * n + x - x0] < 9) body_(&longs[y * n + x - x0]); }\n"


def kernels(directory):
    """Yields (name, source) for each program that prints only from main and changes no global variable."""
    for path in sorted((ROOT / "tests/conformance").glob("*/*.c")):
        # The programs' inputs are volatile, which makes them differ by lane for all the vectoriser knows.
        text = re.sub(r"^(static )?volatile ", "static const volatile ", path.read_text(errors="replace"), flags=re.M)
        source = PRELUDE + text + KERNEL
        command = ["gcc", "-w", "-c", "-Dvolatile=", "-fno-pic", f"-I{HERE}", f"-I{ROOT}/runtime/include"]
        command += ["-xc", "-", "-o", directory / "body.o"]
        if subprocess.run(command, input=source, text=True, capture_output=True, check=False).returncode != 0:
            continue
        symbols = subprocess.check_output(["nm", directory / "body.o"], text=True)
        if not re.search(r" [bBdD] | U (?!mem|str|__(u?(div|mod)|mul|pop|fix|float))", symbols):
            yield f"{path.parent.name}/{path.name}", source
