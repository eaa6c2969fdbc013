"""The simple workloads, as Numba's users write them. Each takes the arguments of its entry."""

import math
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
numba = import_module("numba")
prange, f4, u4, u8 = numba.prange, np.float32, np.uint32, np.uint64
# It may fuse products with sums, as the entries may, and need not test for division by zero.
OPTIONS = {"fastmath": {"contract"}, "error_model": "numpy"}
parallel: Callable[[Any], Any] = numba.njit(parallel=True, **OPTIONS)
helper: Callable[[Any], Any] = numba.njit(inline="always", **OPTIONS)


@parallel
def triad(scalar: float, b: Array, c: Array, a: Array) -> None:
    for i in prange(a.size):
        a[i] = b[i] + scalar * c[i]


@parallel
def stencil(n: int, alpha: float, u: Array, next: Array) -> None:
    for z in prange(1, n - 1):
        for y in range(1, n - 1):
            for x in range(1, n - 1):
                around = (
                    u[z, y, x - 1] + u[z, y, x + 1] + u[z, y - 1, x] + u[z, y + 1, x] + u[z - 1, y, x] + u[z + 1, y, x]
                )
                next[z, y, x] = u[z, y, x] + alpha * (around - f4(6) * u[z, y, x])


@parallel
def nbody(n: int, softening: float, bodies: Array, acceleration: Array) -> None:
    for i in prange(n):
        ax, ay, az = f4(0), f4(0), f4(0)
        for j in range(n):
            dx, dy, dz = bodies[j].x - bodies[i].x, bodies[j].y - bodies[i].y, bodies[j].z - bodies[i].z
            r2 = dx * dx + dy * dy + dz * dz + softening
            pull = bodies[j].mass / (r2 * np.sqrt(r2))
            ax, ay, az = ax + pull * dx, ay + pull * dy, az + pull * dz
        acceleration[i, 0], acceleration[i, 1], acceleration[i, 2] = ax, ay, az


@helper
def normal_cdf(d: Any) -> Any:
    k = f4(1) / (f4(1) + f4(0.2316419) * abs(d))
    series = k * (
        f4(0.31938153) + k * (f4(-0.356563782) + k * (f4(1.781477937) + k * (f4(-1.821255978) + k * f4(1.330274429))))
    )
    tail = f4(0.39894228) * math.exp(f4(-0.5) * d * d) * series
    return f4(1) - tail if d > 0 else tail


@parallel
def black_scholes(
    rate: float, volatility: float, price: Array, strike: Array, years: Array, call: Array, put: Array
) -> None:
    for i in prange(price.size):
        s, k, t = price[i], strike[i], years[i]
        spread = volatility * math.sqrt(t)
        d1 = (math.log(s / k) + (rate + f4(0.5) * volatility * volatility) * t) / spread
        n1, n2, discounted = normal_cdf(d1), normal_cdf(d1 - spread), k * math.exp(-rate * t)
        call[i] = s * n1 - discounted * n2
        put[i] = discounted * (f4(1) - n2) - s * (f4(1) - n1)


@parallel
def mandelbrot(n: int, pixel: float, limit: int, steps: Array) -> None:
    for y in prange(n):
        for x in range(n):
            cr, ci, zr, zi, step = f4(-2) + f4(x) * pixel, f4(-1.25) + f4(y) * pixel, f4(0), f4(0), 0
            while step < limit and zr * zr + zi * zi <= f4(4):
                zr, zi, step = zr * zr - zi * zi + cr, f4(2) * zr * zi + ci, step + 1
            steps[y * n + x] = step


@parallel
def spmv(start: Array, column: Array, value: Array, x: Array, y: Array) -> None:
    for row in prange(y.size):
        total = 0.0
        for k in range(u4(start[row]), u4(start[row + 1])):
            total += value[k] * x[u4(column[k])]
        y[row] = total


@helper
def is_inside(first: Any, second: Any) -> Any:
    x, y = f4(first >> u4(8)) * f4(2.0**-24), f4(second >> u4(8)) * f4(2.0**-24)
    return x * x + y * y < f4(1)


@parallel
def monte_carlo(seed: int, draws: int, hits: Array) -> None:
    for i in prange(hits.size):
        inside = 0
        for draw in range(draws):
            a, b, c, d, low_key, high_key = u4(i), u4(draw), u4(0), u4(0), u4(seed), u4(0)
            for _ in range(10):
                first, second = u8(0xD2511F53) * u8(a), u8(0xCD9E8D57) * u8(c)
                a, b, c, d = (
                    u4(u4(second >> u8(32)) ^ b ^ low_key),
                    u4(second),
                    u4(u4(first >> u8(32)) ^ d ^ high_key),
                    u4(first),
                )
                low_key, high_key = u4(low_key + u4(0x9E3779B9)), u4(high_key + u4(0xBB67AE85))
            inside += is_inside(a, b) + is_inside(c, d)
        hits[i] = inside


@parallel
def histogram(samples: Array, bins: Array) -> None:
    parts = np.zeros((64, 256), np.int32)
    for part in prange(64):
        for sample in samples[part * samples.size // 64 : (part + 1) * samples.size // 64]:
            bin = np.int32(sample * f4(256))
            if 0 <= bin < 256:
                parts[part, bin] += 1
    bins += parts.sum(axis=0).astype(np.int32)
