"""examples/heat, and what the runtime does for ranks, under a real mpirun that keeps to this machine."""

import json
import re
import shutil
from pathlib import Path

import pytest
from hosts.needs import needs_flang, needs_mpi
from mock_driver import mock
from support import ROOT, run, scons, write

LOCAL = "--host localhost --mca pml ob1 --mca btl self,vader".split()
# Open MPI 5 lacks these, and ignores them here.
LOCAL_BEFORE_5 = {"OMPI_MCA_oob_tcp_if_include": "lo", "OMPI_MCA_plm": "isolated"}


def mpirun(ranks, *command, env=None):
    options = ["--allow-run-as-root", "--oversubscribe", *LOCAL]
    return run("mpirun", *options, "-n", ranks, *command, env={**LOCAL_BEFORE_5, **(env or {})})


@pytest.fixture(scope="module")
def heat(tmp_path_factory):
    project = tmp_path_factory.mktemp("heat") / "project"
    shutil.copytree(ROOT / "examples/heat", project)
    assert "warning" not in scons(cwd=project).stderr.lower()
    return project / "heat"


@needs_mpi
@needs_flang
def test_heat_is_the_same_on_any_number_of_ranks(heat):
    pictures = set()
    for ranks in (1, 2, 4):
        printed = mpirun(ranks, heat, 30, 40).stdout
        assert f" {ranks} ranks" in printed and printed.endswith(": same as the host\n")
        pictures.add(Path("heat.ppm").read_bytes())
    (picture,) = pictures
    magic, size, _, pixels = picture.split(b"\n", 3)
    assert (magic, size, len(pixels)) == (b"P6", b"30 30", 3 * 30 * 30)

    def brightness(x, z):
        return sum(pixels[3 * (30 * (30 - z) + x - 1) :][:3])

    assert brightness(10, 9) > 700 > brightness(21, 21) > 100 > brightness(27, 3)


@needs_mpi
@needs_flang
def test_ranks_share_a_cache_and_write_their_own_traces(heat):
    settings = {"OCLKIT_IMAGE": "portable", "OCLKIT_CACHE_DIR": Path("cache").resolve(), "OCLKIT_TRACE": "run.json"}
    result = mpirun(3, heat, 12, 5, env=settings)
    assert result.stdout.endswith(": same as the host\n") and result.stderr.count("trace written to") == 3
    assert sorted(path.name for path in Path().glob("*.json")) == ["run.0.json", "run.1.json", "run.2.json"]
    for rank, neighbours in enumerate([1, 2, 1]):
        events = json.loads(Path(f"run.{rank}.json").read_text())["traceEvents"]
        assert events[0]["args"]["name"] == f"rank {rank}"
        assert sum(event["name"] == "diffuse" for event in events) == 5
        assert sum(event.get("args") == {"bytes": 8 * 14 * 14} for event in events) == 2 * 5 * neighbours
    warm = mpirun(3, heat, 12, 5, env={**settings, "OCLKIT_TRACE": None, "OCLKIT_LOG": 1})
    assert warm.stdout.endswith(": same as the host\n")
    assert "cache hit" in warm.stderr and "cache miss" not in warm.stderr


@needs_flang
def test_heat_without_mpi_or_shared_fortran_libraries():
    shutil.copytree(ROOT / "examples/heat", ".", dirs_exist_ok=True)
    scons("mpi=0", "static=1")
    assert not re.search("mpi|gfortran|quadmath|OclWrapper", run("readelf", "-d", "heat").stdout)
    assert run("./heat", 20, 10).stdout.endswith(": same as the host\n")


@needs_mpi
def test_each_rank_takes_its_own_device(link_line):
    source = """
        #include <oclkit/oclkit.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
          oclkit_device *device;
          oclkit_device_info info;
          oclkit_check(oclkit_open(&device, NULL));
          oclkit_check(oclkit_describe(device, &info));
          printf("%s %s\\n", getenv("OMPI_COMM_WORLD_RANK"), info.name);
        }
    """
    write({"main.c": source})
    run("gcc", "main.c", *link_line)

    def chosen(**settings):
        printed = mpirun(4, "./a.out", env=mock("Mock|cpu=Host|gpu=A|gpu=B|gpu=C", **settings)).stdout
        return [line.split()[1] for line in sorted(printed.splitlines())]

    assert chosen() == ["A", "B", "C", "A"]
    assert chosen(SLURM_LOCALID=0) == ["A", "B", "C", "A"]
    assert chosen(OCLKIT_DEVICE="gpu#1") == ["B"] * 4
