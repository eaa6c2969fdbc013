"""Kernels in C++ beside their twins in C, in the image that OCLKIT_IMAGE names; and the time to compile Eigen."""

from pathlib import Path

from harness.session import Contender, Session, Suite
from harness.worker import Missing

from suites.kernels import time_against, worst
from suites.toolchain import images_in, timed

EIGEN = Path("/usr/include/eigen3")


def compare_compile_times(session: Session) -> None:
    source = session.directory / "cxx/eigen_kernels.cc"

    def compile_with(*command: str) -> float:
        if not EIGEN.exists():
            raise Missing("Eigen is not installed")
        return timed(session, *command, "-isystem", EIGEN, f"-I{session.directory / 'include'}", source, "-o", "k.o")

    def check() -> str:
        compile_with("oclcc")
        return images_in(session, "k.o")

    contenders = {
        "oclkit": Contender(lambda: compile_with("oclcc"), check),
        "clang": Contender(lambda: compile_with("clang++-19", "-O2", "-c")),
    }
    row = session.compare("compile-eigen", "s", contenders, rounds=1 if session.quick else 3)
    session.targets.append(worst("Time against clang++ -O2 -c", [row], time_against("oclkit", "clang"), 3))


def run(session: Session, cases: list[str]) -> None:
    for case in cases:
        if case == "compile-eigen":
            compare_compile_times(session)
            continue
        worker = session.worker([session.directory / "cxx-worker"])
        row = session.compare(case, "s", {name: Contender.of(worker, case, name) for name in ("oclkit", "c")})
        session.targets.append(worst(f"Time against plain C: {case}", [row], time_against("oclkit", "c"), 1.05))


SUITES = [Suite("cxx", ["classes-forces", "classes-push", "compile-eigen"], run)]
