"""Sends what kernels print to sys.stdout and sys.stderr, where those are not the process's own, as in a notebook."""

import atexit
import codecs
import sys

from . import _oclkit

is_captured = False
_decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in range(2)]


def capture(is_on: bool) -> None:
    global is_captured
    is_captured = is_on
    _oclkit.capture_output(is_on)


def show() -> None:
    for stream, decoder, data in zip((sys.stdout, sys.stderr), _decoders, _oclkit.take_output(), strict=True):
        if data and stream:
            stream.write(decoder.decode(data))


@atexit.register
def release() -> None:
    if is_captured:
        capture(False)
    show()
