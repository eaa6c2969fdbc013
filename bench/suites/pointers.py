"""The time of loops over a struct of pointers, beside the same loops with separate arguments and in CUDA."""

from harness.session import Contender, Session, Suite

from suites.kernels import time_against, worst


def run(session: Session, cases: list[str]) -> None:
    worker = session.worker([session.directory / "pointers-worker"])
    names = ["struct", "separate", "portable-struct", "portable-separate", *([] if session.on_cpu else ["cuda"])]
    rows = [session.compare(case, "s", {n: Contender.of(worker, case, n) for n in names}, rounds=11) for case in cases]
    session.targets += [
        worst("A struct of pointers against separate arguments", rows, time_against("struct", "separate"), 1.1),
        worst("The same in the portable image", rows, time_against("portable-struct", "portable-separate"), 1.1),
    ]
    if not session.on_cpu:
        session.targets.append(worst("A struct of pointers against CUDA", rows, time_against("struct", "cuda"), 1.15))


SUITES = [Suite("pointers", ["struct-sparse", "struct-flux", "struct-lookup"], run)]
