"""The minimum with its place, beside OCL_MIN; and arrays whose length the launch tells, beside atomics on a buffer."""

from harness.session import Contender, Session, Suite

from suites.kernels import time_against, worst


def run(session: Session, cases: list[str]) -> None:
    worker = session.worker([session.directory / "reductions-worker"])
    for case in cases:
        peer = "minimum" if case == "minimum-place" else "atomic"
        row = session.compare(case, "s", {name: Contender.of(worker, case, name) for name in ("oclkit", peer)})
        if peer == "minimum":
            session.targets.append(worst("Time against OCL_MIN", [row], time_against("oclkit", peer), 1.25))


SUITES = [Suite("reductions", ["minimum-place", "count-few", "count-many", "weigh-few", "weigh-many"], run)]
