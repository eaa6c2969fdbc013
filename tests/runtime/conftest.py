import pytest
from support import BUILD, ROOT, run


@pytest.fixture(autouse=True)
def without_the_drivers_leaks(monkeypatch):
    monkeypatch.setenv("LSAN_OPTIONS", f'suppressions="{ROOT}/tests/runtime/leaks.supp":print_suppressions=0')
    # gcc 12 misjudges the size of a loaded driver's thread-local storage, and its leak check then crashes.
    monkeypatch.setenv("ASAN_OPTIONS", "intercept_tls_get_addr=0")


@pytest.fixture
def probe():
    """Runs a scenario of probe.cc. Status 3 is an oclkit::Error."""
    return lambda *words, **options: run(BUILD / "tests/runtime-probe", *words, **options)
