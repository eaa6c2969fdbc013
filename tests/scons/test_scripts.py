"""ocl_env.sh, and the scripts in bin/."""

import os
import shutil
from pathlib import Path

import pytest
from support import BUILD, ROOT, run, write


def sourced(script, times=1, **variables):
    """The environment after sourcing `script` in a strict shell that had only these variables."""
    assignments = [f"{name}={value}" for name, value in {"PATH": "/usr/bin:/bin", **variables}.items()]
    shell = run("env", "-i", *assignments, "bash", "-euc", 'source "$1"; ' * times + "env -0", "bash", script)
    assert shell.stderr == ""
    return dict(entry.split("=", 1) for entry in shell.stdout.split("\0") if entry)


def test_environment_gives_every_tool():
    Path("link.sh").symlink_to(ROOT / "env/ocl_env.sh")
    env = sourced("./link.sh")
    assert env == sourced(ROOT / "env/ocl_env.sh", times=2)
    assert shutil.which("oclcc", path=env["PATH"]) == str(BUILD / "bin/oclcc")
    for name in ("PATH", "PYTHONPATH", "PERL5LIB", "PKG_CONFIG_PATH"):
        assert "" not in env[name].split(":")
    for name in ("CXX", "CXX_COMPILER", "CC", "C_COMPILER", "FC", "FORTRAN_COMPILER"):
        assert os.access(env[name], os.X_OK)
    assert {"NVSDKCUDA_ROOT", "AMDAPPSDKROOT", "INTELOCLSDKROOT"} <= set(env)
    for kind in ("gpu", "cpu", "acc"):
        probe = Path(env["OPENCL_DIR"], f"bin/test_{kind}.pl")
        assert run("env", "-i", "PATH=/usr/bin:/bin", probe).stdout == env["OPENCL_" + kind.upper()]
    assert Path(env["OPENCL_DIR"], "OpenCLIntegration/OclWrapper.h").exists()
    run("pkg-config", "--exists", "oclkit", env=env)
    run("perl", "-MOclWrapper", "-MCTypes", "-e1", env=env)


def test_environment_keeps_the_users_choices():
    Path("OpenCLIntegration").symlink_to(BUILD / "OpenCLIntegration")
    mine = {"CXX": "mpicxx", "FORTRAN_COMPILER": "my f95", "AMDAPPSDKROOT": "/it's/$mine", "OPENCL_DIR": os.getcwd()}
    env = sourced(ROOT / "env/ocl_env.sh", PYTHONPATH="/earlier", **mine)
    assert {name: env[name] for name in mine} == mine
    assert (env["CXX_COMPILER"], env["FC"]) == ("mpicxx", "my f95")
    assert env["PYTHONPATH"] == f"{ROOT}/site_scons:{ROOT}/build/lib/oclkit/python:/earlier"


def test_environment_leaves_the_original_toolkit_behind():
    write({"OpenCLIntegration/OclWrapper.h": "// the original"})
    assert sourced(ROOT / "env/ocl_env.sh", OPENCL_DIR=os.getcwd())["OPENCL_DIR"] == str(BUILD / "OpenCLIntegration")


def test_oclrun():
    write({"show": '#!/bin/sh\nprintf "%s|" "$LD_LIBRARY_PATH" "$@"\nexit 3\n'})
    Path("show").chmod(0o755)
    env = {"AMDAPPSDKROOT": "/amd sdk", "LD_LIBRARY_PATH": None}
    assert run("oclrun", "show", "a b", "-v", "$x", env=env, status=3).stdout == "|a b|-v|$x|"
    assert run("oclrun", "-p", "AMD", "./show", env=env, status=3).stdout == "/amd sdk/lib/x86_64|"
    assert run("oclrun", "-v", "-p", "NVIDIA", "./show", "a", env=env, status=3).stdout == "./show a\n|a|"
    assert run("oclrun", "-h").stdout.startswith("usage:")
    assert "no program" in run("oclrun", status=2).stderr
    assert "not 'Cray'" in run("oclrun", "-p", "Cray", "show", status=2).stderr
    assert "AMDAPPSDKROOT" in run("oclrun", "-p", "AMD", "show", env={"AMDAPPSDKROOT": ""}, status=2).stderr


@pytest.mark.parametrize("user", [0, 1000])
def test_only_missing_packages_are_installed(user):
    """The package manager, and the user's identity, are stand-ins that only record what was asked."""
    write(
        {
            "fake/dpkg-query": '#!/bin/sh\ncase " $MISSING " in *" $4 "*) exit 1;; esac\nprintf installed\n',
            "fake/apt-get": '#!/bin/sh\necho "$AS apt-get $*" >>log\n',
            "fake/sudo": '#!/bin/sh\nAS=sudo exec "$@"\n',
            "fake/id": f"#!/bin/sh\necho {user}\n",
        }
    )
    for tool in Path("fake").iterdir():
        tool.chmod(0o755)
    env = {"PATH": f"{Path('fake').resolve()}:/usr/bin:/bin", "MISSING": "scons gdb"}
    run(ROOT / "bin/install-packages", "lint", env=env)
    assert not Path("log").exists()
    run(ROOT / "bin/install-packages", "build", env=env)
    who = "sudo" if user else ""
    assert Path("log").read_text().splitlines() == [
        f"{who} apt-get update -qq",
        f"{who} apt-get install -y -qq --no-install-recommends scons",
    ]
    assert "no group 'bulid'" in run(ROOT / "bin/install-packages", "bulid", env=env, status=2).stderr
