"""Each example compares the device's result with the host's, and exits with 1 if they differ."""

import shutil
from pathlib import Path

import pytest
from support import ROOT, run, scons


def build_example(name):
    shutil.copytree(ROOT / "examples" / name, "project")
    assert "warning" not in scons(cwd="project").stderr
    # The program must need nothing from its project.
    shutil.move(f"project/{name}", name)
    shutil.rmtree("project")


@pytest.mark.parametrize(
    "name", ["saxpy", "nbody", "reduce", "xxhash", "conjugate-gradient", "shallow-water", "cross-sections"]
)
def test_example(name):
    build_example(name)
    assert run(f"./{name}").stdout.endswith(": same as the host\n")
    assert "libOclWrapper" not in run("readelf", "-d", name).stdout
    assert "no such device" in run(f"./{name}", env={"OCLKIT_DEVICE": "no such device"}, status=1).stderr


def test_mandelbrot():
    build_example("mandelbrot")
    assert run("./mandelbrot").stdout.endswith(": same as the host\n")
    magic, size, _, pixels = Path("mandelbrot.ppm").read_bytes().split(b"\n", 3)
    assert (magic, size, len(pixels)) == (b"P6", b"1000 750", 3 * 1000 * 750)

    def is_black(c):
        at = 3 * (round((1.2 - c.imag) / 0.0032) * 1000 + round((c.real + 2.2) / 0.0032))
        return pixels[at : at + 3] == bytes(3)

    assert [is_black(c) for c in (0j, -1 + 0j, -0.12 + 0.74j, 0.5 + 0j, -0.75 + 0.3j)] == [True] * 3 + [False] * 2
