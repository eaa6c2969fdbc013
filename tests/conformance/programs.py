"""The conformance programs by name: `heap/churn` is in C, and `cxx/classes/copies` in C++."""

import os

from support import ROOT

HERE = ROOT / "tests/conformance"
EVERYTHING = os.environ.get("OCLKIT_TEST_ALL") == "1"
# bin/check-arm sets this to the command that runs a program for Arm.
ARM = os.environ.get("OCLKIT_TEST_ARM")
IN_C = sorted(f"{path.parent.name}/{path.stem}" for path in HERE.glob("*/*.c") if path.parent.name != "driver-bugs")
IN_CXX = sorted(f"cxx/{path.parent.name}/{path.stem}" for path in HERE.glob("cxx/*/*.cc"))


def is_cxx(name):
    return name.startswith("cxx/")


def source_of(name):
    return HERE / f"{name}.{'cc' if is_cxx(name) else 'c'}"


def options_of(name):
    return ["-isystem", "/usr/include/eigen3"] if name.startswith("cxx/eigen/") else []


def gcc_for(name):
    return ["aarch64-linux-gnu-" * bool(ARM) + ("g++" if is_cxx(name) else "gcc"), "-w", "-ffp-contract=off"]


def cxx_programs(sample):
    """C++ is slow to compile, so a test takes only its sample unless all are asked for."""
    return IN_CXX if EVERYTHING else [f"cxx/{name}" for name in sample.split()]
