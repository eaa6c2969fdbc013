"""Lets SCons scan a host source that has a UTF-8 byte order mark and also Latin-1 comments, which compilers accept.

SCons decodes such a file strictly and stops the build. Its scanners and emitters then get a stand-in for the node.
"""

from typing import Any

import SCons.Util

from . import fortran


class _Lenient:
    def __init__(self, node: Any) -> None:
        self._node = node

    def __getattr__(self, name: str) -> Any:
        return getattr(self._node, name)

    def rfile(self) -> "_Lenient":
        return _Lenient(self._node.rfile())

    def get_text_contents(self) -> str:
        return fortran.text_of(self._node)


class _LenientScanner:
    """Behaves as the scanner that it is given, and as each that that one selects."""

    def __init__(self, scanner: Any) -> None:
        self._scanner = scanner
        self._selected: dict[Any, _LenientScanner] = {scanner: self}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._scanner, name)

    def select(self, node: Any) -> Any:
        chosen = self._scanner.select(node)
        return chosen and self._selected.setdefault(chosen, _LenientScanner(chosen))

    def __call__(self, node: Any, env: Any, path: Any = ()) -> Any:
        try:
            return self._scanner(node, env, path)
        except UnicodeDecodeError:
            return self._scanner(_Lenient(node), env, path)


def _lenient_emitter(emitter: Any) -> Any:
    def emit(target: list[Any], source: list[Any], env: Any) -> Any:
        try:
            return emitter(list(target), source, env)
        except UnicodeDecodeError:
            return emitter(target, [_Lenient(source[0]), *source[1:]], env)[0], source

    return emit


def accept_mixed_encodings(env: Any) -> None:
    for name in ("StaticObject", "SharedObject"):
        # A builder for several languages is a proxy.
        builder = env["BUILDERS"].get(name)
        builder = builder.get() if isinstance(builder, SCons.Util.Proxy) else builder
        if builder is None or builder.source_scanner is None or isinstance(builder.source_scanner, _LenientScanner):
            continue
        builder.source_scanner = _LenientScanner(builder.source_scanner)
        for suffix in set(fortran.SUFFIXES).intersection(builder.emitter):
            builder.add_emitter(suffix, _lenient_emitter(builder.emitter[suffix]))
