"""Puts device sources into compile_commands.json, which SCons's compilation_db tool writes."""

import copy
from typing import Any

from SCons.Script import COMMAND_LINE_TARGETS
from SCons.Tool.compilation_db import make_emit_compilation_DB_entry

from . import quoting

_NAME = "compile_commands.json"
_record = make_emit_compilation_DB_entry("$OCLCC -c $SOURCE -o $TARGET $_OCLEDITORFLAGS $_OCLDEFFLAGS $_CPPINCFLAGS")


def _editor_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[quoting.Word]:
    """Editors parse with clang, which knows none of oclcc's long options."""
    return [word for word in env["_OCLFLAGS"](target, source, env, for_signature) if not word.text.startswith("--")]


def _is_recording(env: Any) -> bool:
    return "CompilationDatabase" in env["BUILDERS"]


def add_device_object(env: Any, target: Any, source: Any) -> None:
    if _is_recording(env):
        _record([target], [source], env)


def generate(env: Any) -> None:
    """Makes `scons compile_commands.json` work in a script that never asked for it."""
    env["_OCLEDITORFLAGS"] = _editor_flags
    if _NAME not in COMMAND_LINE_TARGETS:
        return
    if not _is_recording(env):
        env.Tool("compilation_db")
    target = env.File("#" + _NAME)
    if not target.has_builder():
        # A builder that is not explicit gives way to the script's own.
        builder = copy.copy(env["BUILDERS"]["CompilationDatabase"])
        builder.is_explicit = False
        builder(env, [target], [])
