"""Each example compares the device's result with the host's, and exits with 1 if they differ."""

import math
import re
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


def test_the_fields_libraries():
    build_example("plasma")
    output = run("./plasma").stdout
    assert output.endswith(": same as the host\n")
    # A cold plasma of frequency 1 has turned this part of its kinetic energy into the field's.
    assert float(output.split()[2]) == pytest.approx(0.01**2 / 4 * math.sin(1.9) ** 2, rel=0.02)


def test_ray_tracer():
    build_example("ray-tracer")
    assert run("./ray-tracer").stdout.endswith(": same as the host\n")
    magic, size, _, pixels = Path("ray-tracer.ppm").read_bytes().split(b"\n", 3)
    assert (magic, size, len(pixels)) == (b"P6", b"480 270", 3 * 480 * 270)

    def colour_around(x, y):
        return [sum(pixels[3 * (y * 480 + x + k) + channel] for k in range(8)) for channel in range(3)]

    sky, matte_sphere = colour_around(20, 10), colour_around(130, 115)
    assert sky[0] < sky[1] < sky[2] and matte_sphere[0] > 1.5 * max(matte_sphere[1:])


def test_finite_elements():
    build_example("finite-elements")
    output = run("./finite-elements").stdout
    assert output.endswith(": same as the host\n")
    # Euler and Bernoulli's theory gives 3 rho g L^4 / (2 E h^2). Coarse tetrahedra are somewhat stiffer.
    theory = 3 * 1000 * 9.81 * 0.6**4 / (2 * 5e6 * 0.1**2)
    assert 0.7 < float(re.search(r"sags by (\S+) mm", output)[1]) / 1000 / theory < 1


def test_mandelbrot():
    build_example("mandelbrot")
    assert run("./mandelbrot").stdout.endswith(": same as the host\n")
    magic, size, _, pixels = Path("mandelbrot.ppm").read_bytes().split(b"\n", 3)
    assert (magic, size, len(pixels)) == (b"P6", b"1000 750", 3 * 1000 * 750)

    def is_black(c):
        at = 3 * (round((1.2 - c.imag) / 0.0032) * 1000 + round((c.real + 2.2) / 0.0032))
        return pixels[at : at + 3] == bytes(3)

    assert [is_black(c) for c in (0j, -1 + 0j, -0.12 + 0.74j, 0.5 + 0j, -0.75 + 0.3j)] == [True] * 3 + [False] * 2
