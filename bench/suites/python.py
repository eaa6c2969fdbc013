"""The package `oclkit`: its launches beside PyOpenCL's, and on a CPU its loops beside Numba's."""

import sys

from harness.results import Target, geometric_mean, ratio
from harness.session import Contender, Session, Suite

LOOPS = [f"python-{name}" for name in "triad stencil nbody black_scholes mandelbrot spmv monte_carlo histogram".split()]


def run_launches(session: Session, cases: list[str]) -> None:
    scripts = {"oclkit": "python/python_worker.py", "pyopencl": "python/pyopencl_worker.py"}
    workers = {name: session.worker([sys.executable, session.directory / path]) for name, path in scripts.items()}
    row = session.compare(
        cases[0], "s", {name: Contender.of(worker, "launch", name) for name, worker in workers.items()}
    )
    cost = ratio(row.median("oclkit"), row.median("pyopencl"))
    session.targets.append(Target("A launch from Python against PyOpenCL's", cost, "<=", 0.5))


def run_loops(session: Session, cases: list[str]) -> None:
    gains = []
    for case in cases if session.on_cpu else []:
        command = [sys.executable, str(session.directory / "python/python_worker.py")]
        name = case.removeprefix("python-")
        row = session.compare(
            case, "s", {one: Contender.of(session.worker(command), name, one) for one in ("oclkit", "numba")}, 9
        )
        session.close_workers()
        gains.append(ratio(row.median("numba"), row.median("oclkit")))
    if len(gains) == len(LOOPS):
        session.targets.append(Target("Speed from Python against Numba, mean", geometric_mean(gains), ">=", 1.5))


SUITES = [Suite("python-launch", ["python-launch"], run_launches), Suite("python", LOOPS, run_loops)]
