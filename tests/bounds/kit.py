"""What the tests of bounds, extreme ranges and alignment share."""

import shutil
from pathlib import Path

import pytest
from toolchain.kit import oclcc

PROGRAMS = Path(__file__).parent / "programs"


def need_flang():
    if not shutil.which("flang-new-19"):
        pytest.skip("flang-19 is not installed")


def shared_module(*arguments):
    oclcc("-shared", *arguments, "-o", "module.so")
    return Path("module.so").resolve()


def line_of(source, text):
    """ "file:line" of the first line that ends with the text."""
    lines = (PROGRAMS / source).read_text().splitlines()
    return f"{source}:{next(n for n, line in enumerate(lines, 1) if line.endswith(text))}"
