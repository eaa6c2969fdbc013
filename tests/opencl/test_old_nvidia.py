"""A GPU or driver that is too old for our PTX gets the portable image."""

import pytest
from mock_driver import mock, take_log
from opencl.kit import module
from support import write
from toolchain.kit import MARKS, assert_mentions, needs_cuda

pytestmark = needs_cuda
MAXWELL = "&COMPUTE_CAPABILITY_MAJOR_NV=5&COMPUTE_CAPABILITY_MINOR_NV=2"
PASCAL = "&COMPUTE_CAPABILITY_MAJOR_NV=6&COMPUTE_CAPABILITY_MINOR_NV=0"


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nvidia")
    write({folder / "k.c": "int count; OCL_KERNEL void k(int *x) { *x = ++count; }"})
    return module(*MARKS, folder / "k.c", "--images=nvidia,portable", directory=folder)


@pytest.mark.parametrize(
    ("gpu", "driver", "kind"),
    [(PASCAL, "450.36", "binary"), (MAXWELL, "580.1", "source"), (PASCAL, "440.118", "source")],
)
def test_the_image_suits_the_gpu_and_its_driver(launch, linked, gpu, driver, kind):
    assert not launch(linked, "k:1:1:1", env=mock(f"NVIDIA CUDA|gpu=GPU{gpu}", OCLKIT_MOCK_VERSION=driver))[0].error
    assert {line.split()[1] for line in take_log("build")} == {kind}


@pytest.mark.parametrize(
    ("gpu", "driver", "words"), [(MAXWELL, "580.1", ["6.0", "has 5.2"]), (PASCAL, "440.118", ["driver 450", "440.118"])]
)
def test_forcing_ptx_gives_the_reason(launch, linked, gpu, driver, words):
    env = mock(f"NVIDIA CUDA|gpu=GPU{gpu}", OCLKIT_MOCK_VERSION=driver, OCLKIT_IMAGE="nvidia")
    assert_mentions(launch(linked, "k:1:1:1", env=env)[0].error, *words)
