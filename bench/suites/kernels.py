"""The time of plain C, beside OpenCL C and either OpenMP or CUDA."""

import platform
import shutil
from collections.abc import Callable
from pathlib import Path

from harness.results import Row, Target, geometric_mean, ratio
from harness.session import Contender, Session, Suite
from harness.worker import Missing, Worker

WORKLOADS = "triad stencil nbody black_scholes mandelbrot spmv monte_carlo histogram".split()
STRICT = ["strict-saxpy", "strict-mandelbrot", "strict-nbody"]


def build_openmp(session: Session, build: str) -> None:
    """Here and not in the build, so that -march=native means this machine."""
    gcc, library = shutil.which("gcc"), session.scratch / f"openmp-{build}.so"
    if not gcc:
        raise Missing("gcc is not installed")
    if not library.exists():
        session.machine["gcc"] = session.execute(gcc, "-dumpfullversion").strip()
        flags = "-O3 -march=native -fopenmp -fno-math-errno -fPIC -fno-semantic-interposition -shared".split()
        flags += [f"-ffp-contract={'off' if build == 'strict' else 'fast'}", f"-I{session.directory / 'include'}"]
        source = "peers/openmp.c"
        if build == "textbook":
            source = "peers/textbook/openmp.c"
            flags += ["-fno-trapping-math", *(["-mprefer-vector-width=512"] if platform.machine() == "x86_64" else [])]
        session.execute(gcc, *flags, session.directory / source, "-o", library, "-lm")


def kernel_contenders(
    session: Session, worker: Worker, case: str, build: str, names: list[str]
) -> dict[str, Contender]:
    """Those that are named, unless the user has named others. `build` is that of the OpenMP peer."""

    def prepare_openmp() -> str:
        build_openmp(session, build)
        return worker.prepare(case, "openmp")

    contenders = {}
    for name in session.contenders or names:
        contenders[name] = Contender.of(worker, case, str(Path(name).resolve()) if name.endswith(".so") else name)
    if "openmp" in contenders:
        contenders["openmp"].prepare = prepare_openmp
    return contenders


def kernels_worker(session: Session) -> Worker:
    return session.worker([session.directory / "kernels-worker", session.scratch])


def measure(session: Session, cases: list[str]) -> list[Row]:
    worker = kernels_worker(session)
    names = ["oclkit", "portable", "opencl", "openmp" if session.on_cpu else "cuda"]

    def compare(case: str) -> Row:
        contenders = kernel_contenders(session, worker, case, "strict" if case in STRICT else "fused", names)
        return session.compare(case, "s", contenders, rounds=15 if session.on_cpu else 9)

    return [compare(case) for case in cases]


def time_against(contender: str, *peers: str) -> Callable[[Row], float | None]:
    return lambda row: ratio(row.median(contender), row.least(*peers))


def worst(name: str, rows: list[Row], relative: Callable[[Row], float | None], bound: float) -> Target:
    values = {row.case: value for row in rows if (value := relative(row)) is not None}
    if len(values) < len(rows):
        return Target(f"{name}, worst", None, "<=", bound)
    case = max(values, key=values.__getitem__)
    return Target(f"{name}, {'worst: ' if len(rows) > 1 else ''}{case}", values[case], "<=", bound)


def portable_target(rows: list[Row]) -> Target:
    return worst("Portable image's time against OpenCL C", rows, time_against("portable", "opencl"), 1.05)


def run_workloads(session: Session, cases: list[str]) -> None:
    rows = measure(session, cases)

    def mean(relative: Callable[[Row], float | None]) -> float | None:
        return geometric_mean([relative(row) for row in rows]) if cases == WORKLOADS else None

    if session.on_cpu:
        session.targets += [
            Target("Speed against OpenMP, mean of eight", mean(time_against("openmp", "oclkit")), ">=", 2),
            worst("Time against OpenMP", rows, time_against("oclkit", "openmp"), 1.15),
        ]
        if session.on_pocl:
            speed = mean(time_against("opencl", "oclkit"))
            session.targets.append(Target("Speed against OpenCL C, mean of eight", speed, ">=", 2))
    else:
        name, relative = "Time against the better of OpenCL C and CUDA", time_against("oclkit", "opencl", "cuda")
        session.targets += [
            Target(f"{name}, mean of eight", mean(relative), "<=", 1),
            worst(name, rows, relative, 1.15),
        ]
    if cases[0] == "triad":
        share = ratio(rows[0].least(*rows[0].results), rows[0].median("oclkit"))
        session.targets.append(Target("Triad's bandwidth against the best", share, ">=", 0.95))
    session.targets.append(portable_target(rows))


def run_beside_one_peer(session: Session, cases: list[str]) -> None:
    rows = measure(session, cases)
    peer, title = ("openmp", "OpenMP") if session.on_cpu else ("opencl", "OpenCL C")
    session.targets += [worst(f"Time against {title}", [row], time_against("oclkit", peer), 1.1) for row in rows]
    if cases[0] in STRICT:
        session.targets.append(portable_target(rows))


SUITES = [
    Suite("kernels", WORKLOADS, run_workloads),
    Suite("strict", STRICT, run_beside_one_peer),
    Suite("reduction", ["dot"], run_beside_one_peer),
]
