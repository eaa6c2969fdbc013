"""Kernels that call large C libraries: their size, how long a driver takes to build them, and how fast they run."""

import tempfile

from harness.results import Target, ratio
from harness.session import Contender, Session, Suite
from harness.worker import Missing, Worker

FORMATS = {"nvidia": "PTX", "portable": "CL"}


def module_size(session: Session, module: str) -> float:
    path = session.directory / module
    if not path.exists():
        raise Missing(f"{module} was not built")
    return path.stat().st_size


def compare(session: Session, library: str, image: str) -> None:
    modules = {"oclkit": f"libraries/{library}-{image}.so"}
    if not session.quick:
        modules["-fno-compact"] = f"libraries/{library}-{image}-inlined.so"
    workers: dict[str, Worker] = {}

    def first_result(module: str) -> float:
        """Each sample has a process and caches of its own. The last such process goes on to time the launches."""
        cache = tempfile.mkdtemp(dir=session.scratch)
        caches = dict.fromkeys(["OCLKIT_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"], cache)
        worker = session.worker([session.directory / "libraries-worker"], OCLKIT_IMAGE=image, **caches)
        worker.prepare(library, f"build {module}")
        workers[module] = worker
        return worker.measure(library, f"build {module}")

    def launches(module: str) -> Contender:
        def missing() -> float:
            raise Missing("it has not given a first result")

        return Contender.of(workers[module], library, f"run {module}") if module in workers else Contender(missing)

    def sized(module: str) -> Contender:
        return Contender(lambda: module_size(session, module))

    def started(module: str) -> Contender:
        return Contender(lambda: first_result(module))

    case = f"{library} {FORMATS[image]}"
    session.compare(f"{case}: size", "B", {name: sized(module) for name, module in modules.items()}, rounds=1)
    first = session.compare(f"{case}: build", "s", {name: started(module) for name, module in modules.items()}, 1)
    session.compare(f"{case}: launch", "s", {name: launches(module) for name, module in modules.items()}, rounds=7)
    session.close_workers()
    gain = ratio(first.least("-fno-compact"), first.median("oclkit"))
    session.targets.append(Target(f"First result sooner than with -fno-compact: {case}", gain, ">=", 4))


def run(session: Session, cases: list[str]) -> None:
    images = ["nvidia", "portable"] if session.machine["image"] == "nvidia" else ["portable"]
    for library in cases:
        for image in images:
            compare(session, library, image)


SUITES = [Suite("libraries", ["stb_image", "stb_truetype", "xxhash"], run)]
