"""Directories of generated files, which every environment of a build may search."""

import os
from typing import Any


class GeneratedDirectories:
    """They are read when a target is built, so the order of declarations does not matter."""

    def __init__(self) -> None:
        self._directories: list[Any] = []

    def add(self, directory: Any) -> None:
        if directory not in self._directories:
            self._directories.append(directory)

    def nearest_to(self, target: Any) -> list[Any]:
        """The nearest comes first, so that each variant directory finds its own before another's."""

        def distance(directory: Any) -> tuple[int, int]:
            shared = os.path.commonpath([directory.abspath, str(target.abspath)])
            return -len(shared), directory.abspath.count(os.sep)

        return sorted(self._directories, key=distance)
