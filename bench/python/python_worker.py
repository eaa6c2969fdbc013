"""The worker for the package `oclkit`, and for Numba. Both work on NumPy's own arrays."""

import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from serving import QUICK, Measure, serve


def problem(case: str) -> tuple[Any, list[Any], int]:
    """The range, the arguments, and how many of the last ones are results. The sizes are those of kernels/simple.cc."""
    np = import_module("numpy")
    random, f4 = np.random.default_rng(1), np.float32
    small, large = {
        "triad": (14, 25),
        "nbody": (9, 13),
        "black_scholes": (12, 22),
        "mandelbrot": (7, 10),
        "spmv": (12, 20),
        "monte_carlo": (10, 16),
    }.get(case, (14, 25))
    n = 1 << (small if QUICK else large)
    if case == "triad":
        return n, [3.0, random.random(n), random.random(n), np.zeros(n)], 1
    if case == "stencil":
        n = 32 if QUICK else 384
        return (range(1, n - 1),) * 3, [n, f4(0.1), random.random((n, n, n), f4), np.zeros((n, n, n), f4)], 1
    if case == "nbody":
        bodies = random.random(4 * n, f4).view([(name, f4) for name in ("x", "y", "z", "mass")])
        return n, [n, f4(0.01), bodies, np.zeros((n, 3), f4)], 1
    if case == "black_scholes":
        given = [random.uniform(*ends, n).astype(f4) for ends in ((5, 30), (1, 100), (0.25, 10))]
        return n, [f4(0.02), f4(0.3), *given, np.zeros(n, f4), np.zeros(n, f4)], 2
    if case == "mandelbrot":
        return (n, n), [n, f4(2.5 / n), 256, np.zeros(n * n, "i4")], 1
    if case == "spmv":
        lengths, band = random.integers(4, 29, n), min(n, 1 << 14)
        start, rows = np.append(0, lengths.cumsum()).astype("i4"), np.repeat(np.arange(n), lengths)
        within = (np.arange(rows.size) - start[rows] + random.random(rows.size)) * (band // lengths[rows])
        column = (np.clip(rows - band // 2, 0, n - band) + within).astype("i4")
        return n, [start, column, random.uniform(-1, 1, rows.size), random.uniform(-1, 1, n), np.zeros(n)], 1
    if case == "monte_carlo":
        return n, [2024, 256, np.zeros(n, "i4")], 1
    return n, [(random.random(n, f4) + random.random(n, f4)) / 2, np.zeros(256, "i4")], 1


def timed(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def prepare_loop(case: str, contender: str) -> Measure:
    """Each contender is the other's check."""
    np, oclkit = import_module("numpy"), import_module("oclkit")
    indices, arguments, count = problem(case)
    device, kernel = oclkit.Device(), oclkit.Module("modules/fused.so")[case]
    loop = getattr(import_module("numba_loops"), case)
    expected = [array.copy() for array in arguments[-count:]]
    loop(*arguments[:-count], *expected)
    kernel(device, indices, *arguments)
    for got, wanted in zip(arguments[-count:], expected, strict=True):
        if (abs(got - wanted) > 1e-4 * abs(wanted).max()).mean() > (
            0.01 if np.issubdtype(got.dtype, np.integer) else 0
        ):
            raise RuntimeError("wrong result: the entry and Numba's loop differ")
    return lambda: timed(lambda: loop(*arguments) if contender == "numba" else kernel(device, indices, *arguments))


def prepare_launches() -> Measure:
    oclkit = import_module("oclkit")
    device, tick, count = oclkit.Device(), oclkit.Module("modules/tick.so").tick, 500 if QUICK else 10000

    def measure() -> float:
        old, new = (oclkit.Buffer.zeros(device, 1, "i4") for _ in range(2))
        start = time.perf_counter()
        for _ in range(count):
            tick(device, 1, old, new)
            old, new = new, old
        device.finish()
        elapsed = time.perf_counter() - start
        if old.read()[0] != count:
            raise RuntimeError("wrong result: some launches did not run")
        return elapsed / count

    measure()
    return measure


if __name__ == "__main__":
    serve(lambda case, contender: prepare_launches() if case == "launch" else prepare_loop(case, contender))
