"""The time of OpenMP regions, beside the entries that they become, gcc's offload, tuned CUDA and the raw API."""

from harness.results import Target, geometric_mean
from harness.session import Contender, Session, Suite

from suites.kernels import WORKLOADS, kernel_contenders, kernels_worker, time_against, worst
from suites.textbook import SET_ASIDE, TUNED_ON

LOOPS = [f"region-{name}" for name in [*WORKLOADS, "saxpy", "dot", *TUNED_ON, *SET_ASIDE]]


def run_loops(session: Session, cases: list[str]) -> None:
    worker = kernels_worker(session)
    names = ["region", "waited", "nowait", "oclkit", *([] if session.on_cpu else ["gcc"])]
    rows = [
        session.compare(case, "s", kernel_contenders(session, worker, case.removeprefix("region-"), "", names), 9)
        for case in cases
    ]
    session.targets += [
        worst("A region against its entry and a wait", rows, time_against("region", "waited"), 1.1),
        worst("A region with nowait against its queued entry", rows, time_against("nowait", "oclkit"), 1.1),
    ]
    if not session.on_cpu:
        mean = geometric_mean([time_against("gcc", "region")(row) for row in rows]) if cases == LOOPS else None
        session.targets += [
            worst("A region against gcc's offload", rows, time_against("region", "gcc"), 1),
            Target("Speed of regions against gcc's offload, mean", mean, ">=", 5),
        ]


def run_rows(session: Session, cases: list[str]) -> None:
    worker = kernels_worker(session)
    names = ["rows", "rows-nowait", "oclkit", "openmp" if session.on_cpu else "cuda"]
    rows = [
        session.compare(case, "s", kernel_contenders(session, worker, case.removeprefix("rows-"), "textbook", names), 9)
        for case in cases
    ]
    if not session.on_cpu:
        relative = time_against("rows-nowait", "cuda")
        session.targets.append(worst("A team for each row against tuned CUDA, both queued", rows, relative, 1.25))


def run_empty(session: Session, cases: list[str]) -> None:
    worker = session.worker([session.directory / "overheads-worker"])
    rows = [session.compare(case, "s", {n: Contender.of(worker, case, n) for n in ["region", "raw"]}) for case in cases]
    session.targets.append(worst("An empty region against the raw API", rows, time_against("region", "raw"), 1.25))


SUITES = [
    Suite("regions", LOOPS, run_loops),
    Suite("rows", ["rows-matvec", "rows-softmax", "rows-row_variance"], run_rows),
    Suite("empty-region", ["empty", "empty-among-many"], run_empty),
]
