"""One run of the benchmark, on one device."""

import os
import platform
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from harness import report
from harness.results import Result, Row, Target
from harness.worker import Command, Failure, Missing, Worker


@dataclass
class Contender:
    measure: Callable[[], float]
    # Sets it up, checks its result, and returns a note.
    prepare: Callable[[], str] = str

    @staticmethod
    def of(worker: Worker, case: str, name: str) -> "Contender":
        return Contender(lambda: worker.measure(case, name), lambda: worker.prepare(case, name))


@dataclass
class Suite:
    name: str
    cases: list[str]
    # Measures the cases that were chosen, and adds their targets.
    run: Callable[["Session", list[str]], None]


class Session:
    def __init__(self, directory: Path, scratch: Path, quick: bool, rounds: int | None = None) -> None:
        self.directory, self.scratch, self.quick, self.rounds = directory, scratch, quick, rounds
        # In place of those that the suites of kernel times would choose.
        self.contenders: list[str] = []
        self.rows: list[Row] = []
        self.targets: list[Target] = []
        self.environment = {name: value for name, value in os.environ.items() if name != "BENCH_QUICK"}
        if quick:
            self.environment["BENCH_QUICK"] = "1"
        self._workers: list[Worker] = []
        fields = self.worker([directory / "overheads-worker"]).prepare("device", "oclkit").split("\t")
        self.close_workers()
        self.machine = dict(zip("indices type device platform driver compute_units image".split(), fields, strict=True))
        model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
        self.machine |= {"host": model[1] if model else platform.machine(), "cores": str(len(os.sched_getaffinity(0)))}
        self.environment["BENCH_DEVICE"] = self.machine["indices"]
        self.on_cpu = self.machine["type"] == "cpu"
        self.on_pocl = self.on_cpu and self.machine["platform"] == "Portable Computing Language"

    def worker(self, command: Command, **variables: str) -> Worker:
        self._workers.append(Worker(command, self.directory, self.environment | variables))
        return self._workers[-1]

    def close_workers(self) -> None:
        while self._workers:
            self._workers.pop().close()

    def execute(self, *command: str | Path) -> str:
        done = subprocess.run(command, cwd=self.scratch, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            raise Failure(f"{Path(command[0]).name} ended with status {done.returncode}: {done.stderr[-2000:]}")
        return done.stdout

    def compare(
        self, case: str, unit: Literal["s", "B", "B/s"], contenders: dict[str, Contender], rounds: int = 21
    ) -> Row:
        """Takes one sample of each contender in each round. Each round starts with the next contender.

        One that has already taken two seconds stops after three samples, unless the user chose the rounds.
        """
        chosen = self.rounds if unit != "B" else None
        row = Row(case, unit, {name: Result() for name in contenders})
        names = list(contenders)
        spent = dict.fromkeys(names, 0.0)
        for name in names:
            with _recording_problems(row.results[name]) as result:
                result.note = contenders[name].prepare()
        for turn in range(chosen or (min(rounds, 2) if self.quick else rounds)):
            first = turn % len(names)
            for name in names[first:] + names[:first]:
                if row.results[name].status != "ok" or (not chosen and turn >= 3 and spent[name] > 2):
                    continue
                if self.on_cpu and not self.quick:
                    time.sleep(0.003)  # The last contender's threads spin for a while.
                start = time.perf_counter()
                with _recording_problems(row.results[name]) as result:
                    result.samples.append(contenders[name].measure())
                spent[name] += time.perf_counter() - start
        self.rows.append(row)
        report.print_row(row)
        return row

    def as_json(self) -> dict[str, Any]:
        return {
            "machine": self.machine,
            "quick": self.quick,
            "rows": [row.as_json() for row in self.rows],
            "targets": [{**asdict(target), "verdict": target.verdict} for target in self.targets],
        }


@contextmanager
def _recording_problems(result: Result) -> Iterator[Result]:
    try:
        yield result
    except Missing as reason:
        result.status, result.note = "skipped", str(reason)
    except Failure as reason:
        result.status, result.note = "failed", str(reason)
