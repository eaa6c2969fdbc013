"""usage: debian.py BUILD DIRECTORY

Makes the packages oclkit-runtime and oclkit from what is staged in BUILD.

They hold one installed tree, in /usr/lib/oclkit, and links to it from the system's directories. The tree is not /usr
itself, since the old layers have headers with names such as Timing.h and CL/cl.hpp.
"""

import email.utils
import gzip
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from install import entries, install, link, make_room

CHECKOUT = Path(__file__).resolve().parents[1]
VERSION = (CHECKOUT / "VERSION").read_text().strip()
HOME = Path("usr/lib/oclkit")
MAINTAINER = "{} <{}>".format(
    os.environ.get("DEBFULLNAME", "OclKit developers"), os.environ.get("DEBEMAIL", "packages@oclkit.invalid")
)
PUBLIC_HEADERS = ("oclkit", "oclalgo", "telajax.h", "opencl-helper.hpp")
TOOLS = {"dpkg-shlibdeps": "dpkg-dev", "chrpath": "chrpath", "strip": "binutils"}
SUMMARY = """\
 OclKit compiles kernels in standard C, Fortran or OpenCL C ahead of time,
 and runs them on any OpenCL device.
 ."""
RUNTIME_FIELDS = f"""\
Section: libs
Suggests: pocl-opencl-icd | opencl-icd
Description: run kernels in C, Fortran or OpenCL C on any OpenCL device
{SUMMARY}
 This package has the shared libraries and oclinfo. It needs no compiler.
"""
TOOLKIT_FIELDS = f"""\
Section: devel
Recommends: clang-@LLVM@, libomp5, gfortran, make, pkgconf, libclang-rt-@LLVM@-dev
Suggests: flang-@LLVM@, cmake, libclblast-dev
Description: compile kernels in C, Fortran or OpenCL C for any OpenCL device
{SUMMARY}
 This package has the compiler oclcc, the headers and static libraries, the
 Fortran, Perl and Python modules, and support for SCons, CMake and make.
"""
TOOLKIT_NEEDS = (
    f"oclkit-runtime (= {VERSION}), g++, python3 (>= @PYTHON@), python3 (<< @NEXT@), python3-numpy, scons, perl, libclang-common-@LLVM@-dev, ocl-icd-opencl-dev,"
    " opencl-clhpp-headers, pocl-opencl-icd | opencl-icd"
)
OVERRIDES = """\
# These are archives of device objects, which hold IR for oclcc and no code for the host.
oclkit: no-code-sections [usr/lib/oclkit/lib/oclkit/lib*.a]
# Old scripts append /OpenCLIntegration to $OPENCL_DIR, or do not.
oclkit: symlink-is-self-recursive . [usr/lib/oclkit/lib/oclkit/OpenCLIntegration/OpenCLIntegration]
# Only Fortran programs need gfortran, and the module's source serves other compilers.
oclkit: missing-prerequisite-for-gfortran-module [usr/lib/oclkit/include/oclkit*.mod]
"""


def output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True).strip()


def write(path: Path, content: str | bytes, mode: int = 0o644) -> None:
    data = content.encode() if isinstance(content, str) else content
    make_room(path).write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)
    path.chmod(mode)


def files(directory: Path) -> list[Path]:
    return [path for path in entries(directory) if not path.is_symlink()]


def binaries(directory: Path) -> list[Path]:
    """Programs and shared libraries."""
    return [path for path in files(directory) if path.suffix != ".o" and path.read_bytes().startswith(b"\x7fELF")]


def adjust(home: Path) -> None:
    """What Debian's policy asks of files: no symbols, no run path to the system's libraries, .a for archives alone."""
    for path in binaries(home):
        output("strip", "--strip-unneeded", "--remove-section=.comment", path)
        path.chmod(0o644 if ".so" in path.suffixes else 0o755)
    for path in (home / "bin/oclcc", *home.glob("lib/oclkit/fortran-*")):
        output("chrpath", "--delete", path)
    for path in files(home / "lib"):
        if path.suffix == ".a" and not path.read_bytes().startswith(b"!<arch>"):
            link(path, path.rename(path.with_suffix(".ld")))
    for path in home.glob("bin/*.pl"):
        write(path, path.read_text().replace("#!/usr/bin/env perl", "#!/usr/bin/perl"), 0o755)


def expose(root: Path, libraries: Path) -> None:
    """Lets the system's tools find the tree with no variable set."""
    home = root / HOME
    for page in files(home / "share/man"):
        write(root / "usr/share/man" / page.parent.name / f"{page.name}.gz", page.read_bytes())
        if page.suffix == ".1":
            link(root / "usr/bin" / page.stem, home / "bin" / page.stem)
    shutil.rmtree(home / "share/man")
    (home / "share/doc").rename(root / "usr/share/doc")
    (root / "usr/share/doc/oclkit/LICENSE").unlink()
    for name in PUBLIC_HEADERS:
        link(root / "usr/include" / name, home / "include" / name)
    # Linker scripts name their archives as oclkit/NAME.a.
    for path in [*home.glob("lib/lib*.a"), *home.glob("lib/lib*.so*"), home / "lib/oclkit", *home.glob("lib/cmake/*")]:
        link(libraries / path.relative_to(home / "lib"), path)
    for path in home.glob("lib/pkgconfig/*.pc"):
        write(libraries / "pkgconfig" / path.name, path.read_text().replace("${pcfiledir}/../..", f"/{HOME}"))
    for name in ("OclBuilder.py", "oclkit"):
        link(root / "usr/lib/python3/dist-packages" / name, home / "lib/oclkit/python" / name)
    perl = home / "lib/oclkit/OpenCLIntegration/Perl"
    vendor = root / output("perl", "-MConfig", "-e", "print $Config{vendorarch}").lstrip("/")
    for path in [*perl.rglob("*.pm"), *perl.rglob("*.so")]:
        link(vendor / path.relative_to(perl), path)


