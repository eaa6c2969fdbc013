"""Builds many small kernels in one link, and tells what it said of each."""

import re
import shutil

import pytest
from support import write
from toolchain.kit import oclcc

needs_flang = pytest.mark.skipif(not shutil.which("flang-new-19"), reason="flang-19 is not installed")


def c_kernels(prelude, parameters, bodies):
    """The kernels are k0, k1 and so on. A body may start with parameters of its own, which end at a `|`."""
    text = f"#include <oclkit/kernel.h>\n{prelude}\n"
    for number, body in enumerate(bodies):
        own, bar, rest = body.partition(" |\n")
        text += f"OCL_KERNEL void k{number}({own if bar else parameters}) {{ {rest if bar else body} }}\n"
    return text


def complaints(name, text, bodies, *options):
    """Links a source whose kernels are `bodies`. Returns the error for each body that has one."""
    write({name: text.encode()})
    result = oclcc(name, "-o", "m.o", "--images=native", "-fno-vectorize", *options, status=None)
    found = re.findall(r"error: (.*)\n  reached from kernel 'k(\d+)'", result.stderr)
    assert result.stderr.count("error:") == len(found), result.stderr
    assert result.returncode == bool(found), result.stderr
    return {list(bodies)[int(number)]: message for message, number in found}


def assert_refused(found, expected):
    """`expected` has, for each body, words that its error must have."""
    wrong = [f"{body}: {found.get(body)}" for body, words in expected.items() if words not in found.get(body, "")]
    assert not wrong, "\n".join(wrong)
