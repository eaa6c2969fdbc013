"""The compatibility layers: their cost over the core, and what Telajax gains from machine code and from the cache."""

import tempfile
import time

from harness.results import Target, ratio
from harness.session import Contender, Session, Suite
from harness.worker import Worker

from suites.overheads import CACHE_VARIABLES

LAYERS = {"telajax": "Telajax", "oclalgo": "OCLAlgo", "libcl": "Libcl", "oclwrapper": "OclWrapper"}


def start_worker(session: Session, **variables: str) -> Worker:
    """Each layer has its own way to choose a device, so only one is left to choose."""
    indices = session.machine["indices"]
    command = [session.directory / "layers-worker"]
    return session.worker(command, OCLKIT_DEVICE=indices, TELAJAX_DEVICE_TYPE="any", **variables)


def run_costs(session: Session, cases: list[str]) -> None:
    worker = start_worker(session)
    for case in cases:
        layer, action = case.split("-")
        row = session.compare(case, "s", {name: Contender.of(worker, case, name) for name in [layer, "core"]}, 15)
        cost = ratio(row.median(layer), row.median("core"))
        session.targets.append(Target(f"A {action} through {LAYERS[layer]} against the core", cost, "<=", 1.10))


def run_sgemm(session: Session, _: list[str]) -> None:
    if not session.on_pocl:
        return
    workers = {"telajax": start_worker(session), "openmp": start_worker(session, OMP_PROC_BIND="true")}
    contenders = {name: Contender.of(worker, "sgemm", name) for name, worker in workers.items()}
    row = session.compare("sgemm", "s", contenders)
    cost = ratio(row.median("telajax"), row.median("openmp"))
    session.targets.append(Target("SGEMM behind a Telajax wrapper against OpenMP", cost, "<=", 1.10))


def run_second_start(session: Session, _: list[str]) -> None:
    def empty_caches() -> dict[str, str]:
        return {variable: tempfile.mkdtemp(dir=session.scratch) for variable in CACHE_VARIABLES}

    def until_result(caches: dict[str, str]) -> float:
        worker = start_worker(session, **caches)
        start = time.perf_counter()
        worker.prepare("telajax-startup", "telajax")
        elapsed = time.perf_counter() - start
        worker.close()
        return elapsed

    warm = empty_caches()

    def fill_caches() -> str:
        until_result(warm)
        return ""

    contenders = {
        "second": Contender(lambda: until_result(warm), fill_caches),
        "first": Contender(lambda: until_result(empty_caches())),
    }
    row = session.compare("telajax-start", "s", contenders, 1 if session.quick else 5)
    sooner = ratio(row.median("first"), row.median("second"))
    session.targets.append(Target("A Telajax program's second run, sooner than its first", sooner, ">=", 5))


SUITES = [
    Suite("layers", [f"{layer}-{action}" for layer in LAYERS for action in ("transfer", "launch")], run_costs),
    Suite("sgemm", ["sgemm"], run_sgemm),
    Suite("second-run", ["telajax-start"], run_second_start),
]
