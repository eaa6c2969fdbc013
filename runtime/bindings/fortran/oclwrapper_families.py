"""Completes module oclWrapper with the subroutines that differ only in rank, type or direction.

Usage: oclwrapper_families.py TEMPLATE OUTPUT
"""

import sys
from collections.abc import Iterator
from pathlib import Path

TYPES = {"Float": "real", "Double": "real(8)", "Int": "integer", "Long": "integer(8)"}
ZEROS = {"Float": "0.0", "Double": "0.0_8", "Int": "0", "Long": "0_8"}

Subroutine = tuple[str, str]


def subroutine(name: str, arguments: str, declarations: list[str], function: str, passed: str) -> Subroutine:
    lines = ["integer(8) :: buf", *declarations, f"call {function}(ocl(instance()), {passed})"]
    return name, f"\n  subroutine {name}({arguments})\n" + "".join(f"    {x}\n" for x in lines) + "  end subroutine\n"


def on_array(name: str, rank: int | None, kind: str, action: str) -> Subroutine:
    """`action` is a direction, or "Make" and an access. With no rank, `sz` is three extents or a count of bytes."""
    size = f"{'bytes' if rank else 'bytes_or_extents'}(sz, storage_size({ZEROS[kind]}))"
    declarations = [f"integer :: sz({rank or '..'})", f"{TYPES[kind]} :: array(*)"]
    if action == "MakeWrite":
        return subroutine(name, "buf, sz", declarations[:1], "c_make", f"buf, Write_access, {size}")
    if action.startswith("Make"):
        return subroutine(name, "buf, sz, array", declarations, "c_make", f"buf, {action[4:]}_access, {size}, array")
    return subroutine(name, "buf, sz, array", declarations, f"c_{action.lower()}", f"buf, {size}, array")


def families() -> Iterator[Subroutine]:
    for kind in TYPES:
        for rank in range(1, 8):
            for access in ("Read", "Write", "ReadWrite"):
                yield on_array(f"oclMake{rank}D{kind}Array{access}Buffer", rank, kind, f"Make{access}")
            for direction in ("Write", "Read"):
                yield on_array(f"ocl{direction}{rank}D{kind}ArrayBuffer", rank, kind, direction)
    for kind in ("Float", "Int"):
        for access in ("Read", "ReadWrite"):
            yield on_array(f"oclMake{kind}Array{access}Buffer", 3, kind, f"Make{access}")
    for direction in ("Write", "Read"):
        yield on_array(f"ocl{direction}Buffer", None, "Float", direction)
        yield on_array(f"ocl{direction}IntBuffer", None, "Int", direction)
    for access in ("Read", "Write", "ReadWrite"):
        passed = f"buf, {access}_access, bytes([nbytes], 8)"
        yield subroutine(f"oclMake{access}Buffer", "buf, nbytes", ["integer :: nbytes"], "c_make", passed)
    for kind in ("", "Float", "Int"):
        passed = "int(pos, c_int), buf"
        yield subroutine(f"oclSet{kind}ArrayArg", "pos, buf", ["integer :: pos"], "c_set_buffer", passed)


def main(template: str, output: str) -> None:
    names, bodies = zip(*families(), strict=True)
    text = Path(template).read_text().replace("@PUBLIC@", "\n".join(f"  public :: {name}" for name in names))
    Path(output).write_text(text.replace("@FAMILIES@", "".join(bodies)))


if __name__ == "__main__":
    main(*sys.argv[1:])
