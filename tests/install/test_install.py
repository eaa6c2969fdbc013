"""`scons install`, and each way of building against the result once it has been moved."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from support import BUILD, ROOT, run, write

SAXPY = """
    #include <oclkit/kernel.h>
    #include <math.h>
    #include "bias.h"
    OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * fabsf(x[i]) + BIAS; }
    """
PROJECT = {
    "saxpy.c": SAXPY,
    "bias.h": "#define BIAS 0\n",
    "main.cc": """
        #include "kernels.hpp"
        #include <cstdio>
        int main() {
          oclkit::Device device;
          oclkit::Buffer<float> x(device, {1, -2}), y(device, {10, 20});
          kernels::saxpy(device, 2, 3.0f, x, y);
          std::printf("%g\\n", y.read()[1]);
        }
        """,
}


def scons_in_checkout(*arguments, **keywords):
    return run("scons", "-Q", "-C", ROOT, *arguments, **keywords)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("install")
    scons_in_checkout("install", "PREFIX=/opt/Ocl Kit é", f"DESTDIR={scratch}/stage")
    return (scratch / "stage/opt/Ocl Kit é").rename(scratch / "moved")


def shell(prefix, command, **keywords):
    """Runs a command as a user who knows nothing of the checkout."""
    env = {name: None for name, value in os.environ.items() if f"{ROOT}/" in value and name != "POCL_CACHE_DIR"}
    env["PATH"] = os.pathsep.join(part for part in os.get_exec_path() if not Path(part).is_relative_to(ROOT))
    return run("bash", "-ec", f'source "$0/lib/oclkit/ocl_env.sh"; {command}', prefix, env=env, **keywords).stdout


def sample(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/install.md").read_text(), re.DOTALL)[1]


def test_all_that_is_staged_is_installed_and_stands_alone(prefix):
    for pattern in ["bin/*", "include/**/*", "lib/lib*", "lib/pkgconfig/*", "share/**/*"]:
        installed, staged = ({path.relative_to(top) for path in top.glob(pattern)} for top in (prefix, BUILD))
        assert installed == staged != set()
    for directory, directories, files in os.walk(prefix):
        for path in (Path(directory, name) for name in directories + files if "__pycache__" not in directory):
            assert path.resolve(strict=True).is_relative_to(prefix)
            assert path.stat().st_mode & 0o066 == 0o044 or path.name == "__pycache__"
            # Device objects name their headers, for messages.
            is_for_device = path.is_relative_to(prefix / "lib/oclkit") and path.suffix in (".a", ".o")
            if path.is_file() and not path.is_symlink() and not is_for_device:
                assert not re.search(re.escape(f"{ROOT}/").encode() + b"|/opt/Ocl Kit", path.read_bytes()), path


@pytest.mark.parametrize("header", "oclkit/oclkit.hpp OclWrapperF.h oclalgo/dmatrix.h opencl-helper.hpp".split())
def test_clang_takes_the_headers(prefix, header):
    """The other tests build their hosts with g++."""
    write({"host.cc": f"#include <{header}>\n"})
    run("clang++-19", "-std=c++17", "-Werror", "-fsyntax-only", "-I", prefix / "include", "host.cc")


def test_installing_again_mends_the_tree_and_a_bad_place_is_named(prefix):
    shutil.copytree(prefix, "again", symlinks=True)
    write({"again/bin/oclinfo": "broken", "again/bin/mine": "kept", "file": ""})
    install = ["python3", "-B", ROOT / "packaging/install.py", BUILD]
    run(*install, "again")
    assert "usage" in run("again/bin/oclinfo", "--help").stdout
    assert Path("again/bin/mine").read_text() == "kept"
    assert "cannot install into file/below" in run(*install, "file/below", status=1).stderr


def test_scons(prefix):
    write({**PROJECT, "SConstruct": "from OclBuilder import build\nbuild('demo', ['main.cc'], kernels=['saxpy.c'])"})
    commands = shell(prefix, "scons -Q")
    assert f"{prefix}/bin/oclcc" in commands
    assert f"{ROOT}/" not in commands
    assert run("./demo").stdout == "26\n"


def test_old_project_and_perl(prefix):
    shutil.copytree(ROOT / "examples/matrix", "matrix")
    shell(prefix, "cd matrix/perl && perl matrix.pl")
    assert shell(prefix, "perl -MOclWrapper -e 'print $INC{q(OclWrapper.pm)}'").startswith(str(prefix))
    assert f"{prefix}/lib/oclkit/OpenCLIntegration" in shell(prefix, "cd matrix/c && scons -Q")


@pytest.mark.parametrize(
    ("name", "language", "command"),
    [("CMakeLists.txt", "cmake", "cmake . && cmake --build ."), ("Makefile", "make", "make -j2")],
)
def test_the_manuals_project_follows_its_headers(prefix, name, language, command):
    write(PROJECT)
    Path(name).write_text(sample(language))
    shell(prefix, command)
    assert run("./demo").stdout == "26\n"
    assert not re.search("oclcc|device|main", shell(prefix, "make"))
    write({"bias.h": "#define BIAS 100\n"})
    shell(prefix, "make")
    assert run("./demo").stdout == "126\n"


def test_cmake_refuses_a_later_version(prefix):
    write({"CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(p NONE)\nfind_package(OclKit 99 REQUIRED)"})
    assert (ROOT / "VERSION").read_text().strip() in shell(prefix, "cmake . 2>&1", status=1)


def test_man_pages(prefix):
    for page in prefix.glob("share/man/*/*"):
        shown = run("man", "--warnings", "-l", page)
        assert (shown.stderr, page.stem in shown.stdout) == ("", True)
    assert "--fortran-module=FILE" in shell(prefix, "LC_ALL=C man oclcc")


@pytest.mark.skipif(not shutil.which("dpkg"), reason="this is not a Debian system")
def test_debian_packages():
    made = scons_in_checkout("package").stdout
    runtime, toolkit = re.findall(r"^/.*\.deb$", made, re.MULTILINE)
    assert not re.search("llvm|clang|pocl", run("dpkg-deb", "-f", runtime, "Depends").stdout)
    assert re.search(r"libllvm\d+", run("dpkg-deb", "-f", toolkit, "Depends").stdout)

    run("dpkg-deb", "-x", runtime, "root")
    assert "usage" in run("root/usr/bin/oclinfo", "--help").stdout
    run("dpkg-deb", "-x", toolkit, "root")
    assert run("find", "root", "-xtype", "l").stdout == ""
    write({"hello.c": '#include <stdio.h>\nint main(void) { printf("%d\\n", 6 * 7); }'})
    assert run("root/usr/bin/oclcc", "--run", "hello.c").stdout == "42\n"
    only_installed = {"PYTHONPATH": "root/usr/lib/python3/dist-packages", "PATH": "/usr/bin", "OPENCL_DIR": None}
    assert "same as the host" in run(sys.executable, ROOT / "examples/python/heat.py", env=only_installed).stdout
