"""What the tests of OpenCL C files share."""

import json
from pathlib import Path

from support import run
from toolchain.kit import oclcc

PROGRAMS = Path(__file__).parent / "programs"


def module(*arguments, directory="."):
    """Links a shared module."""
    output = Path(directory).resolve() / "module.so"
    oclcc("-shared", *arguments, "-o", output)
    return output


def on_pocl():
    platforms = json.loads(run("oclinfo", "--json").stdout)["platforms"]
    return any("Portable" in one["name"] for one in platforms for device in one["devices"] if device["selected"])
