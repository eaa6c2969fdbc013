"""Random subscripts, guards and loops. gcc's build of the same code tells which launches go out of bounds."""

import os
import random

from bounds.kit import shared_module
from support import run, write

KERNELS, LAUNCHES = int(os.environ.get("BOUNDS_KERNELS", 60)), 8
TYPES = ["int", "long", "unsigned", "unsigned long", "short", "unsigned char"]


class Generator(random.Random):
    """`affine` says whether the last kernel has only signed sums, products, comparisons and counted loops."""

    def number(self, names, depth=2):
        if depth == 0 or self.random() < 0.25:
            return self.choice([*names, str(self.randrange(5))])
        a, b = self.number(names, depth - 1), self.number(names, depth - 1)
        shapes = [f"({a} + {b})", f"({a} + {b})", f"({a} - {b})", f"({a} * {self.choice('nm2')})"]
        if not self.affine:
            shapes += [f"({a} / 3)", f"({a} % 5)", f"({a} >> 1)", f"({a} & 6)", f"({self.choice(TYPES)})({a} - {b})"]
            shapes += [f"({a} ^ {b})", f"({a} < {b} ? {a} : {b})", f"(*x ? {a} : {b})"]
        return self.choice(shapes)

    def condition(self, names, depth=1):
        if depth and self.random() < 0.4:
            return f"({self.condition(names, 0)} {self.choice(['&&', '||'])} {self.condition(names, 0)})"
        if not self.affine and self.random() < 0.2:
            return self.choice(["*x", "!*x"])
        return f"{self.number(names, 1)} {self.choice(['<', '<=', '>', '>=', '==', '!='])} {self.number(names, 1)}"

    def statement(self, names, depth, in_loop=False):
        kind = self.choice(["if", "else", "leave", "two", "for", "for"]) if depth else ""
        if not kind:
            return f"AT({self.number(names)});"
        if kind == "for":
            k, start, end = f"k{depth}", self.choice([*names, "0"]), self.choice([*names, "3"])
            test, step = self.choice([("<", "+= 1"), ("<=", "+= 2"), (">", "-= 1")])
            body = self.statement([*names, k], depth - 1, True)
            return f"for ({self.choice(TYPES[:3] if test != '>' and not self.affine and start == '0' else TYPES[:2])} {k} = {start}; {k} {test} {end}; {k} {step}) {{ {body} }}"
        first, second = (self.statement(names, depth - 1, in_loop) for _ in range(2))
        ways = ["continue"] + ["break", "return"] * (not self.affine) if in_loop else ["return"]
        return {
            "if": f"if ({self.condition(names)}) {{ {first} }}",
            "else": f"if ({self.condition(names)}) {{ {first} }} else {{ {second} }}",
            "leave": f"if ({self.condition(names)}) {self.choice(ways)}; {first}",
            "two": f"{first} {second}",
        }[kind]

    def kernel(self, name, affine):
        self.affine = affine
        body = self.statement(["i", "j", "n", "m"], self.randrange(1, 4))
        return f"KERNEL void {name}(INDEX i, INDEX j, int n, long m, const int *x, int *y) {{ {body} }}\n"


def test_against_gcc(launch, best_image):
    generator = Generator(int(os.environ.get("BOUNDS_SEED", 1)))
    kernels = [generator.kernel(f"k{n}", affine=n % 2 == 0) for n in range(KERNELS)]
    limits = [(0, 4), (4, 12), (0, 3), (3, 8), (0, 9), (0, 9), (0, 2), (1, 40)]
    launches = [
        (n, *(generator.randrange(*limit) for limit in limits)) for n in range(KERNELS) for _ in range(LAUNCHES)
    ]
    rows = ",\n".join("{k" + ", ".join(map(str, one)) + "}" for one in launches)
    write(
        {
            "kernels.h": "".join(kernels),
            "kernels.c": """
                #include <oclkit/kernel.h>
                #define KERNEL OCL_KERNEL
                #define INDEX ocl_index
                #define AT(subscript) y[subscript] = 1
                #include "kernels.h"
            """,
            "rows.h": rows,
            "reference.c": """
                #include <stdio.h>
                static int size, outside;
                #define KERNEL static
                #define INDEX long
                #define AT(subscript) outside |= (unsigned long)(subscript) * 4 >= size * 4UL
                #include "kernels.h"
                static const struct { __typeof__(k0) *kernel; int i0, i1, j0, j1, n, m, x, size; } rows[] = {
                #include "rows.h"
                };
                int main(void) {
                  for (__typeof__(&*rows) r = rows; r != rows + sizeof rows / sizeof *rows; ++r) {
                    size = r->size, outside = 0;
                    for (long j = r->j0; j < r->j1; ++j)
                      for (long i = r->i0; i < r->i1; ++i) r->kernel(i, j, r->n, r->m, &r->x, NULL);
                    printf("%d\\n", outside);
                  }
                }
            """,
        }
    )
    run("gcc", "-w", "-fwrapv", "reference.c", "-o", "reference")
    module = shared_module("-w", "-O0", "-fwrapv", "-fsanitize=bounds", f"--images={best_image}", "kernels.c")
    lines = [
        f"k{k} {i0},{j0} {i1},{j1} - number:{n} number:{m} buffer:1,{x} buffer:{size},0"
        for k, i0, i1, j0, j1, n, m, x, size in launches
    ]
    outcomes = zip(launches, lines, launch(module, lines), run("./reference").stdout.split(), strict=True)
    refused = 0
    for (k, *_), line, answer, outside in outcomes:
        story = f"{kernels[k]}{line}\n{answer}"
        assert answer.isdigit() == (outside == "0"), story
        if k % 2 == 0 and answer.startswith("fault"):
            print("MISS", story)
        refused += answer.startswith("refused")
    print("refused", refused)
    assert refused > len(lines) // 10
