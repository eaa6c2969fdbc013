"""The cache under many processes, killed writers and bad disks."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from mock_driver import mock, take_log
from support import BUILD, write

TEXT = "".join(f"// line {number}\n" for number in range(20_000)) + "kernel void k() {}\n"
NOBODY = 65534


@pytest.fixture
def start():
    """Starts a build of k.cl. At `room` bytes the kernel kills a writer with SIGXFSZ, or else its write fails."""
    write({"k.cl": TEXT})
    environment = {name: str(value) for name, value in {**os.environ, **mock()}.items() if value is not None}

    def begin(room=None, killed=False, settings=None, prefix=()):
        def limit():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL if killed else signal.SIG_IGN)

        # Each waits for the end of its input, so that all can begin at once.
        return subprocess.Popen(
            [*prefix, "sh", "-c", 'read -r _; exec "$0" binary k.cl', BUILD / "tests/runtime-probe"],
            env={**environment, **(settings or {})},
            preexec_fn=limit if room else None,  # noqa: PLW1509
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return begin


def release(processes):
    for process in processes:
        process.stdin.close()
        process.stdin = None


def survives(process):
    """Returns its messages."""
    output, messages = process.communicate(timeout=120)
    assert process.returncode == 0, messages
    assert output.count("of the mock") == 1
    assert TEXT in output
    return messages


def leftovers():
    return list(Path("cache").glob("*.oclkit-*"))


def test_32_processes_of_which_some_die_while_writing(start):
    early = start(room=100_000, killed=True)
    early.communicate()
    assert early.returncode == -signal.SIGXFSZ
    assert [path.stat().st_size for path in Path("cache").iterdir()] == [100_000]

    def remove(entry):
        entry.unlink()

    def empty(entry):
        entry.write_bytes(b"")

    def cut(entry):
        os.truncate(entry, 150_000)

    def change(entry):
        entry.write_bytes(entry.read_bytes().replace(b"line 777\n", b"line 778\n"))

    for damage in [None, remove, empty, cut, change]:
        if damage:
            (entry,) = Path("cache").glob("*.oclkit")
            damage(entry)
        doomed = [start(room=20_000 * (number + 1), killed=True) for number in range(8)]
        others = [start() for _ in range(24)]
        release(doomed + others)
        assert [survives(process) for process in others] == [""] * 24
        for process in doomed:  # it lives if it finds another's entry
            output, _ = process.communicate(timeout=120)
            assert process.returncode == -signal.SIGXFSZ or (process.returncode == 0 and TEXT in output)
        assert take_log("build source")
        survives(start())
        assert take_log("build") == ["build binary of the mock"]
    print(f"{len(leftovers())} writers were killed")

    for path in leftovers():
        os.utime(path, (0, 0))
    survives(start(settings={"OCLKIT_MOCK_VERSION": "2"}))
    assert leftovers() == []


def test_full_disk(start):
    assert survives(start(room=4096)).count("without a cache") == 1
    assert list(Path("cache").iterdir()) == []


def test_read_only_directory(start):
    # Without this capability, root has to obey permissions too.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    if subprocess.run([*prefix, "true"], check=False).returncode != 0:
        pytest.skip("root cannot give up its right to write everywhere")
    survives(start())
    Path("cache").chmod(0o500)
    take_log()
    assert survives(start(prefix=prefix)) == ""
    assert take_log("build") == ["build binary of the mock"]
    messages = survives(start(prefix=prefix, settings={"OCLKIT_MOCK_VERSION": "2"}))
    assert messages.count("without a cache") == messages.count("Permission denied") == 1


@pytest.mark.parametrize("kind", ["directory", "pipe", "huge", "foreign"])
def test_something_else_in_an_entrys_place(start, kind):
    if kind == "foreign" and os.geteuid() != 0:
        pytest.skip("only root can give a file away")
    survives(start())
    (entry,) = Path("cache").iterdir()
    if kind == "foreign":
        os.chown(entry, NOBODY, NOBODY)
    elif kind == "huge":
        os.truncate(entry, 1 << 40)
    else:
        entry.unlink()
        (os.mkdir if kind == "directory" else os.mkfifo)(entry)
    take_log()
    survives(start())
    assert len(take_log("build source")) == 1
