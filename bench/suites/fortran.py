"""The time of a Fortran stencil, beside the same loop in C and the same loops under gfortran's OpenMP."""

import shutil

from harness.session import Contender, Session, Suite
from harness.worker import Missing

from suites.kernels import kernels_worker, time_against, worst


def run(session: Session, cases: list[str]) -> None:
    worker = kernels_worker(session)

    def prepare_gfortran() -> str:
        gfortran = shutil.which("gfortran")
        if not gfortran:
            raise Missing("gfortran is not installed")
        session.machine["gfortran"] = session.execute(gfortran, "-dumpfullversion").strip()
        # reference.so has the functions that bind the threads.
        inputs = [session.directory / "peers/openmp.f90", session.directory / "reference.so"]
        flags = "-O3 -march=native -fopenmp -fPIC -shared -Wl,--no-as-needed".split()
        session.execute(gfortran, *flags, *inputs, "-o", "gfortran.so")
        return worker.prepare("stencil", "gfortran")

    contenders = {"fortran": Contender.of(worker, "stencil", "fortran"), "c": Contender.of(worker, "stencil", "oclkit")}
    peers = {"c": "the same loop in C"}
    if session.on_cpu:
        contenders["gfortran"] = Contender(lambda: worker.measure("stencil", "gfortran"), prepare_gfortran)
        peers["gfortran"] = "gfortran with OpenMP"
    row = session.compare(cases[0], "s", contenders)
    for peer, title in peers.items():
        session.targets.append(worst(f"Time against {title}", [row], time_against("fortran", peer), 1.1))


SUITES = [Suite("fortran", ["fortran-stencil"], run)]
