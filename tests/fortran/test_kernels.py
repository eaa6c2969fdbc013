"""Kernels, by feature, against gfortran."""

import re

import pytest
from support import BUILD, ROOT, run

PROGRAM = BUILD / "tests/fortran-compare"


def kernels_in_sources():
    texts = [path.read_text().lower() for path in (ROOT / "tests/fortran/kernels").iterdir()]
    # macros.F90 has two more directives, which its #if lines leave out.
    return sum(text.count("$ocl kernel") for text in texts) - 2


@pytest.mark.parametrize("image", ["native", "portable", "nvidia"])
def test_every_kernel_matches_gfortran(image):
    probe = run(PROGRAM, "saxpy", env={"OCLKIT_IMAGE": None}).stdout
    if image != "portable" and f"ok saxpy ({image})" not in probe:
        pytest.skip(f"the {image} image is not for this {probe.splitlines()[0]}")

    output = run(PROGRAM, env={"OCLKIT_IMAGE": image}, timeout=900).stdout

    assert len(set(re.findall(rf"^ok (\w+) \({image}\)$", output, re.MULTILINE))) == kernels_in_sources()


def test_the_program_needs_no_fortran_library():
    assert not re.search("fortran|flang|quadmath", run("readelf", "-d", PROGRAM).stdout, re.IGNORECASE)
    assert "_Fortran" not in run("nm", "-u", PROGRAM).stdout
