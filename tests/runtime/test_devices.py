"""Choosing a device, and oclinfo, on the mock driver."""

import json
import shutil
from pathlib import Path

import pytest
from mock_driver import LIBRARY, mock
from support import run, write

MACHINE = "Empty;Broken;Host|cpu=Plain CPU|igpu=Small GPU;Cards|acc=  FPGA: rev/2  |gpu=Twin GPU|gpu=Twin GPU"


@pytest.mark.parametrize(
    ("variable", "request_", "chosen"),
    [
        (None, "", "3:1"),
        ("", "", "3:1"),
        ("CPU", "", "2:0"),
        ("acc", "", "3:0"),
        ("gpu", "", "3:1"),
        ("gpu#0", "", "2:1"),
        ("twin#1", "", "3:2"),
        ("3:2", "", "3:2"),
        ("hOsT", "", "2:1"),
        ("fpga: rev/2", "", "3:0"),
        (None, "selector=gpu#2", "3:2"),
        (None, "selector=2:0", "2:0"),
        (None, "type=gpu", "2:1"),
        (None, "type=gpu platform_index=3 device_index=1", "3:2"),
        (None, "platform_name=card device_name=twin", "3:1"),
        # The variable limits the candidates. Wishes that none of them meets are dropped, and indices count the rest.
        ("cpu", "selector=gpu", "2:0"),
        ("cpu", "type=gpu", "2:0"),
        ("cpu", "platform_name=NVIDIA device_name=GeForce", "2:0"),
        ("cards", "type=acc", "3:0"),
        ("twin", "device_index=1", "3:2"),
        ("twin", "platform_index=0 device_index=0", "3:1"),
        ("gpu", "selector=1:1", "3:2"),
    ],
)
def test_choice(probe, variable, request_, chosen):
    result = probe("choose", *request_.split(), env=mock(MACHINE, OCLKIT_DEVICE=variable))
    assert result.stdout.split()[0] == chosen


@pytest.mark.parametrize(
    ("variable", "request_", "cause"),
    [
        ("tesla", "", "OCLKIT_DEVICE='tesla'"),
        ("gpu#3", "", "gpu#3"),
        ("0:0", "", "0:0"),
        ("9:99999999999", "", "9:99999999999"),
        (None, "selector=tesla", "tesla"),
        (None, "platform_name=tesla", "error -32"),
        (None, "device_index=2", "error -33"),
        ("twin", "device_index=2", "among those of OCLKIT_DEVICE='twin'"),
    ],
)
def test_no_match_lists_the_devices(probe, variable, request_, cause):
    message = probe("choose", *request_.split(), env=mock(MACHINE, OCLKIT_DEVICE=variable), status=3).stderr
    for part in [cause, "3:0 FPGA: rev/2 (acc, Cards)", "Empty has no device", "CL_OUT_OF_HOST_MEMORY"]:
        assert part in message


def test_no_platform(probe):
    assert "No OpenCL platform is installed" in probe("choose", env=mock(""), status=3).stderr


def test_pocl_without_a_device_gets_a_hint(probe):
    assert "POCL_CACHE_DIR" in probe("choose", env=mock("Portable Computing Language"), status=3).stderr


@pytest.mark.parametrize("name", ["OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"])
def test_ranks_share_out_the_best_devices(probe, name):
    def chosen(rank, *words, **settings):
        return probe("choose", *words, env=mock(MACHINE, **{name: rank}, **settings)).stdout.split()[0]

    assert [chosen(rank) for rank in range(3)] == ["3:1", "3:2", "3:1"]
    assert chosen(1, OCLKIT_DEVICE="twin#0") == "3:1"
    assert chosen(1, "platform_index=3", "device_index=1") == "3:1"


def test_oclinfo_json():
    info = json.loads(run("oclinfo", "--json", env=mock('Empty;NVIDIA CUDA|gpu=A "quoted" \\ GPU;B|acc=Card')).stdout)
    assert [platform["name"] for platform in info["platforms"]] == ["Empty", "NVIDIA CUDA", "B"]
    gpu, card = (device for platform in info["platforms"] for device in platform["devices"])
    assert (gpu["name"], gpu["image"], gpu["cuda_arch"], gpu["selected"]) == (
        'A "quoted" \\ GPU',
        "nvidia",
        "sm_90",
        True,
    )
    assert (card["type"], card["image"], card["selected"]) == ("acc", "portable", False)


def test_oclinfo_names_broken_drivers_and_lists_the_rest():
    shutil.copy(LIBRARY, "libabort.so")
    write({"vendors/bad.icd": f"{Path('libabort.so').resolve()}\n", "vendors/gone.icd": "libgone.so\n"})
    report = run("oclinfo", env=mock()).stdout
    assert "* 0:0 Mock GPU (gpu)" in report
    assert "bad.icd): it crashes" in report
    assert "gone.icd): cannot be loaded" in report


def test_oclinfo_finds_nvidias_unregistered_library():
    shutil.copy(LIBRARY, "libnvidia-opencl.so.1")
    report = run("oclinfo", env=mock("", LD_LIBRARY_PATH=Path.cwd()), status=1).stdout
    assert "nvidia.icd" in report
    assert "pocl-opencl-icd" in report


def test_oclinfo_with_a_selector_that_matches_nothing():
    report = run("oclinfo", env=mock(OCLKIT_DEVICE="tesla"), status=1).stdout
    assert "Mock GPU" in report
    assert "OCLKIT_DEVICE='tesla'" in report


def test_the_self_test_passes_in_each_image_and_fails_with_none():
    report = run("oclinfo", "--check").stdout
    assert "The portable image" in report and report.count(" ok\n") == 14 * report.count(" image\n")
    assert report.endswith("The device has passed.\n")
    assert "has passed" not in run("oclinfo", "--check", env={"OCLKIT_DEVICE": "no such device"}, status=1).stdout
