"""Devices that must not be the default, GPUs with two drivers, and ranks' cores: in each interface, on the mock."""

import json

import pytest
from layers.kit import PROGRAMS, build_cxx, need_mock
from mock_driver import mock
from support import BUILD, run, write

INTERFACES = ["device", "all", "oclwrapper", "oclalgo", "helper", "libcl", "telajax"]
# A platform, a text that names its device, and the reason.
UNSUITABLE = [
    ("rusticl|cpu=llvmpipe (LLVM 15.0.6, 256 bits)", "rusticl", "gives wrong results"),
    ("Intel(R) FPGA Emulation Platform for OpenCL(TM)|acc=Intel(R) FPGA Emulation Device", "fpga", "an emulator"),
    ("Altera SDK|acc=SimulatorDevice : Multi-process Simulator", "altera", "an emulator"),
    ("Clover|gpu=Radeon&VERSION=OpenCL 1.1 Mesa 22.3.6", "radeon", "lacks OpenCL 1.2"),
]
BUSY = "Cards|gpu=Busy&AVAILABLE=0"
MACHINE = ";".join([BUSY, *(platform for platform, _, _ in UNSUITABLE), "Intel(R) OpenCL|cpu=Xeon"])


@pytest.fixture(scope="module")
def choice(tmp_path_factory, user_environment):
    need_mock()
    libraries = ["-lOCLAlgo", "-ltelajax", "-lOclWrapper", "-lopencl-helper", "-lcl", "-lOpenCL"]
    output = tmp_path_factory.mktemp("choice") / "main"
    program = build_cxx(output, f"-I{BUILD}/OpenCLIntegration", PROGRAMS / "choice.cc", *libraries, standard="c++17")

    def choose(platforms, *words, status=0, **settings):
        result = run(program, *words, env=mock(platforms, **settings), status=status)
        return result.stderr if status else result.stdout.splitlines()

    return choose


@pytest.mark.parametrize("interface", [*INTERFACES, "filter"])
def test_unsuitable_devices_are_passed_over(choice, interface):
    assert choice(MACHINE, interface) == ["Xeon"]
    assert choice(MACHINE, interface, SLURM_LOCALID=1) == ["Xeon"]
    for selector in ("cpu", "cpu#0", "intel"):
        assert choice(MACHINE, interface, OCLKIT_DEVICE=selector) == ["Xeon"]
    assert choice(f"{BUSY}|gpu=Free", interface) == ["Free"]


@pytest.mark.parametrize("interface", INTERFACES)
def test_they_are_used_only_when_named(choice, interface):
    for platform, name, reason in UNSUITABLE:
        kind, device = platform.split("|")[1].split("&")[0].split("=")
        for selector in (None, kind):
            message = choice(platform, interface, status=1, OCLKIT_DEVICE=selector)
            assert reason in message and "OCLKIT_DEVICE=0:0" in message
        for selector in (name, "1:0"):
            assert choice(f"Host|cpu=Xeon;{platform}", interface, OCLKIT_DEVICE=selector) == [device]
    for selector in (None, "busy", "0:0"):
        assert "not available" in choice(BUSY, interface, status=1, OCLKIT_DEVICE=selector)


def test_what_a_program_asks_for(choice):
    assert choice(MACHINE, "device", "clover") == choice(MACHINE, "oclalgo", "radeon") == ["Radeon"]
    assert choice(MACHINE, "device", "llvmpipe", OCLKIT_DEVICE="cpu")[0].startswith("llvmpipe")
    assert choice(MACHINE, "filter", OCLKIT_DEVICE="clover") == ["Radeon", "Xeon"]
    assert "lacks OpenCL 1.2" in choice(MACHINE, "oclwrapper", "gpu", status=1).splitlines()[0]
    assert choice(MACHINE, "oclwrapper", "gpu", OCLKIT_DEVICE="cpu") == ["Xeon"]
    assert choice(MACHINE, "fpga") == ["Intel(R) FPGA Emulation Device"]
    assert choice("Oclgrind|gpu=Oclgrind Simulator", "libcl") == ["Oclgrind Simulator"]
    assert choice("Oclgrind|gpu=Oclgrind Simulator;Host|cpu=Xeon", "libcl") == ["Xeon"]
    assert choice("Board|acc=FPGA&COMPILER_AVAILABLE=0;Host|cpu=Xeon", "device") == ["Xeon"]


