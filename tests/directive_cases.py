"""Judges the cases of a program with directives, which is `ours` as we build it and `theirs` as gcc does.

The portable image runs a sample of the cases, and all with OCLKIT_TEST_ALL=1.
"""

import os

from support import run

PORTABLE_STEP = 1 if os.environ.get("OCLKIT_TEST_ALL") == "1" else 4


def is_right(kind, name, words, image):
    result = run("./ours", name, env={"OCLKIT_IMAGE": image}, status=None)
    if kind == "FAILING_CASE":
        right = result.returncode == 1 and all(word in result.stderr for word in words)
    else:
        expected = {"right"} if kind == "DEVICE_CASE" else run("./theirs", name).stdout
        given = set(result.stdout.splitlines()) if kind == "DEVICE_CASE" else result.stdout
        right = bool(expected) and (result.returncode, given, result.stderr) == (0, expected, "")
    if not right:
        print(name, result.returncode, result.stdout, result.stderr)
    return right


def wrong_runs(cases, best_image):
    runs = [(*case, best_image) for case in cases] + [(*case, "portable") for case in cases[::PORTABLE_STEP]]
    return [one for one in runs if not is_right(*one)]
