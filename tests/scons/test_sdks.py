"""Detection of the vendors' SDKs, with fake trees."""

import os
import shutil
from pathlib import Path

import pytest
from scons.projects import NO_SDK, VARIABLES, ask, fake_sdks, kernel, new_build
from support import ROOT, run, scons, write


def sdk_paths(*options, env):
    paths = ask("env['CPPPATH'] + env['LIBPATH']", *options, env=env)
    return [os.path.relpath(path) for path in paths if path.startswith(os.getcwd() + "/") and not path.endswith(".ocl")]


@pytest.mark.parametrize(
    ("options", "vendor", "paths"),
    [
        ("plat=NVIDIA", "NVIDIA", "include OpenCL/common/inc OpenCL/common/inc/CL"),
        ("plat=AMD", "AMD", "include include/CL lib/x86_64"),
        ("plat=MIC", "Intel", "include include/CL lib64"),
        ("plat=AMD sdk=Intel", "Intel", "include include/CL lib64"),
    ],
)
def test_options_choose_the_sdk(options, vendor, paths):
    assert sdk_paths(*options.split(), env=fake_sdks(*VARIABLES)) == [f"{vendor} sdk/{path}" for path in paths.split()]


def test_fpga_sdks():
    write({"altera/x": "", "xilinx/x": ""})
    roots = {"ALTERAOCLSDKROOT": "altera", "AOCL_BOARD_PACKAGE_ROOT": Path("board").resolve(), "SDACCELROOT": "xilinx"}
    assert sdk_paths("plat=Altera", env=roots) == [
        "altera/host/include",
        "altera/host/linux64/lib",
        "board/linux64/lib",
    ]
    assert sdk_paths("plat=Xilinx", env=roots) == ["xilinx/runtime/include/1_2", "xilinx/runtime/lib/x86_64"]


@pytest.mark.parametrize("vendor", VARIABLES)
def test_the_only_sdk_is_used_and_named(vendor):
    program = "#include <CL/maker.h>\n#include <stdio.h>\nint main(void) { puts(MAKER); }"
    write({"SConstruct": new_build('env.Program("main.c")'), "main.c": program})
    assert f"OclKit: {vendor} SDK in {Path.cwd()}/{vendor} sdk;" in scons(env=fake_sdks(vendor)).stdout
    assert run("./main").stdout == vendor + "\n"


def test_without_an_sdk_the_systems_headers_serve():
    write({"SConstruct": new_build('env.Object("main.c")'), "main.c": "#include <CL/cl_platform.h>\ncl_int x;"})
    said = [line for line in scons(env=NO_SDK | {"AMDAPPSDKROOT": "..."}).stdout.splitlines() if "OclKit: " in line]
    assert said[1:] == [
        "OclKit: the system's OpenCL headers; no CUDA, so no nvidia image;"
        " AMDAPPSDKROOT is ignored: '...' is not a directory"
    ]


@pytest.mark.parametrize("way", ["NVSDKCUDA_ROOT", "CUDA_HOME", "CUDA_PATH", "PATH"])
def test_cuda_is_handed_to_the_device_link(way):
    write({"SConstruct": new_build('env.OclModule("m", "k.c")'), "k.c": kernel(1)})
    write({"cuda/nvvm/libdevice/libdevice.10.bc": "", "cuda/bin/nvcc": ""})
    Path("cuda/bin/nvcc").chmod(0o755)
    root = Path("cuda").resolve()
    env = dict.fromkeys(["NVSDKCUDA_ROOT", "CUDA_HOME", "CUDA_PATH"])
    env[way] = f"{root}/bin:{os.environ['PATH']}" if way == "PATH" else root
    assert f" --cuda-path={root} " in scons("-n", env=env).stdout


def test_toolkit_that_is_not_built_says_so():
    for part in ("site_scons", "env", "bin"):
        shutil.copytree(ROOT / part, Path("checkout", part))
    write({"SConstruct": "from OclBuilder import build\nbuild('demo', ['main.cc'], kernels=['k.c'])\n"})
    remedy = f"is missing; run scons in {Path('checkout').resolve()}"
    message = scons(status=2, env={"PYTHONPATH": "checkout/site_scons"}).stderr
    assert "OclKit is not built" in message and remedy in message and "Traceback" not in message
    assert remedy in run("bash", "-c", "source checkout/env/ocl_env.sh").stderr
