"""Fortran's loops under OpenACC, OpenMP and `do concurrent`, beside C entries and gfortran; and their time to compile."""

import shutil
import time

from harness.results import Row, Target, geometric_mean
from harness.session import Contender, Session, Suite
from harness.worker import Missing

from suites.kernels import time_against, worst

LOOPS = [f"model-{name}" for name in ["stencil", "reduction", "row_sum", "column_solve"]]
SPELLINGS = ["openacc", "openmp", "concurrent"]
REGION = """subroutine step{0}(n, a, b)
  real(8) :: a(n, n), b(n, n)
  !$acc parallel loop collapse(2)
  do j = 2, n - 1
    do i = 2, n - 1
      b(i, j) = {0} * (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1))
    end do
  end do
end subroutine
"""


def measure_loop(session: Session, case: str, names: list[str]) -> Row:
    command = [session.directory / "models-worker"]
    # With no device, gcc would run its regions on the host.
    workers = {
        name: session.worker(command, OMP_TARGET_OFFLOAD="MANDATORY", ACC_DEVICE_TYPE="nvidia")
        if name.startswith("gcc")
        else session.worker(command)
        for name in names
    }
    row = session.compare(case, "s", {n: Contender.of(workers[n], case.removeprefix("model-"), n) for n in names}, 9)
    session.close_workers()
    return row


def run_loops(session: Session, cases: list[str]) -> None:
    peers = dict.fromkeys(SPELLINGS, "host") if session.on_cpu else {name: f"gcc-{name}" for name in SPELLINGS[:2]}
    names = session.contenders or ["waited", *SPELLINGS, "queued", "async", *dict.fromkeys(peers.values())]
    rows = [measure_loop(session, case, names) for case in cases]
    for name, entry in [*((name, "waited") for name in SPELLINGS), ("async", "queued")]:
        session.targets.append(worst(f"{name} against the {entry} entry", rows, time_against(name, entry), 1.1))
    for name, peer in peers.items():
        session.targets.append(
            worst(f"{name} against {peer}", rows, time_against(name, peer), 1.1 if session.on_cpu else 1)
        )
        if not session.on_cpu:
            mean = geometric_mean([time_against(peer, name)(row) for row in rows]) if cases == LOOPS else None
            session.targets.append(Target(f"Speed of {name} against {peer}, mean", mean, ">=", 3))


def run_compile(session: Session, cases: list[str]) -> None:
    def compiling(compiler: str, regions: int) -> Contender:
        def measure() -> float:
            if not shutil.which(compiler):
                raise Missing(f"{compiler} is not installed")
            (session.scratch / "steps.f90").write_text("".join(map(REGION.format, range(regions))))
            start = time.perf_counter()
            session.execute(compiler, "-O2", "-fopenacc", "-foffload=disable", "-c", "steps.f90")
            return time.perf_counter() - start

        return Contender(measure)

    count = 2 if session.quick else 100
    sizes = {"oclkit": ("oclkit-fc", count), "gfortran": ("gfortran", count), "tenfold": ("oclkit-fc", 10 * count)}
    row = session.compare(cases[0], "s", {name: compiling(*size) for name, size in sizes.items()}, 2)
    session.targets += [
        worst("Time to compile 100 regions against gfortran", [row], time_against("oclkit", "gfortran"), 4),
        worst("Time to compile ten times as many", [row], time_against("tenfold", "oclkit"), 15),
    ]


SUITES = [Suite("models", LOOPS, run_loops), Suite("compile-regions", ["compile-regions"], run_compile)]
