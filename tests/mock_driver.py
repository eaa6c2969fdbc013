"""Sets up the fake OpenCL driver of tests/mock, whose mock.hpp describes the settings."""

from pathlib import Path

from support import BUILD, write

LIBRARY = BUILD / "tests/libmock-opencl.so"


def mock(platforms="Mock|gpu=Mock GPU", **settings):
    """The environment in which the mock is the only driver. It logs to mock.log, and caches in cache/."""
    write({"vendors/mock.icd": f"{LIBRARY}\n"})
    return {
        "OCL_ICD_VENDORS": f"{Path.cwd()}/vendors/",
        "OCL_ICD_FILENAMES": None,
        "OCL_ICD_PLATFORM_SORT": "none",
        "OCLKIT_DEVICE": None,
        "OCLKIT_IMAGE": None,
        "OCLKIT_CACHE_DIR": Path("cache").resolve(),
        "OCLKIT_MOCK": platforms,
        "OCLKIT_MOCK_LOG": Path("mock.log").resolve(),
        **settings,
    }


def take_log(prefix=""):
    """The lines that the mock has logged since the last call, and that start with `prefix`."""
    log = Path("mock.log")
    lines = log.read_text().splitlines()
    log.unlink()
    return [line for line in lines if line.startswith(prefix)]
