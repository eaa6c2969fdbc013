"""How long oclcc takes, and how its output grows. Only these cases need oclcc."""

import resource
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from harness.results import Row, Target, ratio
from harness.session import Contender, Session, Suite
from harness.worker import Failure, Missing

from suites.kernels import WORKLOADS, time_against, worst
from suites.shapes import SHAPES, Shape
from suites.textbook import SET_ASIDE, TUNED_ON

MASK = 2**32 - 1
ENTRY = "#include <oclkit/kernel.h>\nOCL_KERNEL void result(ocl_index i, unsigned *x) { x[i] = f0(x[i], x[i] + 4); }\n"
# Half as much again as an exact proportion.
SLACK = 1.5


def find(session: Session, tool: str) -> str:
    path = shutil.which(tool, path=session.directory.parent / "bin") or shutil.which(tool)
    if not path:
        raise Missing(f"{tool} is not on the PATH")
    return path


def timed(session: Session, tool: str, *arguments: str | Path) -> float:
    path = find(session, tool)
    start = time.perf_counter()
    session.execute(path, *arguments)
    return time.perf_counter() - start


def images_in(session: Session, module: str) -> str:
    listing = session.execute(find(session, "oclcc"), "--inspect", module)
    images = [image for image in ["native", "nvidia", "portable"] if f"    {image}: " in listing]
    if "native" not in images or "portable" not in images:
        raise Failure(f"{module} lacks an image: {listing}")
    return ", ".join(images)


def compare_with_nvcc(session: Session, workload: Path) -> Row:
    """`workload` is the path of the C below workloads/, and of its twin in CUDA below peers/, without the suffix."""

    def oclcc() -> float:
        architecture = ["--cuda-arch=sm_90"] if shutil.which("nvcc") else []
        source = session.directory / f"workloads/{workload}.c"
        return timed(session, "oclcc", "-ffp-contract=fast", *architecture, source, "-o", "k.o", "--header=k.hpp")

    def nvcc() -> float:
        find(session, "oclcc")
        source, include = session.directory / f"peers/{workload}.cu", f"-I{session.directory / 'include'}"
        return timed(session, "nvcc", "-O3", "-arch=sm_90", include, "-c", source, "-o", "twin.o")

    def check() -> str:
        oclcc()
        return images_in(session, "k.o")

    contenders = {"oclkit": Contender(oclcc, check), "nvcc": Contender(nvcc)}
    return session.compare(f"compile {workload.name}", "s", contenders, rounds=1 if session.quick else 3)


def compare_compile_times(session: Session) -> None:
    folders = {"": WORKLOADS, "textbook": TUNED_ON, "textbook/set_aside": SET_ASIDE}
    rows = [
        compare_with_nvcc(session, Path(folder, name))
        for folder, names in folders.items()
        for name in (names[:1] if session.quick else names)
    ]
    session.targets.append(worst("Time against nvcc -c", rows, time_against("oclkit", "nvcc"), 1))


def many_functions(count: int) -> tuple[str, int]:
    """A program in which each function calls up to ten others, and its result."""

    def callees(k: int) -> range:
        return range(10 * k + 1, min(10 * k + 11, count))

    def value(k: int, x: int, n: int) -> int:
        x = (x * (2 * k + 3) ^ x >> 7) + n & MASK
        for callee in callees(k):
            x = value(callee, x, n)
        return x

    lines = []
    for k in reversed(range(count)):
        calls = "".join(f" x = f{callee}(x, n);" for callee in callees(k))
        lines.append(
            f"unsigned f{k}(unsigned x, unsigned n) {{ x = (x * {2 * k + 3} ^ x >> 7) + n;{calls} return x; }}"
        )
    return "\n".join([*lines, ENTRY]), value(0, 1, 5)


