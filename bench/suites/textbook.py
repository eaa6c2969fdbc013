"""The time of textbook C, beside tuned peers: CUDA on a GPU, and ISPC and OpenMP on a CPU."""

from harness.results import Row, Target, geometric_mean
from harness.session import Session, Suite

from suites.kernels import kernel_contenders, kernels_worker, time_against, worst

TUNED_ON = """matvec softmax matmul transpose particles small_step convolution tridiagonal lattice_boltzmann
    neighbour_forces""".split()
# These were first timed after the tuning on the others.
SET_ASIDE = "distances row_variance mesh_gather table_search fir".split()
PEERS = {"cuda": "CUDA", "ispc": "ISPC", "openmp": "OpenMP"}


def contender_names(session: Session, case: str) -> list[str]:
    if not session.on_cpu:
        return ["oclkit", "strict", "portable", "cuda", *(["opencl"] if case == "small_step" else [])]
    # On a CPU the portable image has no target, and would take most of the run's time.
    return ["oclkit", "strict", *(["portable"] if session.quick else []), "ispc", "openmp"]


def add_targets(session: Session, rows: list[Row], cases: list[str], part: str) -> None:
    """A mean is skipped unless all of `cases` have run."""
    ran = [name for name in PEERS if all(row.median(name) for row in rows)]
    peers = " and ".join(PEERS[name] for name in ran) or "peers"
    against_peers, against_nvidia = time_against("oclkit", *ran), time_against("portable", "oclkit")

    def mean(values: list[float | None]) -> float | None:
        return geometric_mean(values) if len(rows) == len(cases) else None

    title = f"{part}: time against tuned {peers}"
    mean_bound, worst_bound = (1.0, 1.5) if session.on_cpu else (1.15, 1.6)
    session.targets += [
        Target(f"{title}, mean", mean([against_peers(row) for row in rows]), "<=", mean_bound),
        worst(title, rows, against_peers, worst_bound),
    ]
    if session.machine["image"] == "nvidia":
        title = f"{part}: portable image's time against nvidia's"
        session.targets += [
            Target(f"{title}, mean", mean([against_nvidia(row) for row in rows]), "<=", 1.3),
            worst(title, rows, against_nvidia, 1.3),
        ]


def measure(session: Session, cases: list[str]) -> list[Row]:
    worker = kernels_worker(session)

    def compare(case: str) -> Row:
        contenders = kernel_contenders(session, worker, case, "textbook", contender_names(session, case))
        return session.compare(case, "s", contenders, rounds=11 if session.on_cpu else 7)

    return [compare(case) for case in cases]


def run_tuned_on(session: Session, cases: list[str]) -> None:
    rows = measure(session, cases)
    peer, title, bound = ("openmp", "OpenMP", 1.25) if session.on_cpu else ("opencl", "the raw API", 1.1)
    for row in rows:
        if row.case == "small_step":
            session.targets.append(worst(f"Time against {title}", [row], time_against("oclkit", peer), bound))
    add_targets(session, rows, TUNED_ON, "The first ten")


def run_set_aside(session: Session, cases: list[str]) -> None:
    rows = measure(session, cases)
    add_targets(session, rows, SET_ASIDE, "The five set aside")
    if others := [row for row in session.rows if row.case in TUNED_ON]:
        add_targets(session, others + rows, TUNED_ON + SET_ASIDE, "All fifteen")


def run_limits(session: Session, cases: list[str]) -> None:
    """The libraries show what the device can do. They are not peers, so they have no target."""
    worker = kernels_worker(session)
    names = ["oclkit", *(["ispc", "openmp"] if session.on_cpu else ["cuda", "cublas"]), "clblast"]
    for case in cases:
        contenders = kernel_contenders(session, worker, case.removesuffix("-limit"), "textbook", names)
        session.compare(case, "s", contenders, rounds=7)


SUITES = [
    Suite("textbook", TUNED_ON, run_tuned_on),
    Suite("set-aside", SET_ASIDE, run_set_aside),
    Suite("limits", ["matvec-limit", "matmul-limit"], run_limits),
]