def test_indices(choice):
    assert choice(MACHINE, "oclwrapper", -1, 0) == ["Xeon"]
    assert choice(MACHINE, "oclwrapper", 4, 0) == ["Radeon"]
    assert choice(MACHINE, "oclwrapper", 0, 0, OCLKIT_DEVICE="cpu") == ["Xeon"]
    assert choice(f"{BUSY}|gpu=Free", "oclwrapper", -1, 1) == ["Free"]
    assert "not available" in choice(f"{BUSY}|gpu=Free", "oclwrapper", -1, 0, status=1)


def by_address(number):
    return f"&EXTENSIONS=cl_khr_pci_bus_info&PCI_BUS_INFO_KHR=0,{number},0,0"


def by_uuid(number):
    return f"&EXTENSIONS=cl_khr_device_uuid&UUID_KHR={'7,' * 15}{number}"


def by_maker(_):
    return "&VENDOR_ID=0x1002"


@pytest.mark.parametrize("mark", [by_address, by_uuid, by_maker])
@pytest.mark.parametrize(
    "other", ["rusticl|gpu=a{0}|gpu=b{1};ROCm|gpu=A{0}|gpu=B{1}", "One|gpu=A{0}|gpu=B{1};Two|gpu=b{1}"]
)
def test_a_gpu_with_two_drivers_counts_once(choice, mark, other):
    machine = other.format(mark(1), mark(2))
    assert [choice(machine, "device", SLURM_LOCALID=rank)[0] for rank in range(4)] == ["A", "B", "A", "B"]
    assert choice(machine, "all") == ["A", "B"]
    assert choice(machine, "libcl") == ["A"]
    assert choice(machine, "device", "gpu#1") == ["B"]
    assert choice(machine, "device", "1:0") == [machine.split(";")[1].split("=")[1][0]]


def test_different_gpus_under_two_drivers_are_shared_out(choice):
    for first, second in [(by_address(1), by_address(2)), (by_uuid(1), by_uuid(2)), ("", "&VENDOR_ID=0x10de")]:
        machine = f"One|gpu=A{by_maker(1)}{first};Two|gpu=B{second}{by_maker(2)}"
        assert choice(machine, "device", SLURM_LOCALID=1) == ["B"]
    hidden = f"ROCm|gpu=Mine{by_address(1)};rusticl|gpu=Mine{by_address(1)}|gpu=Theirs{by_address(2)}"
    assert choice(hidden, "device", SLURM_LOCALID=1) == ["Mine"]


def test_tools_agree():
    need_mock()
    env = mock(MACHINE)
    platforms = json.loads(run("oclinfo", "--json", env=env).stdout)["platforms"]
    devices = [device for platform in platforms for device in platform["devices"]]
    assert [(device["selected"], "unsuitable" in device) for device in devices] == [(False, True)] * 5 + [(True, False)]
    assert "used only when named: it lacks OpenCL 1.2" in run("oclinfo", env=env).stdout
    assert "OCLKIT_DEVICE=0:0" in run("oclinfo", env=mock(UNSUITABLE[0][0]), status=1).stdout
    assert [run("oclkit-detect", kind, env=env).stdout for kind in ("ACC", "CPU")] == ["NONE", "Intel"]


@pytest.mark.parametrize(
    ("mask", "ranks", "settings", "cores"),
    [
        ("0-63", None, {"SLURM_CPUS_PER_TASK": 1}, 64),
        ("0-63", 4, {}, 16),
        ("0-63", 100, {}, 1),
        ("0-31", 4, {}, 16),  # two ranks on each socket
        ("0-47", 4, {}, 48),  # bound to cores of its own
        ("8-11", 32, {}, 4),
        ("0-15", 4, {"SLURM_CPUS_ON_NODE": 16}, 4),  # the job's cores, which all ranks have
        ("0-3", 4, {"SLURM_CPUS_ON_NODE": 16}, 4),
        ("0-63", 4, {"SLURM_CPUS_PER_TASK": 32, "SLURM_NTASKS": 4}, 32),
        ("0-63", 4, {"SLURM_CPUS_PER_TASK": 64, "SLURM_NTASKS": 1}, 16),
        ("0-63", 4, {"quota": "800000 100000"}, 8),
    ],
)
def test_cores_are_divided_once(choice, mask, ranks, settings, cores):
    write(
        {
            "proc/self/status": f"Name:\tmain\nCpus_allowed_list:\t{mask}\n",
            "sys/devices/system/node/node0/cpulist": "0-31\n",
            "sys/fs/cgroup/cpu.max": settings.get("quota", "max 100000"),
        }
    )
    low, high = map(int, mask.split("-"))
    assert choice("", "cores", high - low + 1, 64, OMPI_COMM_WORLD_LOCAL_SIZE=ranks, **settings) == [str(cores)]
