"""The shape of the source: folders in layers, and each image's name in one table on each side."""

import ast
import re

import pytest
from support import ROOT

SOURCES = (".cc", ".hpp", ".h", ".c", ".xs")


def folders_of(part):
    """The list `folders` in the part's SConscript, lowest first."""
    tree = ast.parse((ROOT / part / "SConscript").read_text())
    (value,) = [
        n.value for n in tree.body if isinstance(n, ast.Assign) and getattr(n.targets[0], "id", "") == "folders"
    ]
    # Each target is a layer of its own, where the list has `targets/*`.
    named = ast.literal_eval(value)
    found = [
        sorted(p.relative_to(ROOT / part).as_posix() for p in (ROOT / part).glob(name) if p.is_dir()) for name in named
    ]
    return [
        folder
        for name, matches in zip(named, found, strict=True)
        for folder in matches
        if folder == name or folder not in named
    ]


def sources_of(part):
    paths = (path.relative_to(ROOT / part) for path in (ROOT / part).rglob("*") if path.suffix in SOURCES)
    return sorted(path.as_posix() for path in paths if path.parts[0] not in ("libc", "include"))


def layer_of(source, layers):
    """The position of the innermost layer that holds the file; None if none does."""
    holders = [layer for layer in layers if source.startswith(layer + "/")]
    return layers.index(max(holders, key=len)) if holders else None


LAYERS = {
    "runtime": lambda: ["format", *folders_of("runtime"), "compat", "bindings", "tools"],
    "toolchain": lambda: folders_of("toolchain"),
}


@pytest.mark.parametrize("part", LAYERS)
def test_a_folder_includes_only_those_before_it(part):
    layers, sources = LAYERS[part](), sources_of(part)
    assert [source for source in sources if layer_of(source, layers) is None] == []
    edges = [
        (source, included)
        for source in sources
        for included in re.findall(r'(?m)^#include "([^"]+)"', (ROOT / part / source).read_text())
        if included in sources
    ]
    assert len(edges) > 100
    assert [edge for edge in edges if layer_of(edge[1], layers) > layer_of(edge[0], layers)] == []


@pytest.mark.parametrize("image", ["native", "nvidia", "portable"])
def test_an_images_name_stands_in_one_table(image):
    def naming(part):
        return [source for source in sources_of(part) if f'"{image}"' in (ROOT / part / source).read_text()]

    # The reader of format version 1 has that version's fixed list.
    assert naming("runtime") == ["format/module.cc", "modules/image_kinds.cc"]
    assert len([source for source in naming("toolchain") if not source.startswith(f"targets/{image}/")]) <= 1
