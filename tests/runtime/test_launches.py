"""What a GPU's driver is asked to do, seen from the mock."""

import pytest
from mock_driver import mock, take_log

NVIDIA = "NVIDIA CUDA|gpu=Mock H100"


@pytest.mark.parametrize(
    ("settings", "build"),
    [
        ({}, "build binary cubin 90"),
        ({"OCLKIT_MOCK_VERSION": "560.3"}, "build binary ptx"),
        ({"OCLKIT_IMAGE": "portable"}, "build source"),
    ],
)
def test_image_on_nvidia(probe, settings, build):
    probe("launches", "copy", "total", env=mock(NVIDIA, **settings))
    (line,) = take_log("build")
    assert line.startswith(build)


@pytest.mark.parametrize(
    ("step", "settings", "parts"),
    [
        ("needy", {}, ["native: the device is not a CPU", "lacks cl_khr_fp64: needy.c:3"]),
        ("copy", {"OCLKIT_IMAGE": "nvidia"}, ["not a GPU on NVIDIA's driver", "OCLKIT_IMAGE is nvidia"]),
        ("copy", {"OCLKIT_IMAGE": "spirv"}, ["must be native, nvidia or portable"]),
        ("deep-group", {}, ["plane: work-group size 32 in y is over the limit of 16"]),
        ("foreign", {"platforms": "Mock|gpu=First|gpu=Second"}, ["argument 2 is a buffer of another device", "Second"]),
    ],
)
def test_refusals(probe, step, settings, parts):
    message = probe("launches", step, env=mock(**settings), status=3).stderr
    assert all(part in message for part in parts), message


def test_the_specialised_copy_runs_only_when_it_is_safe(probe):
    probe("launches", "copy", "overlap", "negative", env=mock())
    assert [line.split()[1] for line in take_log("launch")] == ["copy_fast", "copy", "copy"]


def test_grids(probe):
    probe("launches", "copy", "plane", "total", "tall", env=mock())
    assert take_log("launch") == [
        "launch copy_fast 100096/256",
        "launch plane 1024/128 1000/2",
        "launch total 8192/256",
        "launch total_finish 256/256",
        "launch plane 1/1 65535/1",
        "launch plane 1/1 4465/1",
    ]


def test_a_launch_never_keeps_the_last_ones_range_or_arguments(probe):
    """Under OCLKIT_SERIAL none is."""

    def calls(**settings):
        steps = (
            "copy copy overlap overlap copy back back negative copy half half fresh fresh copy tall tall total total"
        )
        probe("launches", *steps.split(), *["fill"] * 5, env=mock(NVIDIA, OCLKIT_TILING="model", **settings))
        return [line for line in take_log() if line.startswith(("launch", "arguments"))]

    assert calls() == calls(OCLKIT_SERIAL=1)


def test_a_repeated_launch_costs_one_call(probe):
    def totals(count, **settings):
        probe("launches", *["copy"] * count, env=mock(OCLKIT_CACHE="read-only", **settings))
        return [line for line in take_log() if line.startswith(("arguments", "events", "allocate", "queue"))]

    assert totals(1, OCLKIT_TILING="model") == totals(100, OCLKIT_TILING="model")
    # The first few are timed.
    assert totals(10) == totals(100)
    assert "queue with properties 0" in totals(1)
