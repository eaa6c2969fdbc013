"""Resident memory. Each figure comes from a process of its own."""

from harness.results import Target
from harness.session import Contender, Session, Suite

MIB = 2**20
GROWTH_TARGETS = {"growth": "Memory gained in a million launches", "lend": "Memory gained by lending a vector"}


def in_own_process(session: Session, case: str, name: str, warm_caches: bool = False) -> Contender:
    def measure() -> float:
        worker = session.worker([session.directory / "overheads-worker"])
        if warm_caches:
            worker.prepare(case, name)
            worker.close()
        worker.prepare(case, name)
        size = worker.measure(case, name)
        worker.close()
        return size

    return Contender(measure)


def compare_with_driver(session: Session, case: str) -> None:
    # Machine code needs no compiler in the process, so the driver's must not count in its favour.
    native = session.machine["image"] == "native"
    warm = case == "resident" and not native
    names = ["oclkit", "driver" if native else "raw"]
    row = session.compare(case, "B", {name: in_own_process(session, case, name, warm) for name in names}, rounds=1)
    ours, theirs = map(row.median, names)
    added = None if ours is None or theirs is None else ours - theirs
    name, pool = "Memory added to the driver's", 0
    if case == "resident-staging":
        pool = 4 * min(12, int(session.machine["cores"]))
        name += f", with a staging pool of {pool} MiB"
    session.targets.append(Target(name, added, "<=", (16 + pool) * MIB, "B"))


def run(session: Session, cases: list[str]) -> None:
    for case in cases:
        if case == ("resident-staging" if session.on_cpu else "lend"):
            continue
        if case in GROWTH_TARGETS:
            row = session.compare(case, "B", {"oclkit": in_own_process(session, case, "oclkit")}, rounds=1)
            session.targets.append(Target(GROWTH_TARGETS[case], row.median("oclkit"), "<=", MIB, "B"))
        else:
            compare_with_driver(session, case)


SUITES = [Suite("memory", ["resident", "resident-staging", "growth", "lend"], run)]
