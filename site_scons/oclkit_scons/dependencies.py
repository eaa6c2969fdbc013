"""What a device object or module depends on, from the compiler's own lookups."""

import functools
import hashlib
import os
from collections.abc import Iterator
from typing import Any

from SCons.Errors import StopError
from SCons.Scanner import Scanner
from SCons.Script import GetOption

from .lookups import Scan
from .toolkit import Toolkit

_fortran_scans: list[Scan] = []


@functools.cache
def _compiler_files(kit: Toolkit) -> list[str]:
    """oclcc, and the headers and libraries that it reads."""
    others = {"python", "OpenCLIntegration", "ocl_env.sh", "oclkit-run", "links.txt"}
    parts = [part for part in kit.private.glob("*") if part.name not in others]
    files = [path for part in parts for path in [part, *part.rglob("*")] if path.is_file()]
    return [str(path) for path in (kit.oclcc, kit.include / "oclkit/kernel.h", *sorted(files))]


def _paths(scan: Scan, *kinds: str) -> list[str]:
    return [path for kind, path, _ in scan.lookups() if kind in kinds]


def _nodes(scan: Scan) -> list[Any]:
    """The files that were read, and those that the build will put where none was found."""
    paths = (path for path in _paths(scan, "read", "present", "missing") if not path.endswith(".mod"))
    return [node for node in map(scan.project.node, paths) if node is not None]


def _common(scan: Scan) -> list[Any]:
    scan.lookups()
    if scan.failed:  # The command will say why. Should it succeed, we do not know when it is stale.
        scan.env.AlwaysBuild(scan.env.NoCache(scan.target))
    return [scan.env.fs.File(name) for name in _compiler_files(scan.env["OCLKIT"])]


def _makers(scan: Scan) -> dict[str, list[Scan]]:
    """The objects whose commands write each Fortran module."""
    makers: dict[str, list[Scan]] = {}
    for other in _fortran_scans:
        for path in _paths(other, "written"):
            makers.setdefault(os.path.normpath(path), []).append(other)
    if not scan.project.modules.issuperset(makers):
        scan.project.modules.update(makers)
        scan.project.changed = True
    return makers


def _used_modules(scan: Scan) -> Iterator[tuple[Any, str | None]]:
    """For each module that a source uses: what must be built first, if anything, and a hash of the module."""
    project, makers = scan.project, _makers(scan)
    places: dict[str, list[str]] = {}
    for path in _paths(scan, "module"):
        places.setdefault(os.path.basename(path), []).append(os.path.normpath(path))
    for name, paths in places.items():
        for path in paths:
            if len(makers.get(path, [])) > 1:
                objects = " and ".join(str(maker.target) for maker in makers[path])
                raise StopError(f"{scan.target} needs {name}, which {objects} both make; give each its own OCLMODDIR")
            if path in makers:
                yield makers[path][0].target, project.hash(path)
                break
            # Which modules a source makes is not known until it, and all that it includes, has been generated.
            for other in _fortran_scans:
                if other is not scan and other.target.attributes.ocl_module_directory.path == os.path.dirname(path):
                    yield from ((node, None) for node in _nodes(other) if node.is_derived())
            if path in project.modules:
                _remove_orphan(scan, path)
            elif project.node(path) is not None:
                yield project.node(path), None
                break


def _remove_orphan(scan: Scan, path: str) -> None:
    """The source of this module has gone or moved, and the compiler must not find what it left."""
    if not GetOption("no_exec") and not GetOption("question") and os.path.exists(scan.project.full(path)):
        os.remove(scan.project.full(path))


def _watch_own_modules(scan: Scan) -> None:
    """They are not targets, since their names may be known only in the course of the build."""
    for path in map(scan.project.full, _paths(scan, "written")):
        scan.env.NoCache(scan.target)
        if not os.path.exists(path):
            scan.env.AlwaysBuild(scan.target)
        elif GetOption("clean"):
            scan.env.Clean(scan.target, scan.env.fs.File(path))


def _of_object(env: Any, directory: Any, targets: Any, sources: Any, argument: Any = None) -> tuple[Any, ...]:
    scan = targets[0].attributes.ocl_scan
    nodes = _common(scan)
    # One value stands for the many headers of the system, and for the names of the files: an empty one may matter.
    nodes += [node for node in _nodes(scan) if node.is_derived() or not os.path.isabs(node.path)]
    state = [(path, digest) for _, path, digest in scan.lookups() if digest and not path.endswith(".mod")]
    if scan in _fortran_scans:
        _watch_own_modules(scan)
        for node, digest in _used_modules(scan):
            nodes.append(node)
            state.append(("module", digest or ""))
    value = env.Value("oclcc read " + hashlib.sha256(ascii(state).encode()).hexdigest())
    return (*dict.fromkeys(nodes), value)


def _of_module(env: Any, directory: Any, targets: Any, sources: Any, argument: Any = None) -> tuple[Any, ...]:
    scan = targets[0].attributes.ocl_scan
    return tuple(dict.fromkeys(_common(scan) + _nodes(scan)))


def _scanners(find: Any) -> dict[str, Any]:
    # SCons scans a target again after building a file that it waited for, but reuses a scanner's result for the same
    # search path. So the result is the path.
    return {
        "target_scanner": Scanner(lambda node, env, path: list(path), path_function=find, node_class=None),
        "source_scanner": Scanner(lambda node, env, path: []),
    }


def watch(env: Any, variable: str, targets: list[Any], sources: list[Any], is_fortran: bool = False) -> None:
    """Has the scanners follow the command `variable`, by which `targets` are built."""
    if not hasattr(targets[0].attributes, "ocl_scan"):
        targets[0].attributes.ocl_scan = Scan(env, variable, targets, sources)
        _fortran_scans.extend([targets[0].attributes.ocl_scan] if is_fortran else [])


OBJECT_SCANNERS = _scanners(_of_object)
MODULE_SCANNERS = _scanners(_of_module)
