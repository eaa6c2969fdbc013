"""Detection and selection of devices, on the mock driver."""

import shutil
from pathlib import Path

import pytest
from mock_driver import LIBRARY, mock
from scons.projects import NO_PROBES, ask, fake_sdks
from support import run, scons, write

CHOICE = "[OclBuilder.dev, OclBuilder.plat]"


def machine(platforms):
    return mock(platforms) | dict.fromkeys(NO_PROBES)


def first_line(env):
    write({"SConstruct": "from OclBuilder import initOcl\ninitOcl(legacy=False)\n"})
    return scons(env=env).stdout.splitlines()[0]


@pytest.mark.parametrize(
    ("platforms", "probes", "choice"),
    [
        ("Empty;Intel(R) OpenCL|cpu=Xeon|igpu=UHD;NVIDIA CUDA|gpu=H100", "NVIDIA Intel NONE", "GPU NVIDIA"),
        ("Intel(R) OpenCL|igpu=UHD;Advanced Micro Devices|gpu=gfx90a", "AMD NONE NONE", "GPU AMD"),
        ("Portable|cpu=pthread-AMD EPYC", "NONE AMD NONE", "CPU AMD"),
        ("Intel(R) OpenCL|cpu=Xeon|acc=Phi", "NONE Intel Intel", "ACC MIC"),
        ("Intel(R) FPGA SDK|acc=Stratix", "NONE NONE Altera", "FPGA Altera"),
        ("Xilinx|acc=Alveo", "NONE NONE Xilinx", "FPGA Xilinx"),
        ("Portable|cpu=Neoverse", "NONE NONE NONE", "CPU NVIDIA"),
        ("Empty", "NONE NONE NONE", "GPU NVIDIA"),
        ("", "NONE NONE NONE", "GPU NVIDIA"),
    ],
)
def test_probes_and_choice(platforms, probes, choice):
    env = machine(platforms)
    assert [run(f"test_{kind}.pl", env=env).stdout for kind in ("gpu", "cpu", "acc")] == probes.split()
    assert ask(CHOICE, env=env) == choice.split()


def test_report():
    found = first_line(machine("Host|cpu=Xeon|acc=Phi;Cards|gpu=Twin|gpu=Twin") | {"OCLKIT_DEVICE": "elsewhere"})
    if any(Path(node).exists() for node in ("/dev/nvidiactl", "/dev/kfd")):  # the mock hides this GPU's driver
        found = found.removesuffix("; a driver has a problem: run oclinfo")
    assert found == "OclKit: found 2 x GPU Twin, CPU Xeon, ACC Phi"
    assert "no OpenCL device here" in first_line(machine(""))


def test_broken_drivers_do_not_hide_the_others():
    env = machine("NVIDIA CUDA|gpu=H100")
    shutil.copy(LIBRARY, "libabort.so")
    write({"vendors/bad.icd": f"{Path('libabort.so').resolve()}\n", "vendors/gone.icd": "libgone.so\n"})
    assert first_line(env) == "OclKit: found GPU H100; a driver has a problem: run oclinfo"


def test_headers_come_from_the_sdk_of_the_best_device():
    env = machine("Intel(R) OpenCL|cpu=Xeon;AMD|gpu=gfx90a") | fake_sdks("NVIDIA", "AMD", "Intel")
    assert [path for path in ask("env['LIBPATH']", env=env) if " sdk/" in path] == [f"{Path.cwd()}/AMD sdk/lib/x86_64"]


def test_machine_code_is_asked_for_the_gpus_that_exist():
    write({"cuda/nvvm/libdevice/libdevice.10.bc": ""})
    cuda = {"NVSDKCUDA_ROOT": "cuda"}
    flags = "env.subst('$OCLLINKCOM')"
    assert "--cuda-arch=sm_90" in ask(flags, env=machine("NVIDIA CUDA|gpu=H100|gpu=H200") | cuda).split()
    assert "--cuda-arch" not in ask(flags, env=machine("AMD|gpu=gfx90a") | cuda)


def test_indices_of_a_platform_and_device():
    env = machine("Intel(R) OpenCL|cpu=Xeon;NVIDIA CUDA|gpu=H100;Intel(R) Graphics|igpu=UHD")
    questions = [("NVIDIA", "GPU"), ("Intel", "GPU"), ("Intel", "CPU"), ("NVIDIA", "CPU"), ("AMD", "GPU")]
    answers = ask(f"[getPlatDevIdxFromPlatDec(*pair) for pair in {questions}]", script="", env=env)
    assert answers == [[1, 0, 0], [2, 0, 0], [0, 0, 0], [1, -1, 2], [-1, -1, 1]]
