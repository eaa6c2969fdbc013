import os

import pytest
from layers.kit import build, build_cxx, need
from support import BUILD, run, write

CALLS = {
    "telajax": ("telajax.h", "telajax_is_initialized()"),
    "libcl": ("libcl.h", "!init_opencl_structs()"),
    "OCLAlgo": ("oclalgo/bridge.h", 'oclalgo::detail::status_text(0) != "CL_SUCCESS"'),
    "opencl-helper": ("oclkit/helper_bridge.hpp", "!oclkit::helper::open_context(1, CL_DEVICE_TYPE_ALL, -1, 0, 0)"),
}


@pytest.mark.parametrize("package", CALLS)
def test_pkg_config_is_enough(package, monkeypatch):
    need("pkg-config")
    for name in ("CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"):
        kept = [entry for entry in os.environ[name].split(":") if not entry.startswith(str(BUILD))]
        monkeypatch.setenv(name, ":".join(kept))
    header, call = CALLS[package]
    source, compile_with = ("main.cc", build_cxx) if "::" in call else ("main.c", build)
    write({source: f"#include <{header}>\nint main(void) {{ return {call}; }}\n"})
    compile_with("main", source, *run("pkg-config", "--cflags", "--libs", package).stdout.split())
    run("./main")
