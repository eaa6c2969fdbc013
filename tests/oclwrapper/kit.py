"""What the tests of the OclWrapper layer share."""

import re
import shutil
from pathlib import Path

from support import BUILD, run

KIT = BUILD / "OpenCLIntegration"
PROGRAMS = Path(__file__).parent / "programs"
LIBRARIES = ["-lOclWrapper", "-lOpenCL"]
# A machine with nothing but two CPU devices, whatever this one has.
TWO_CPUS = {
    "OCLKIT_DEVICE": None,
    "OCL_ICD_VENDORS": f"{Path(__file__).parent}/pocl-only/",
    "OCL_ICD_FILENAMES": None,
    "POCL_DEVICES": "basic pthread",
}


def copy_programs(*patterns, to="."):
    for pattern in patterns:
        for path in PROGRAMS.glob(pattern):
            shutil.copy(path, to)


def scons(*arguments, **keywords):
    return run("scons", "-Q", *arguments, **keywords)


def cxx(output, *arguments):
    """Builds with the toolkit's own library, and allows no message at all."""
    flags = ["-std=c++11", "-O0", "-Wall", "-Wextra", f"-I{KIT}", f"-L{KIT}"]
    messages = run("g++", *flags, "-o", output, *arguments).stderr
    assert not messages, messages
    return Path(output).resolve()


def failure(*command, **keywords):
    """Runs a program that prints "before" and must then fail in the original's way. Returns the message."""
    result = run(*command, status=1, **keywords)
    assert result.stdout == "before\n"
    found = re.search(r"^ERROR: .* \(-\d+\)$", result.stderr, re.MULTILINE)
    assert found, result.stderr
    return result.stderr[found.start() :]
