"""Writes the first inputs of each fuzz target into DIRECTORY/TARGET: python3 seeds.py OCLCC DIRECTORY."""

import struct
import subprocess
import sys
import tempfile
from pathlib import Path

MAGIC = b"\x89OCLKIT\n"
SOURCES = {
    "a.c": """
        #include <assert.h>
        #include <oclkit/kernel.h>
        struct pair { float x[2]; int bits : 3; };
        OCL_EXPORT struct pair origin;
        OCL_KERNEL void k(ocl_index i, int n, const float u[n + 1][n / 2], OCL_SUM float *total) {
          assert(n);
          *total += u[0][i] + origin.x[0];
        }
    """,
    "b.cl": "inline int one(void) { return 1; } kernel void w(global int2 *out, local int *l) { out->x = one(); }",
}


def payload(parts):
    return b"".join(struct.pack("<Q", len(part)) + part + bytes(-len(part) % 8) for part in parts)


def first_record(file):
    """Its bytes, and its parts."""
    start = file.index(MAGIC)
    end = start + 32 + struct.unpack_from("<Q", file, start + 16)[0]
    parts, at = [], start + 32
    while at < end:
        (size,) = struct.unpack_from("<Q", file, at)
        parts.append(file[at + 8 : at + 8 + size])
        at += 8 + size + -size % 8
    return file[start:end], parts


def object_seeds(oclcc):
    with tempfile.TemporaryDirectory() as directory:
        for name, text in SOURCES.items():
            Path(directory, name).write_text(text)
        for form, words in [
            (b"u", ["-c", "a.c"]),
            (b"u", ["-c", "b.cl"]),
            (b"m", ["a.c"]),
            (b"m", ["-shared", "b.cl"]),
        ]:
            subprocess.run([oclcc, *words, "-o", "out.o"], cwd=directory, check=True)
            file = Path(directory, "out.o").read_bytes()
            _, (manifest, *blobs) = first_record(file)
            parts = [manifest, *(blob[:300].replace(b"\0", b" ") for blob in blobs)]
            yield form + b"\0".join(parts)
            if form == b"m":
                yield b"p" + payload(parts)
        yield b"f" + file


def write_seeds(oclcc, directory):
    seeds = {
        "object": object_seeds(oclcc),
        "cache": [b"sbinary", b"sstamp\0module\0a.h\0hash", b"p" + payload([b"a" * 32, b"binary", b""]), b"f" + MAGIC],
        "selector": [
            b"gpu#1",
            b"1:1\0gpu",
            b"h100\0nvidia#0",
            b"\0\0003\0001",
            b" acc \0mixed",
            b"a:b/c#1#0\0\0\0\0007",
        ],
    }
    for target, inputs in seeds.items():
        (directory / target).mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (directory / target / f"seed-{number}").write_bytes(content)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
