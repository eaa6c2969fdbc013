"""Builds kernels with oclcc and with gcc, and runs a program that compares them.

That is compare.c if they take kernel.h's PARAMETERS, and compare_loops.c if they are from random_loops.py.
"""

import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def compare(source, directory, *flags):
    """Returns oclcc's remarks, and what went wrong or None."""
    (directory / "kernels.c").write_text(source)
    names = re.findall(r"OCL_KERNEL void (\w+)", source)
    described = re.findall(r"// (KERNEL.*)", source)
    (directory / "names.h").write_text("\n".join(described or [f"KERNEL({name})" for name in names]) + "\n")
    program = [HERE / "compare_loops.c"] if described else [HERE / "compare.c", "kernels.c"]
    includes = ["-w", "-I.", f"-I{HERE}", f"-I{ROOT}/runtime", f"-I{ROOT}/runtime/include"]
    is_for_arm = "--target=aarch64-linux-gnu" in flags
    gcc = ["aarch64-linux-gnu-gcc", "-static"] if is_for_arm else ["gcc"]
    commands = [
        [
            ROOT / "build/bin/oclcc",
            "--images=native",
            "-fopt-info",
            *includes,
            *flags,
            "kernels.c",
            "-o",
            "kernels.o",
        ],
        [*gcc, "-ffp-contract=off", *includes, *program, "kernels.o", "-lm", "-o", "compare"],
        ["qemu-aarch64", "./compare"] if is_for_arm else ["./compare"],
    ]
    results = []
    for command in commands:
        results.append(subprocess.run(command, cwd=directory, capture_output=True, text=True, timeout=300, check=False))
        if results[-1].returncode != 0:
            last = results[-1]
            return results[0].stderr, f"{command[0]} ended with {last.returncode}\n{last.stdout}{last.stderr[-2000:]}"
    return results[0].stderr, None
