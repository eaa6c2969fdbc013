import pytest
from support import BUILD, ROOT, run


@pytest.fixture(autouse=True)
def sanitizer_options(monkeypatch):
    monkeypatch.setenv("LSAN_OPTIONS", f'suppressions="{ROOT}/tests/runtime/leaks.supp":print_suppressions=0')
    # gcc 12 misjudges the size of a loaded driver's thread-local storage, and its leak check then crashes.
    monkeypatch.setenv("ASAN_OPTIONS", "intercept_tls_get_addr=0")
    # One scenario calls exit from a signal's handler, as programs do.
    monkeypatch.setenv("TSAN_OPTIONS", f'suppressions="{ROOT}/tests/runtime/races.supp":report_signal_unsafe=0')


@pytest.fixture
def probe():
    """Runs a scenario of probe.cc. Status 3 is an oclkit::Error."""
    return lambda *words, **options: run(BUILD / "tests/runtime-probe", *words, **options)
