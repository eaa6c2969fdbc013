"""usage: install.py BUILD DESTINATION

Copies what is staged in BUILD into a prefix. All links in the copy are relative, so it can be moved.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

# Where the parts of a checkout go. The first that holds a path decides.
PLACES = {
    "build/OpenCLIntegration": "lib/oclkit/OpenCLIntegration",
    "build": ".",
    "bin": "bin",
    "env": "lib/oclkit",
    "site_scons": "lib/oclkit/python",
}
STAGED = ("bin", "include", "lib", "share", "OpenCLIntegration")
# `scons installf` in an old project leaves these in the checkout, with that project's settings.
PROJECT_FILES = "OpenCLIntegration/lib"


def installed_path(in_checkout: Path) -> Path:
    source = next(source for source in PLACES if in_checkout.is_relative_to(source))
    return PLACES[source] / in_checkout.relative_to(source)


def entries(directory: Path) -> Iterator[Path]:
    """Its files and links, at any depth."""
    for path in sorted(directory.iterdir()):
        if path.is_symlink() or path.is_file():
            yield path
        elif path.name != "__pycache__":
            yield from entries(path)


def make_room(path: Path) -> Path:
    """An old file is removed, not overwritten, since a running program may have it mapped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    return path


def link(place: Path, leads_to: Path) -> None:
    make_room(place).symlink_to(os.path.relpath(leads_to, place.parent))


def install(build: Path, prefix: Path) -> None:
    if prefix.resolve() in (build.resolve(), build.resolve().parent):
        sys.exit(f"cannot install into {prefix}: the toolkit is built there; choose another PREFIX")
    os.umask(0o022)
    listing = build / "lib/oclkit/links.txt"
    links = dict(line.split(" -> ") for line in listing.read_text().splitlines())
    for path in (path for name in STAGED for path in entries(build / name)):
        name = "build" / path.relative_to(build)
        if str(name) in links or path == listing or path.is_relative_to(build / PROJECT_FILES):
            continue
        copy = make_room(prefix / installed_path(name))
        shutil.copyfile(path, copy, follow_symlinks=False)
        if not path.is_symlink():
            copy.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    for place, leads_to in links.items():
        # A prefix such as /usr/local may have a lib64 of its own.
        if place.startswith("build/") and place != "build/lib64":
            link(prefix / installed_path(Path(place)), prefix / installed_path(Path(leads_to)))
    if not os.path.lexists(prefix / "lib64") and prefix.parts[-2:] != ("usr", "local") and prefix.name != "usr":
        link(prefix / "lib64", prefix / "lib")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        install(Path(sys.argv[1]), Path(sys.argv[2]).absolute())
    except OSError as error:
        sys.exit(f"cannot install into {sys.argv[2]}: {error}; PREFIX=DIRECTORY chooses another place")
