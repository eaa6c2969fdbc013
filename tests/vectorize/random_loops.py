"""Writes a kernel of a textbook kind from a seed: rows, products, transposes, stencils, columns or structs.

compare_loops.c says what the parameters hold. No kernel has undefined behaviour or a race.
"""

import random
from collections.abc import Iterable

HEADER = """#include <math.h>
#include <oclkit/kernel.h>
#include <stdint.h>
static int clamp(int at, int size) { return at < 0 ? 0 : at >= size ? size - 1 : at; }
static int wrap(int at, int size) { return (at + 2 * size) % size; }
static int turn(int at, int size) { return size < 2 ? 0 : at < 0 ? at + size : at >= size ? at - size : at; }
static float mix(float p, float q) { return p < q ? p * 3 : q + 1; }
"""
TYPES = ["float", "float", "float", "double", "double", "uint32_t", "uint64_t", "uint16_t", "uint8_t"]
GUARDS = ["x < nx && y < ny", "x > 0 && x < nx - 1 && y > 0", "x <= y + 30", "y != 9", "length[i] != 2"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.type = self.pick(TYPES)
        self.is_real = self.type in ("float", "double")
        # Whether `a` and `c` can be one buffer without a race.
        self.in_place = False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def part(self, array: str, extent: str) -> str:
        """The first or the last `extent` elements of a buffer, so that an access beyond them faults."""
        return self.pick([array, f"({array} + (total - {extent}))"])

    def mixed(self, p: str, q: str) -> str:
        forms = [f"{p} * 1u * {q}", f"{p} + {q}", f"{p} - {q}", f"({p} > {q} ? {p} : 2)"]
        if self.is_real:
            forms += [f"{p} * {q}", f"({p} - {q}) * ({p} - {q})", f"mix({p}, {q})", f"{p} / (fabs({q}) + 1)"]
        return f"(T)({self.pick(forms)})"

    def row_statement(self, row: str, other: str) -> tuple[str, str]:
        """A statement about element k, and the clause that its loop needs."""
        own, value = f"a[{row} + k]", self.mixed(f"a[{row} + k]", self.pick([f"{other}[k]", f"b[{row} + k]", "u"]))
        free = [
            (f"c[{row} + k] = {value};", ""),
            (f"c[{row} + k] += {value};", ""),
            (f"count += {own} > u;", ""),
            (f"if ({own} > 1) count ^= k;", ""),
            (f"m = {'fmax' + 'f' * (self.type == 'float')}(m, {own});", "") if self.is_real else (f"s += {own};", ""),
            (f"if ({own} > m) m = {own};", "reduction(max : m)"),
            # Whole numbers add up to the same in any order.
            (f"whole += (int)({own} > 0) + (k & 3);", "reduction(+ : whole)"),
            (f"if ({other}[k] > 0) whole -= 2;", "reduction(+ : whole)"),
            (f"if ({own} > 0) c[{row} + k] = u;", ""),
            (f"{{ T t = 0; for (int j = 0; j < n % 4; j++) t += {self.mixed('b[j]', own)}; c[{row} + k] = t; }}", ""),
        ]
        ordered = [
            f"s += {value};",
            f"s += {value};",
            f"d[i] += {value};",
            f"{{ s = {self.mixed('s', own)} / 2; c[{row} + k] = s; }}",
            f"if (k > 0) c[{row} + k] += c[{row} + k - 1] / 2;",
            f"c[{row} + k] = {self.mixed(own, f'a[{row} + (k > 0 ? k - 1 : 0)]')};",
            f"c[{row} + n - 1 - k] = {value};",
            f"if ({own} < m) {{ m = {own}; count = k; }}",
            f"if ({other}[k] > 0) s += {own};",
            f"if ({own} == u) break;",
            f"{{ c[{row} + k] = s; s += a[{row} + k]; }}",
            f"s += b[length[({row} + k) % (nx * ny)]];",
        ]
        return self.pick(free) if self.chance(0.6) else (self.pick(ordered), "")

    def rows(self) -> str:
        self.in_place = True
        row = self.pick(["i * n", "i * n", "(total - (i + 1) * n)"])
        lines = ["T s = 0, m = 1, u = b[i], whole = 3; int count = 0;"]
        for _ in range(self.random.randint(1, 3)):
            statements = [self.row_statement(row, self.part("b", "n")) for _ in range(self.random.randint(1, 2))]
            end, counter = self.pick(["n", "n", "length[i]"]), self.pick(["int", "long"])
            loop = self.pick(["k = 0; k < {}; k++", "k = 1; k < {}; k++", "k = {} - 1; k >= 0; k--"]).format(end)
            body = " ".join(text for text, _ in statements)
            clauses = sorted({clause for _, clause in statements if clause})
            if clauses and all(clause or text.startswith(("c[i * n + k] +=", "count")) for text, clause in statements):
                lines.append(f"#pragma omp simd {' '.join(clauses)}")
            lines += [f"for ({counter} {loop}) {{ {body} }}", self.pick(["", "u = m;", "u = s;"])]
        if self.is_real and self.chance(0.3):
            # cbrt has no vector form, so it gives the bits of gcc's build.
            root, ends = f"cbrt(a[{row} + k] - u)", self.pick([("n", "n"), ("n", "n"), ("n", "length[i]")])
            lines.append(f"for (int k = 0; k < {ends[0]}; k++) s += {root};")
            lines.append(f"for (int k = 0; k < {ends[1]}; k++) c[{row} + k] {self.pick(['=', '=', '+='])} {root} * s;")
        return "\n".join([*lines, "d[i] += s + m + whole + count;"])

    def product(self) -> str:
        left = self.part("a", "ny * n") + self.pick(["[y * n + k]", "[k * ny + y]"])
        right = self.part("b", "nx * n") + self.pick(["[k * nx + x]", "[k * nx + x]", "[x * n + k]"])
        total = self.pick(["s", "s", "c[i]"])
        update = f"{total} += {self.mixed(left, right)};"
        update = self.pick(
            [update] * 3 + [f"if ({left} > 0) {update}", f"{{ {update} t += {self.mixed(right, 't')} / 4; }}"]
        )
        loop = f"for (int k = 0; k < {self.pick(['n'] * 4 + ['length[x]', 'length[y]'])}; k++) {update}"
        loop = self.pick([loop] * 3 + [f"for (int j = 0; j < n % 3 + 1; j++) {{ {loop} s /= 2; }}"])
        return f"T s = 0, t = 1; {loop} c[i] += s; if (t > 1) d[i] = t;"

    def transpose(self) -> str:
        a, c = self.part("a", "nx * ny"), self.part("c", "nx * ny")
        return self.pick(
            [
                f"{c}[x * ny + y] = {a}[i];",
                f"{c}[i] = {a}[x * ny + y];",
                f"{c}[x * ny + y] += {self.mixed(f'{a}[i]', 'b[x * ny + y]')};",
                f"{c}[x * ny + ny - 1 - y] = {a}[i];",
                "if (x < y && y < nx) { T t = c[x * nx + y]; c[x * nx + y] = c[y * nx + x]; c[y * nx + x] = t; }",
            ]
        )

    def stencil(self) -> str:
        radius = self.pick(["1", "2", "(n % 3)"])
        edge = self.pick(["clamp", "clamp", "wrap", "turn", "skip", "skip"])
        image = self.part("a", "nx * ny")
        inside = "if (x + dx >= 0 && x + dx < nx && y + dy >= 0 && y + dy < ny)" if edge == "skip" else ""
        place = "(y + dy) * nx + x + dx" if inside else f"{edge}(y + dy, ny) * nx + {edge}(x + dx, nx)"
        loops = "".join(f"for (int d{v} = -{radius}; d{v} <= {radius}; d{v}++) " for v in "yx")
        square = f"{loops} {inside} s += (T)(dx + 3u * (dy + 2) + 2) * 1u * {image}[{place}];"
        reach = self.pick(
            ["if (i >= k) s += {}[i - k]", "if (i + k < nx * ny) s += {}[i + k]", "s += {}[clamp(i - k, i + 1)]"]
        )
        line = f"for (int k = 0; k < n; k++) {reach.format(image)} * 1u * b[k];"
        return f"T s = 0; {self.pick([square, square, line])} c[i] = s;"

    def columns(self) -> str:
        self.in_place = True
        here, above = "[k * nx * ny + i]", "[(k - 1) * nx * ny + i]"
        steps = [
            f"for (int k = 1; k < n; k++) c{here} = {self.mixed(f'a{here}', f'c{above}')} / 2;",
            f"for (int k = n - 1; k > 0; k--) c{above} -= {self.mixed(f'b{here}', f'c{here}')} / 8;",
            f"for (int k = 0; k < n; k++) s += {self.mixed(f'a{here}', 'b[k]')};",
            f"for (int k = 0; k < n; k++) if (a{here} > s) s = a{here}; else c{here} = s;",
        ]
        return "T s = 0; " + " ".join(self.random.sample(steps, self.random.randint(1, 2))) + " d[i] = s;"

    def structs(self) -> str:
        size = self.pick([2, 3, 3, 4, 5, 6, 8, 9, 12, 19])
        source = self.pick(["i", "i", "length[i] % (nx * ny)"])
        self.in_place = source == "i"
        lines = [f"if (n < {size}) return;", f"const T *p = a + (total - {size} * (1 + {source}));"]
        lines.append(f"T s = 1, *q = c + (total - {size} * (1 + i));")
        members = range(size) if self.chance(0.6) else self.random.choices(range(size), k=size)
        for member in members:
            value = self.mixed(f"p[{member}]", self.pick(["s", f"q[{self.random.randrange(size)}]", f"p[{size - 1}]"]))
            lines.append(self.pick([f"q[{member}] = {value};"] * 6 + [f"s = {value};", f"if (s > 0) q[{member}] = s;"]))
        return "\n".join([*lines, "d[i] = s;"])

    def kernel(self) -> str:
        kinds = [
            self.rows,
            self.product,
            self.rows,
            self.structs,
            self.transpose,
            self.stencil,
            self.rows,
            self.columns,
        ]
        kind = kinds[self.seed % len(kinds)]
        body = kind()
        index, size = self.pick(["ocl_index", "int"]), self.pick(["int", "int", "long"])
        first, second = "yx" if self.chance(0.25) else "xy"
        guard = self.pick(GUARDS)
        body = self.pick(
            [body] * 4 + [f"if ({guard}) {{\n{body}\n}}", f"if (!({guard})) {{ d[i] = 5; return; }}\n{body}"]
        )
        return f"""
#undef T
#define T {self.type}
// KERNEL({kind.__name__}_{self.seed}, {self.type}, {size}, {int(self.in_place)})
OCL_KERNEL void {kind.__name__}_{self.seed}(ocl_index first, ocl_index second, {size} n{first}, {size} n{second}, {size} n,
    const int *length, const T *a, const T *b, T *c, T *d) {{
const {index} {first} = first, {second} = second;
const {size} total = nx * ny * n, i = y * nx + x;
{body}
}}
"""


def source_for(seeds: Iterable[int]) -> str:
    return HEADER + "".join(Writer(seed).kernel() for seed in seeds)
