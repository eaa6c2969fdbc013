"""Small projects for the tests of OclBuilder."""

import json
import re
from pathlib import Path

from support import scons, write

# Runs the kernel `answer` of a module, and prints what it wrote.
MAIN = """
    #include "kernels.hpp"
    #include <cstdio>
    int main() {
      oclkit::Device device;
      oclkit::Buffer<int> out(device, 1);
      kernels::answer(device, out);
      std::printf("%d\\n", out.read()[0]);
    }
"""
NO_PROBES = {"OPENCL_GPU": "NONE", "OPENCL_CPU": "NONE", "OPENCL_ACC": "NONE"}
VARIABLES = {"NVIDIA": "NVSDKCUDA_ROOT", "AMD": "AMDAPPSDKROOT", "Intel": "INTELOCLSDKROOT"}
NO_SDK = dict.fromkeys(VARIABLES.values(), "none")


def fake_sdks(*vendors):
    write({f"{vendor} sdk/include/CL/maker.h": f'#define MAKER "{vendor}"\n' for vendor in vendors})
    return NO_SDK | {VARIABLES[vendor]: Path(f"{vendor} sdk").resolve() for vendor in vendors}


def kernel(expression, before=""):
    return f"#include <oclkit/kernel.h>\n{before}\nOCL_KERNEL void answer(int *out) {{ *out = {expression}; }}\n"


def new_build(script):
    """An SConstruct that has `env`. It makes only the image that the tests of the build graph need."""
    return (
        "from OclBuilder import *\nenv = initOcl(Environment(OCLFLAGS=['--images=native']), legacy=False)\n"
        + re.sub(r"(?m)^ {12}", "", script)
    )


def made(*arguments, **keywords):
    """Runs scons, and returns the names of the files that its commands wrote with -o."""
    return {Path(name).name for name in re.findall(r" -o (\S+)", scons(*arguments, **keywords).stdout)}


def assert_up_to_date(*arguments, **keywords):
    lines = scons(*arguments, **keywords).stdout.splitlines()
    assert [line for line in lines if not line.startswith("OclKit: ")] == ["scons: `.' is up to date."], lines


def files():
    return {str(path) for path in Path().rglob("*") if not path.name.startswith(".sconsign")}


def ask(expression, *arguments, script="env = initOcl()", env=None):
    """The value of a Python expression at the end of an SConstruct. Nothing is built."""
    write(
        {
            "SConstruct": "import json, OclBuilder\nfrom OclBuilder import *\n"
            f"{script}\nprint(json.dumps({expression}, default=list))\nExit(0)\n"
        }
    )
    return json.loads(scons(*arguments, env=env).stdout.splitlines()[-1])
