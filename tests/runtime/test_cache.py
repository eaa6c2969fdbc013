"""The cache of driver binaries."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from mock_driver import mock, take_log
from support import write

KERNEL = "kernel void k(global int *out) { out[get_global_id(0)] = VALUE; }"
WITH_HEADERS = {"k.cl": '#include "a.h"\n' + KERNEL, "a.h": '#include "b.h"', "b.h": "#define VALUE 1"}
NO_COMPILER = {"OCLKIT_OCLCC": "/gone/oclcc"}
SOURCE, BINARY = ["build source"], ["build binary"]


@pytest.fixture
def builds(probe):
    """Builds k.cl on the mock, and tells what the driver was given."""
    write({"k.cl": "#define VALUE 1\n" + KERNEL})

    def build(options="", **settings):
        probe("layer", options, "k.cl", env=mock(**settings))
        return [line[:12] for line in take_log("build")]

    return build


def entries():
    return sorted(Path("cache").iterdir())


def test_key_covers_headers_options_and_driver(builds):
    write(WITH_HEADERS)
    assert [builds(), builds()] == [SOURCE, BINARY]
    before = os.stat("b.h")
    write({"b.h": "#define VALUE 2"})
    os.utime("b.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [builds(), builds()] == [SOURCE, BINARY]
    assert builds("-DX=1") == SOURCE
    assert builds(OCLKIT_MOCK_VERSION="581") == SOURCE
    assert builds(platforms="Mock|gpu=../other") == SOURCE


def test_a_source_without_headers_needs_no_compiler(builds):
    write({"k.cl": "// No header is included.\n#define VALUE 1\n" + KERNEL})
    assert [builds(**NO_COMPILER), builds(**NO_COMPILER)] == [SOURCE, BINARY]


@pytest.mark.parametrize("oclcc", ["/gone/oclcc", "/bin/false"])
def test_headers_are_left_to_the_driver_until_oclcc_has_expanded_them(builds, oclcc):
    write(WITH_HEADERS)
    assert [builds(OCLKIT_OCLCC=oclcc), builds(OCLKIT_OCLCC=oclcc)] == [SOURCE, SOURCE]
    assert [builds(), builds(**NO_COMPILER)] == [SOURCE, BINARY]
    write({"b.h": "#define VALUE 2"})
    assert builds(**NO_COMPILER) == SOURCE


def test_key_covers_every_branch_and_a_header_that_appears(builds):
    source = "#ifdef ONLY_THE_DRIVER_KNOWS\n# /* */ inc\\\nlude \\\n<v.h>\n#endif\n" + KERNEL
    write({"k.cl": source, "far/v.h": "#define VALUE 1"})
    for change in [{}, {"far/v.h": "#define VALUE 2"}, {"near/v.h": "#define VALUE 3"}]:
        write(change)
        assert [builds("-Inear -Ifar"), builds("-Inear -Ifar")] == [SOURCE, BINARY]


def test_rejected_binary_is_rebuilt(builds):
    builds()
    assert builds(OCLKIT_MOCK_FAIL="clBuildProgram:1") == SOURCE


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:-20] + b"?" + b[-19:]])
def test_damaged_entry_is_a_miss(builds, damage):
    builds()
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [builds(), builds()] == [SOURCE, BINARY]


def test_failed_build_stores_nothing(builds, probe):
    result = probe("layer", "", "k.cl", env=mock(OCLKIT_MOCK_FAIL="clBuildProgram:1"), status=3)
    assert "error -5 in 'clBuildProgram'" in result.stderr
    assert "the mock's log" in result.stderr
    assert builds() == SOURCE


def test_cache_is_private_and_distrusts_others(builds):
    builds()
    (entry,) = entries()
    assert entry.stat().st_mode & 0o077 == 0 == entry.parent.stat().st_mode & 0o077
    entry.chmod(0o666)
    assert builds() == SOURCE


def test_modes(builds, probe):
    assert builds(OCLKIT_CACHE="read-only") == SOURCE
    assert not Path("cache").exists()
    builds()
    assert builds(OCLKIT_CACHE="read-only") == BINARY
    assert builds(OCLKIT_CACHE="off") == SOURCE
    assert builds(OCLKIT_CACHE_SKIP="mock") == SOURCE
    assert "OCLKIT_CACHE is 'maybe'" in probe("layer", "", "k.cl", env=mock(OCLKIT_CACHE="maybe"), status=3).stderr


def test_an_entry_over_the_limit_leaves_the_others(builds):
    builds()
    write({"k.cl": KERNEL + "// " + "x" * 2_000_000})
    before = entries()
    assert builds(OCLKIT_CACHE_SIZE=1) == SOURCE
    assert entries() == before


def test_size_limit_removes_only_our_oldest_entries(builds):
    write({"k.cl": KERNEL + "// " + "x" * 400_000, "cache/notes.txt": "x" * 2_000_000})
    for number in range(4):
        builds(f"-DN={number}", OCLKIT_CACHE_SIZE=1)
    assert len(entries()) == 3
    assert Path("cache/notes.txt").exists()
    assert [builds("-DN=3"), builds("-DN=0")] == [BINARY, SOURCE]


@pytest.mark.parametrize("settings", [{"OCLKIT_CACHE_DIR": "k.cl/cache"}, {"OCLKIT_CACHE_DIR": None, "HOME": None}])
def test_no_place_for_a_cache_warns_once(builds, probe, settings):
    result = probe("layer", "", "k.cl", env=mock(XDG_CACHE_HOME=None, **settings))
    assert result.stderr.count("without a cache") == 1


def test_default_place_with_spaces_and_accents(builds):
    home = {"OCLKIT_CACHE_DIR": None, "XDG_CACHE_HOME": None, "HOME": Path("hé là").resolve()}
    assert [builds(**home), builds(**home)] == [SOURCE, BINARY]
    assert len(list(Path("hé là/.cache/oclkit").iterdir())) == 1


def test_many_processes_while_entries_vanish(builds, probe):
    environment = mock()

    def build_and_remove(number):
        probe("layer", "", "k.cl", env=environment)
        for entry in Path("cache").glob("*.oclkit") if number % 4 == 0 else []:
            entry.unlink(missing_ok=True)

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(build_and_remove, range(48)))
    assert len(take_log("launch")) == 48
    assert all(entry.suffix == ".oclkit" for entry in entries())


def test_include_paths_do_not_reach_the_driver(builds, probe):
    write(WITH_HEADERS)
    probe("layer", "-I 'a b' -DX=1 -Iother", "k.cl", env=mock())
    assert take_log("build") == ["build source -DX=1"]
