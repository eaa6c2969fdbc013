"""Transfers, launches and start-up, beside the raw API and other libraries."""

import sys
import tempfile
import time

from harness.results import Target, ratio
from harness.session import Contender, Session, Suite
from harness.worker import Command

CACHE_VARIABLES = ["OCLKIT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH", "XDG_CACHE_HOME"]


def run_libraries(session: Session, cases: list[str]) -> None:
    commands: dict[str, Command] = {
        "oclkit": [session.directory / "overheads-worker"],
        "raw": [session.directory / "overheads-worker"],
        "boost": [session.directory / "boost-worker"],
        "pyopencl": [sys.executable, session.directory / "python/pyopencl_worker.py"],
    }
    workers = {name: session.worker(command) for name, command in commands.items()}
    for case in cases:
        contenders = {name: Contender.of(worker, case, name) for name, worker in workers.items()}
        row = session.compare(
            case, "s" if case == "launch" else "B/s", contenders, rounds=25 if case == "launch" else 7
        )
        if case == "launch" and (session.on_pocl or not session.on_cpu):
            cost = ratio(row.median("oclkit"), row.median("raw"))
            bound = 1.15 if session.on_pocl else 1.10
            session.targets.append(Target("A launch whose buffers swap, against the raw API", cost, "<=", bound))
        elif not session.on_cpu:
            rate = ratio(row.median("oclkit"), row.median("boost"))
            bound = 4 if case == "write" else 2
            session.targets.append(Target(f"Rate of a {case} against Boost.Compute", rate, ">=", bound))


def run_startup(session: Session, _: list[str]) -> None:
    def from_cold(name: str) -> Contender:
        def measure() -> float:
            caches = {variable: tempfile.mkdtemp(dir=session.scratch) for variable in CACHE_VARIABLES}
            worker = session.worker([session.directory / "overheads-worker"], **caches)
            start = time.perf_counter()
            worker.prepare("startup", name)
            elapsed = time.perf_counter() - start
            worker.close()
            return elapsed

        return Contender(measure)

    rounds = 1 if session.quick else 5 if session.on_cpu else 3
    row = session.compare("startup", "s", {name: from_cold(name) for name in ["oclkit", "raw"]}, rounds)
    if session.on_pocl:
        sooner = ratio(row.median("raw"), row.median("oclkit"))
        session.targets.append(Target("First result, sooner than the raw API", sooner, ">=", 15))


SUITES = [
    Suite("overheads", ["write", "read", "launch"], run_libraries),
    Suite("startup", ["startup"], run_startup),
]
