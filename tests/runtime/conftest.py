import pytest
from support import BUILD, run


@pytest.fixture
def probe():
    """Runs a scenario of probe.cc. Status 3 is an oclkit::Error."""
    return lambda *words, **options: run(BUILD / "tests/runtime-probe", *words, **options)
