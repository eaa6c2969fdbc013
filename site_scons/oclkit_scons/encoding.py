"""Lets SCons scan a file that has a UTF-8 byte order mark and also Latin-1 comments, which compilers accept.

SCons 4 decodes such a file strictly and stops the build. Every scanner and emitter reads through this one method.
"""

from typing import Any

import SCons.Node.FS

_read_strictly = SCons.Node.FS.File.get_text_contents


def _read(node: Any) -> str:
    try:
        return str(_read_strictly(node))
    except UnicodeDecodeError:
        return str(node.get_contents().decode("utf-8-sig", errors="replace"))


def accept_mixed_encodings() -> None:
    SCons.Node.FS.File.get_text_contents = _read
