"""Asks oclcc where a command looks for its files, and remembers the answer for as long as it holds."""

import atexit
import contextlib
import functools
import hashlib
import marshal
import os
import re
import subprocess
import sys
import time
from typing import Any

import SCons.Node.FS
from SCons.Action import Action
from SCons.Script import GetOption

# The kind, as `oclcc --scan` prints it; the path; and a hash of the file, or None if there is none.
Lookup = tuple[str, str, str | None]

_ABOUT_FILES = ("read", "present", "missing")
_SEARCH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "OCLKIT_FLANG")
_ANSWERS_FOR_EACH_TARGET = 4


class Project:
    """The files that scans lead to, and the answers of earlier runs of scons."""

    def __init__(self, top: Any) -> None:
        self._top = top
        self._file = os.path.join(top.abspath, ".sconsign.oclkit")
        self._nodes: dict[str, Any] = {}
        self._hashes: dict[str, str | None] = {}
        self.answers: dict[str, dict[str, list[Lookup]]] = {}
        self.modules: set[str] = set()
        self.changed = False
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError), open(self._file, "rb") as file:
            self.answers, self.modules = marshal.loads(file.read())
        atexit.register(self._save)

    def _save(self) -> None:
        if not self.changed or GetOption("no_exec") or GetOption("question"):
            return
        # Without the file, the next build only takes longer.
        with contextlib.suppress(OSError):
            temporary = f"{self._file}.{os.getpid()}"
            with open(temporary, "wb") as file:
                marshal.dump((self.answers, self.modules), file)
            os.replace(temporary, self._file)

    def full(self, path: str) -> str:
        return os.path.join(self._top.abspath, path)

    def knows(self, path: str) -> bool:
        return path in self._nodes

    def node(self, path: str) -> Any:
        """The file, if it exists or the build can make it."""
        if path not in self._nodes:
            node = self._nodes[path] = SCons.Node.FS.find_file(os.path.normpath(path), (self._top,))
            if node is not None and not node.is_derived():
                node.exists()  # which puts it into its variant directory
        return self._nodes[path]

    def may_change(self, path: str) -> bool:
        """Whether this run of scons may write the file."""
        return path.endswith(".mod") or (self.node(path) is not None and self.node(path).is_derived())

    def hash(self, path: str) -> str | None:
        if path in self._hashes:
            return self._hashes[path]
        may_change = self.may_change(path)
        try:
            with open(self.full(path), "rb") as file:
                digest = sys.intern(hashlib.sha256(file.read()).hexdigest())
        except OSError:
            digest = None
        if not may_change:
            self._hashes[path] = digest
        return digest

    def changed_since(self, lookup: Lookup, started: float) -> bool:
        kind, path, digest = lookup
        if kind == "missing" or digest is None:
            return kind in _ABOUT_FILES and (kind == "missing") != (digest is None)
        try:
            return max(os.stat(self.full(path)).st_ctime, os.lstat(self.full(path)).st_ctime) >= started
        except OSError:
            return True


@functools.cache
def project_of(top: Any) -> Project:
    return Project(top)


def _unescaped(path: str) -> str:
    return sys.intern(re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], path))


class Scan:
    """The lookups of one target's command."""

    def __init__(self, env: Any, variable: str, targets: list[Any], sources: list[Any]) -> None:
        self.env, self.target, self.project = env, targets[0], project_of(env.fs.Top)
        self._action = functools.partial(Action(variable), targets, sources)
        self._final: list[Lookup] | None = None
        self.failed = False

    @functools.cached_property
    def _command(self) -> tuple[str, dict[str, str]]:
        """The line for the shell and its environment, just as SCons would run them, but for --scan."""
        lines: list[tuple[str, dict[str, str]]] = []

        def spawn(shell: str, escape: Any, name: str, words: list[str], variables: dict[str, str]) -> int:
            lines.append((" ".join(words), dict(variables)))
            return 0

        scanning = self.env.Override({"SPAWN": spawn, "OCLCC": "$_OCLSCANNER --scan", "_OCLSCANNER": self.env["OCLCC"]})
        self._action(scanning, show=False, execute=True)
        lines.append(("false --scan ", {}))  # for a command that does not run $OCLCC
        line, variables = next(pair for pair in lines if " --scan " in pair[0])
        # What a script's own command does afterwards needs the output.
        for operator in (" && ", " ; "):
            head, scan, tail = line.partition(" --scan ")
            if operator in str(self.env["OCLCCCOM"]) + str(self.env["OCLLINKCOM"]):
                line = head + scan + tail.partition(operator)[0]
        return line, variables

    def lookups(self) -> list[Lookup]:
        """As the files are now. Those that the build makes may change the answer."""
        if self._final is not None:
            return self._final
        line, variables = self._command
        compiler = os.stat(self.env["OCLKIT"].oclcc)
        key = repr((line, compiler.st_size, compiler.st_mtime, *map(variables.get, _SEARCH_VARIABLES)))
        answers = self.project.answers.setdefault(str(self.target.path), {})
        found = answers.get(key)
        if found is None or any(kind in _ABOUT_FILES and self.project.hash(path) != was for kind, path, was in found):
            found, is_reliable = self._run(line, variables)
            answers.pop(key, None)
            if is_reliable:
                answers[key] = found
                for old in list(answers)[:-_ANSWERS_FOR_EACH_TARGET]:
                    del answers[old]
            self.project.changed = True
        if not any(kind in _ABOUT_FILES and self.project.may_change(path) for kind, path, _ in found):
            self._final = found
        return found

    def _run(self, line: str, variables: dict[str, str]) -> tuple[list[Lookup], bool]:
        project = self.project
        while True:
            started = time.time()
            result = subprocess.run(
                line, shell=True, env=variables, cwd=project.full(""), stdin=subprocess.DEVNULL, capture_output=True
            )
            self.failed = result.returncode != 0
            parts = (text.partition(" ") for text in os.fsdecode(result.stdout).split("\n"))
            pairs = [(sys.intern(kind), _unescaped(path)) for kind, _, path in parts if path]
            new = {path for kind, path in pairs if kind in _ABOUT_FILES and not project.knows(path)}
            found = [(kind, path, project.hash(path) if kind in _ABOUT_FILES else None) for kind, path in pairs]
            changed = {lookup[1] for lookup in found if project.changed_since(lookup, started)}
            # Files reach a variant directory only once we ask for them, and may then lead to more.
            if not any(project.knows(path) for path in changed & new):
                return found, not changed and not self.failed