def split_off_runtime(toolkit: Path, runtime: Path) -> None:
    for path in list(entries(toolkit)):
        if re.fullmatch(r"lib.*\.so\.[\d.]+|oclinfo(\.1\.gz)?", path.name):
            path.rename(make_room(runtime / path.relative_to(toolkit)))


def shared_libraries(root: Path) -> str:
    """The packages whose libraries the binaries under `root` need."""
    write(root.parent / "debian/control", "")
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", "-xoclkit-runtime", f"-S{root.parent / 'oclkit-runtime'}"]
    search = f"-l{root.parent / 'oclkit-runtime' / HOME / 'lib'}"
    return output(*command, search, *binaries(root), cwd=root.parent).removeprefix("shlibs:Depends=")


def describe_runtime(root: Path) -> None:
    names = [re.search(r"SONAME +(.+)\.so\.(\d+)", output("objdump", "-p", path)) for path in binaries(root)]
    lines = [f"{name[1]} {name[2]} oclkit-runtime (>= {VERSION})\n" for name in names if name]
    write(root / "DEBIAN/shlibs", "".join(lines))
    write(root / "DEBIAN/triggers", "activate-noawait ldconfig\n")


def pack(root: Path, depends: str, fields: str, directory: Path) -> None:
    name, architecture = root.name, output("dpkg", "--print-architecture")
    documents = root / "usr/share/doc" / name
    write(documents / "copyright", (CHECKOUT / "LICENSE").read_bytes())
    entry = f"oclkit ({VERSION}) unstable; urgency=medium\n\n  * Release {VERSION}.\n\n"
    write(documents / "changelog.gz", f"{entry} -- {MAINTAINER}  {email.utils.formatdate(localtime=True)}\n")
    contents = files(root / "usr")
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(root)}\n" for path in contents]
    write(root / "DEBIAN/md5sums", "".join(sums))
    size = sum(path.stat().st_size // 1024 + 1 for path in contents)
    write(
        root / "DEBIAN/control",
        f"Package: {name}\nSource: oclkit\nVersion: {VERSION}\nArchitecture: {architecture}\n"
        f"Maintainer: {MAINTAINER}\nInstalled-Size: {size}\nPriority: optional\nDepends: {depends}\n{fields}",
    )
    package = directory / f"{name}_{VERSION}_{architecture}.deb"
    output("dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, make_room(package))
    print(package)


def make_packages(build: Path, scratch: Path, directory: Path) -> None:
    toolkit, runtime = scratch / "oclkit", scratch / "oclkit-runtime"
    install(build, toolkit / HOME)
    adjust(toolkit / HOME)
    llvm = output(toolkit / HOME / "bin/oclcc", "--version").partition("LLVM ")[2].partition(".")[0]
    expose(toolkit, toolkit / "usr/lib" / output("dpkg-architecture", "-qDEB_HOST_MULTIARCH"))
    split_off_runtime(toolkit, runtime)

    describe_runtime(runtime)
    pack(runtime, shared_libraries(runtime), RUNTIME_FIELDS, directory)
    write(toolkit / "usr/share/lintian/overrides/oclkit", OVERRIDES)
    write(toolkit / "DEBIAN/prerm", "#!/bin/sh\nset -e\npy3clean -p oclkit\n", 0o755)
    perl = output("perl", "-MConfig", "-e", "print $Config{debian_abi} || $Config{version}")
    depends = f"{TOOLKIT_NEEDS}, perlapi-{perl}, {shared_libraries(toolkit)}"
    major, minor = sys.version_info[:2]
    depends = depends.replace("@PYTHON@", f"{major}.{minor}~").replace("@NEXT@", f"{major}.{minor + 1}")
    pack(toolkit, depends.replace("@LLVM@", llvm), TOOLKIT_FIELDS.replace("@LLVM@", llvm), directory)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    if missing := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"making Debian packages needs {' and '.join(missing)}: run bin/install-packages package")
    if not Path(sys.argv[1], "lib/oclkit/fortran-reader").exists():
        sys.exit("making Debian packages needs flang's libraries, for Fortran: run bin/install-packages package")
    # With the build's own libraries on this path, they would be taken for the system's.
    os.environ.pop("LD_LIBRARY_PATH", None)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            make_packages(Path(sys.argv[1]), Path(scratch), Path(sys.argv[2]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot make the Debian packages: {error}")


if __name__ == "__main__":
    main()
