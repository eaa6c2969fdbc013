"""C programs must do under `oclcc --run` what they do when gcc builds them."""

import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, run, write

HERE = ROOT / "tests/conformance"
PROGRAMS = sorted(f"{path.parent.name}/{path.stem}" for path in HERE.glob("*/*.c"))
LIBRARIES = [name for name in PROGRAMS if name.startswith("libraries/")]
POCL = "Portable Computing Language"
OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")


def outcome(result):
    return result.returncode, result.stdout, result.stderr


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    executable = tmp_path_factory.mktemp("gcc") / "reference"
    references = {}

    def compare(name, level, **env):
        source = HERE / f"{name}.c"
        if name not in references:
            run("gcc", "-w", "-ffp-contract=off", source, "-o", executable, "-lm", "-latomic")
            references[name] = outcome(run(executable, status=None))
        assert references[name][1], "the program prints nothing"
        assert outcome(run("oclcc", "--run", "-w", level, source, status=None, env=env)) == references[name]

    return compare


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_on_the_device(compare, name, level):
    compare(name, level, OCLKIT_IMAGE=os.environ.get("OCLKIT_IMAGE", "portable"))


@pytest.mark.parametrize(
    "name", sorted({*PROGRAMS[::5], *LIBRARIES, "complex/functions", "stdlib/host_code_never_reached"})
)
def test_as_machine_code(compare, name):
    compare(name, "-O2", OCLKIT_IMAGE="native", OCLKIT_DEVICE=POCL)


@pytest.mark.skipif(not shutil.which("nvidia-smi"), reason="needs an NVIDIA GPU")
@pytest.mark.parametrize("name", LIBRARIES)
def test_libraries_in_the_nvidia_image(compare, name):
    compare(name, "-O2", OCLKIT_IMAGE="nvidia", OCLKIT_DEVICE="NVIDIA")


@pytest.mark.skipif(not OCLGRIND.exists(), reason="needs Oclgrind")
@pytest.mark.parametrize(("name", "level"), [(name, f"-O{i % 2 * 2}") for i, name in enumerate(PROGRAMS[::6])])
def test_makes_no_invalid_access(compare, name, level):
    """Oclgrind reports them on stderr, which is compared too."""
    write({"vendors/oclgrind.icd": f"{OCLGRIND}\n"})
    compare(name, level, OCLKIT_IMAGE="portable", OCLKIT_DEVICE="Oclgrind", OCL_ICD_VENDORS=Path("vendors").resolve())


def test_csmith():
    assert "6 passed" in run(ROOT / "bin/csmith-run", "1-6", "--gcc-timeout=10", timeout=900).stdout
