"""What `pip install` calls. The wheel holds the package `oclkit`, and in that the parts of the toolkit that it uses."""

import base64
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from pathlib import Path

from install import entries

CHECKOUT = Path(__file__).resolve().parents[1]
VERSION = (CHECKOUT / "VERSION").read_text().strip()
TOOLS = ("oclcc", "oclinfo")
EXTENSION = f"lib/_oclkit{sysconfig.get_config_var('EXT_SUFFIX')}"


def build() -> None:
    # pip hides the system's packages, of which SCons is one.
    hidden = ("PYTHONPATH", "PYTHONNOUSERSITE")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    targets = [f"build/{name}" for name in (EXTENSION, "lib/oclkit", *(f"bin/{tool}" for tool in TOOLS))]
    command = ["scons", "-Q", "-s", f"PYTHON={sys.executable}", *targets]
    if not shutil.which("scons") or subprocess.call(command, cwd=CHECKOUT, env=environment) != 0:
        sys.exit("cannot build OclKit; it needs the packages that `bin/install-packages build fortran` installs")


def contents() -> Iterator[tuple[str, Path]]:
    stage = CHECKOUT / "build"
    package = stage / "lib/oclkit/python"
    yield from ((str(path.relative_to(package)), path) for path in entries(package / "oclkit"))
    private = [path for path in entries(stage / "lib/oclkit") if path.is_file() and not path.is_relative_to(package)]
    for path in [stage / EXTENSION, *(stage / "bin" / tool for tool in TOOLS), *private]:
        yield f"oclkit/{path.relative_to(stage)}", path


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    build()
    python = "cp{}{}".format(*sys.version_info)
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"
    name, information = f"oclkit-{VERSION}-{tag}.whl", f"oclkit-{VERSION}.dist-info"
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: oclkit\nVersion: {VERSION}\nLicense: MIT\n"
        "Summary: Kernels in C, C++ and Fortran on any OpenCL device\nRequires-Python: >=3.10\nRequires-Dist: numpy\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: oclkit\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": "[console_scripts]\n" + "".join(f"{tool} = oclkit._tools:main\n" for tool in TOOLS),
        "LICENSE": (CHECKOUT / "LICENSE").read_text(),
    }
    with zipfile.ZipFile(Path(wheel_directory, name), "w", strict_timestamps=False) as wheel:
        for place, path in contents():
            wheel.write(path, place)
        for place, text in texts.items():
            wheel.writestr(f"{information}/{place}", text)
        record = ""
        for entry in wheel.infolist():
            digest = base64.urlsafe_b64encode(hashlib.sha256(wheel.read(entry)).digest()).rstrip(b"=").decode()
            record += f"{entry.filename},sha256={digest},{entry.file_size}\n"
        wheel.writestr(f"{information}/RECORD", f"{record}{information}/RECORD,,\n")
    return name
