"""Helpers for tests that drive real programs. Each test starts in an empty directory of its own."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


def run(*command, status=0, env=None, cwd=None, timeout=300):
    """Runs a command and checks its exit status (None: any). In `env`, None removes a variable."""
    merged = {name: str(value) for name, value in {**os.environ, **(env or {})}.items() if value is not None}
    result = subprocess.run(
        [str(word) for word in command],
        env=merged,
        cwd=cwd,
        timeout=timeout,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    assert status is None or result.returncode == status, (
        f"{result.args} ended with {result.returncode}, not {status}\n{result.stdout}\n{result.stderr}"
    )
    return result


def write(files):
    """Writes {path: text or bytes}; text is dedented."""
    for name, content in files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())


# For a module that has only machine code, whatever device the other tests run on.
ON_CPU = {"OCLKIT_DEVICE": "Portable Computing Language", "OCLKIT_IMAGE": None}


def on_nvidia():
    """Whether the tests' device is on NVIDIA's driver, whose own faults docs/drivers.md lists."""
    platforms = json.loads(run("oclinfo", "--json").stdout)["platforms"]
    return any("NVIDIA" in one["name"] for one in platforms for device in one["devices"] if device["selected"])


def scons(*arguments, **keywords):
    return run(os.environ.get("OCLKIT_TEST_SCONS", "scons"), "-Q", *arguments, **keywords)
