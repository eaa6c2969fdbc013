"""Keeps paths and macro values as text on their way through SCons's substitution and the shell.

SCons wraps a word that holds a blank in double quotes and escapes nothing, and it expands `$` in every string.
"""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

import SCons.Util

_VARIABLE = re.compile(r"\$\$|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)[^}]*\}")
_SHELL_QUOTED = re.compile(r"""([^=]*=)(\\".*\\"|'".*"')""", re.DOTALL)


def _for_shell(text: str) -> str:
    return re.sub(r'([\\"$`])', r"\\\1", text) if " " in text or "\t" in text else shlex.quote(text)


class Word:
    """One argument of a command. It is not a string, so SCons neither splits nor expands it."""

    def __init__(self, text: object) -> None:
        self.text = str(text)

    def __str__(self) -> str:
        return _for_shell(self.text)

    def for_signature(self) -> str:
        return quote(os.fsencode(self.text))


def words(texts: Iterable[object]) -> list[Word]:
    return [Word(text) for text in texts]


def unexpanded(text: object) -> str:
    """A string that SCons expands to `text`."""
    return str(text).replace("$", "$$")


def flag(text: str) -> str:
    """As Word, for the lists that old scripts join, which must hold real strings."""
    return unexpanded(_for_shell(text))


def c_string(text: str) -> str:
    """A C string literal that `flag` can carry: SCons would end the word at a newline, `<`, `>` or `|`."""
    escaped = re.sub(r'(["\\])', r"\\\1", text)
    return '"' + re.sub(r"[\n\r<>|?]", lambda match: f"\\{ord(match[0]):03o}", escaped) + '"'


def argument_text(env: Any, text: str, target: Any = None, source: Any = None) -> str:
    """What a user means by a flag or macro: construction variables expanded, and every other `$` kept.

    SCons users write a string macro as \\"text\\" or '"text"', for the shell. Neither is C, so both are undone.
    """

    def expand(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if name is None:
            return "$"
        known = name in env or name in ("TARGET", "TARGETS", "SOURCE", "SOURCES")
        return str(env.subst(match[0], target=target, source=source)) if known else match[0]

    text = _VARIABLE.sub(expand, text)
    quoted = _SHELL_QUOTED.fullmatch(text)
    if not quoted:
        return text
    return quoted[1] + (quoted[2][1:-1] if quoted[2][0] == "'" else re.sub(r"\\(.)", r"\1", quoted[2]))


def arguments(env: Any, variable: str, target: Any = None, source: Any = None) -> list[str]:
    """A variable's arguments: each item of a list is one, and a string is split as the shell would."""
    value = env.get(variable) or []
    items = shlex.split(value) if isinstance(value, str) else SCons.Util.flatten(value)
    result = []
    for item in map(str, items):
        whole = _VARIABLE.fullmatch(item)
        name = whole and (whole[1] or whole[2])
        if name and name != variable and name in env and not callable(env[name]):
            result += arguments(env, name, target, source)
        elif item:
            result.append(argument_text(env, item, target, source))
    return result


def _defines(value: Any, is_item: bool = False) -> Iterator[str]:
    """NAME or NAME=VALUE for each macro, in any of the forms that CPPDEFINES takes."""
    if isinstance(value, Mapping):
        for pair in value.items():
            yield from _defines(pair)
    elif isinstance(value, tuple) or (is_item and SCons.Util.is_List(value)):
        yield "=".join(str(part) for part in value[:2] if part is not None)
    elif isinstance(value, Iterable) and not SCons.Util.is_String(value):
        for item in value:
            yield from _defines(item, is_item=True)
    elif value is not None:
        yield str(value)


def define_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[Word]:
    texts = (argument_text(env, define, target, source) for define in _defines(env.get("CPPDEFINES")))
    return [Word(text if text.startswith("-D") else "-D" + text) for text in texts if text]


def _path_flags(prefix: str, items: Any, suffix: str, env: Any, *args: Any, **keywords: Any) -> list[Any]:
    flags = dict.fromkeys(map(str, env["_concat"](prefix, items, suffix, env, *args, **keywords) or []))
    return [text if text in ("$(", "$)") else Word(text) for text in flags]


def protect_paths(env: Any) -> None:
    """Makes the flags of every search path, and the names of files, safe to hand to the shell."""
    env["ESCAPE"] = shlex.quote
    env["_ocl_path_flags"] = _path_flags
    for name, value in list(env.items()):
        if name.endswith(("INCFLAGS", "LIBDIRFLAGS")) and isinstance(value, str):
            env[name] = value.replace("{_concat(", "{_ocl_path_flags(")


def file_nodes(env: Any, sources: Any) -> list[Any]:
    """Nodes for a name, a node, or any iterable of them. A `$` in the name of a file that exists is no variable."""
    if not isinstance(sources, str) and hasattr(sources, "__next__"):
        sources = list(sources)
    names = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in SCons.Util.flatten(sources or [])]
    return list(env.arg2nodes([literal_if_present(name) for name in names], env.fs.File))


def literal_if_present(name: Any) -> Any:
    return unexpanded(name) if isinstance(name, str) and "$" in name and os.path.exists(name) else name
