"""The indices of a launch."""

from __future__ import annotations

import operator
from typing import NamedTuple, SupportsIndex

from . import _oclkit
from ._errors import Error

Indices = SupportsIndex | range | tuple[SupportsIndex | range, ...]


class Range(NamedTuple):
    """Indices with the size of a work-group, for OpenCL C. `padded` rounds them up to whole groups."""

    indices: Indices
    local: int | tuple[int, ...] = ()
    padded: bool = False


def raw_range(given: Indices | Range, first_index: int) -> _oclkit.Range:
    indices, local, padded = given if isinstance(given, Range) else Range(given)
    parts = indices if isinstance(indices, tuple) else (indices,)
    try:
        group = [*map(operator.index, local if isinstance(local, tuple) else (local,))]
        if not any(isinstance(part, range) for part in parts):
            return _oclkit.Range(
                [], [operator.index(part) for part in parts if not isinstance(part, range)], group, padded
            )
        spans = [
            part if isinstance(part, range) else range(first_index, first_index + operator.index(part))
            for part in parts
        ]
        if all(
            span.step == 1 and (isinstance(part, range) or span.stop >= span.start)
            for part, span in zip(parts, spans, strict=True)
        ):
            return _oclkit.Range([span.start for span in spans], [span.stop for span in spans], group, padded)
    except TypeError:
        pass
    raise Error(f"the range must be a count, a range of step 1, or a tuple of those, within 64 bits; it is {given!r}")
