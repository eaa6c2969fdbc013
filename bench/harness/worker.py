"""Contenders run in worker processes, so that those in any language can take turns, and a crash costs little.

A worker reads lines of `VERB<tab>CASE<tab>CONTENDER`, and answers each with `ok`, `skipped` or `failed`, a tab and a text.
For `prepare` it sets the contender up and checks its result, and the text is a note. For `measure` the text is a number.
common/worker.hpp does this for C++.
"""

import contextlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]


class Failure(Exception):
    """A crash, an error or a wrong result."""


class Missing(Exception):
    """A contender that this machine lacks."""


class Worker:
    """Starts at the first request, and again after a crash."""

    def __init__(self, command: Command, directory: Path, environment: dict[str, str]) -> None:
        self.command, self.directory, self.environment = command, directory, environment
        self.process: subprocess.Popen[bytes] | None = None

    def prepare(self, case: str, contender: str) -> str:
        return self._ask("prepare", case, contender)

    def measure(self, case: str, contender: str) -> float:
        return float(self._ask("measure", case, contender))

    def close(self) -> int:
        process, self.process = self.process, None
        if not process:
            return 0
        process.communicate()
        return process.returncode

    def _ask(self, *words: str) -> str:
        name = Path(self.command[0]).name
        if not Path(self.command[0]).exists():
            raise Missing(f"{name} was not built")
        self.process = self.process or subprocess.Popen(
            self.command, cwd=self.directory, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write("\t".join(words).encode() + b"\n")
            self.process.stdin.flush()
        reply = self.process.stdout.readline().decode(errors="replace").removesuffix("\n")
        if not reply:
            raise Failure(f"{name} ended with status {self.close()}")
        status, _, text = reply.partition("\t")
        if status != "ok":
            raise Missing(text) if status == "skipped" else Failure(text)
        return text
