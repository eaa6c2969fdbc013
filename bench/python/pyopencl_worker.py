"""The worker for the overheads of PyOpenCL. Its cases are those of api.hpp."""

import os
import time
from importlib import import_module
from pathlib import Path

from serving import QUICK, Measure, serve


class PyOpenCl:
    def __init__(self) -> None:
        self.cl, self.numpy = import_module("pyopencl"), import_module("numpy")
        platform, device = map(int, os.environ["BENCH_DEVICE"].split(":"))
        self.context = self.cl.Context([self.cl.get_platforms()[platform].get_devices()[device]])
        self.queue = self.cl.CommandQueue(self.context)
        self.kernel = self.cl.Program(self.context, Path("peers/tick.cl").read_text()).build().tick

    def prepare(self, case: str) -> Measure:
        count = 1 if case == "launch" else (16 if QUICK else 256) << 18
        sent = self.numpy.arange(1, count + 1, dtype="int32")
        self.values = self.numpy.zeros_like(sent)
        self.buffer = self.cl.Buffer(self.context, self.cl.mem_flags.READ_WRITE, sent.nbytes)
        self.next = self.cl.Buffer(self.context, self.cl.mem_flags.READ_WRITE, sent.itemsize)
        self.cl.enqueue_copy(self.queue, self.buffer, sent)
        self.cl.enqueue_copy(self.queue, self.values, self.buffer)
        if not self.numpy.array_equal(self.values, sent):
            raise RuntimeError("wrong result: a transfer changed the data")
        if case == "launch":
            self.time_launches(1)
        return lambda: self.measure(case)

    def measure(self, case: str) -> float:
        if case == "launch":
            return self.time_launches(500 if QUICK else 10000)
        ends = (self.buffer, self.values) if case == "write" else (self.values, self.buffer)
        start = time.perf_counter()
        self.cl.enqueue_copy(self.queue, *ends)
        self.queue.finish()
        return self.values.nbytes / (time.perf_counter() - start)

    def time_launches(self, count: int) -> float:
        expected = self.values[0] + count
        start = time.perf_counter()
        for _ in range(count):
            self.kernel(self.queue, (1,), (1,), self.buffer, self.next)
            self.buffer, self.next = self.next, self.buffer
        self.queue.finish()
        elapsed = time.perf_counter() - start
        self.cl.enqueue_copy(self.queue, self.values, self.buffer)
        if self.values[0] != expected:
            raise RuntimeError("wrong result: some launches did not run")
        return elapsed / count


if __name__ == "__main__":
    serve(lambda case, _: PyOpenCl().prepare(case))