def doubling_tree(depth: int) -> tuple[str, int]:
    """A program in which each function calls the next twice, and its result. `n` ends the calls early."""

    def value(k: int, x: int, n: int) -> int:
        if k == depth or n == 0:
            return x + k & MASK
        return value(k + 1, value(k + 1, 3 * x & MASK, n - 1) ^ k, n - 1)

    lines = [f"unsigned f{depth}(unsigned x, unsigned n) {{ return x + {depth}; }}"]
    for k in reversed(range(depth)):
        calls = f"f{k + 1}(f{k + 1}(3 * x, n - 1) ^ {k}, n - 1)"
        lines.append(f"unsigned f{k}(unsigned x, unsigned n) {{ return n ? {calls} : x + {k}; }}")
    return "\n".join([*lines, ENTRY]), value(0, 1, 5)


def compare_sizes(session: Session, case: str) -> None:
    generate: Callable[[int], tuple[str, int]]
    if case == "link-functions":
        generate, noun, sizes = many_functions, "functions", (10, 100) if session.quick else (1000, 10000)
    else:
        generate, noun, sizes = doubling_tree, "deep", (3, 6) if session.quick else (15, 30)
    worker = session.worker([session.directory / "overheads-worker"])
    linking, output = {}, {}

    def add(size: int) -> None:
        stem = f"{noun}{size}"
        module = session.scratch / f"{stem}.so"
        source, expected = generate(size)

        def compile_source() -> str:
            (session.scratch / f"{stem}.c").write_text(source)
            return f"compiled in {timed(session, 'oclcc', '-c', f'{stem}.c', '-o', f'{stem}.o'):.2f} s"

        def check() -> str:
            images = images_in(session, module.name)
            worker.prepare("module", str(module))
            if (result := worker.measure("module", str(module))) != expected:
                raise Failure(f"wrong result: {result:.0f}, not {expected}")
            return images

        name = f"{size} {noun}"
        linking[name] = Contender(lambda: timed(session, "oclcc", "-shared", f"{stem}.o", "-o", module), compile_source)
        output[name] = Contender(lambda: module.stat().st_size, check)

    for size in sizes:
        add(size)
    small, large = linking
    times = session.compare(case, "s", linking, rounds=1 if session.quick or case == "link-functions" else 3)
    for title, row in [("Link time", times), ("Output", session.compare(f"{case} size", "B", output, rounds=1))]:
        growth = ratio(row.median(large), row.median(small))
        session.targets.append(Target(f"{title}, {large} against {small}", growth, "<=", SLACK * sizes[1] / sizes[0]))


def processor_time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare_growth(session: Session, name: str, shape: Shape) -> None:
    def contender(size: int) -> Contender:
        source = session.scratch / f"{name}{size}{shape.suffix}"
        source.write_text(shape.generate(size))

        def build() -> float:
            start = processor_time_of_children()
            try:
                session.execute(find(session, "oclcc"), source, "-o", "grown.o")
            except Failure as failure:
                if "needs flang" in str(failure):
                    raise Missing("flang is not installed") from failure
                raise
            spent = processor_time_of_children() - start
            images_in(session, "grown.o")
            return spent

        return Contender(build)

    small = max(shape.size // 50, 1) if session.quick else shape.size
    contenders = {f"size {size}": contender(size) for size in (small, 4 * small)}
    row = session.compare(name, "s", contenders, rounds=1 if session.quick else 3)
    growth = ratio(row.median(f"size {4 * small}"), row.median(f"size {small}"))
    session.targets.append(Target(f"Compile time for 4x the input: {name}", growth, "<=", SLACK * 4))


def run(session: Session, cases: list[str]) -> None:
    for case in cases:
        if case == "compile":
            compare_compile_times(session)
        elif case == "compile-growth":
            for name, shape in SHAPES.items():
                compare_growth(session, name, shape)
        else:
            compare_sizes(session, case)


SUITES = [Suite("toolchain", ["compile", "compile-growth", "link-functions", "link-tree"], run)]
