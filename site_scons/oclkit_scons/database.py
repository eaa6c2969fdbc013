"""Puts device sources into compile_commands.json, which SCons's compilation_db tool writes."""

import os
from typing import Any

from SCons.Action import Action
from SCons.Scanner import Scanner
from SCons.Script import BUILD_TARGETS

from . import host_flags, quoting

_NAME = "compile_commands.json"
_COMMAND = "$OCLCC -c $SOURCE -o $TARGET $_OCLEDITORFLAGS $_OCLEDITORHOSTFLAGS $_OCLDEFFLAGS $_CPPINCFLAGS"
_is_asked_for = _NAME in BUILD_TARGETS


def _editor_flags(target: Any, source: Any, env: Any, for_signature: bool) -> list[quoting.Word]:
    """Editors parse with clang, which knows none of oclcc's long options."""
    return [word for word in env["_OCLFLAGS"](target, source, env, for_signature) if not word.text.startswith("--")]


def _is_recording(env: Any) -> bool:
    return "CompilationDatabase" in env["BUILDERS"]


def add_device_object(env: Any, target: Any, source: Any) -> None:
    """The tool records $CCCOM for whatever passes through the emitter of C objects."""
    if _is_recording(env):
        env["BUILDERS"]["StaticObject"].emitter[".c"]([target], [source], env.Override({"CCCOM": _COMMAND}))


def generate(env: Any) -> None:
    """Makes `scons compile_commands.json` work in a script that never asked for it."""
    env.Replace(_OCLEDITORFLAGS=_editor_flags, _OCLEDITORHOSTFLAGS=host_flags.for_editors)
    if _is_asked_for and not _is_recording(env):
        env.Tool("compilation_db")
    if _NAME not in BUILD_TARGETS:
        return
    # The script may yet declare the file itself. So ours has another name, and takes its place only if it does not.
    wanted = env.File("#" + _NAME)

    def publish(target: list[Any], source: list[Any], env: Any) -> None:
        if wanted.has_builder():
            os.remove(source[0].abspath)
        else:
            os.replace(source[0].abspath, wanted.abspath)

    draft = env.NoCache(env.CompilationDatabase("#compile_commands.draft.json"))
    scripts_own = Scanner(lambda node, env, path: [wanted] if wanted.has_builder() else [])
    step = env.Command("#compile_commands.published", draft, Action(publish, None), source_scanner=scripts_own)
    env.Clean(env.AlwaysBuild(env.NoCache(step)), wanted)
    BUILD_TARGETS[BUILD_TARGETS.index(_NAME)] = step[0]
