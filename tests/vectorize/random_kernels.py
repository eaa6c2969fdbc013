"""Writes a kernel from a seed. It has no undefined behaviour and no race, and its loops end."""

import random

HELPERS = """#include "kernel.h"
#include <assert.h>
static const short table[16] = {3, -1, 4, 1, -5, 9, 2, 6, 5, -3, 5, 8, 9, 7, -9, 3};
static int whole(double value) { return value > -1e6 && value < 1e6 ? (int)value : 3; }
static uint32_t rotate(uint32_t value, uint32_t by) { return value << (by & 31) | value >> (-by & 31); }
static uint32_t steps(uint32_t value) {
  uint32_t taken = 0;
  for (value &= 63; value > 1; taken++) value = value & 1 ? 3 * value + 1 : value / 2;
  return taken;
}
static uint32_t depth(uint32_t value) { return value < 2 ? value : depth(value / 2) + 3 * depth(value / 5); }
__attribute__((noinline)) static uint32_t stir(uint32_t *array, uint32_t at) { return array[at & 3] += at; }
"""

VARIABLES = {"u": "uint32_t", "s": "int", "l": "uint64_t", "f": "float", "d": "double", "b": "uint8_t"}
INPUTS = {"u": "bytes", "s": "ints", "l": "shorts", "f": "floats", "d": "doubles", "b": "bytes"}
INTEGERS = {
    "u": [
        *("({u} + {u})", "({u} * {u})", "({u} ^ {u})", "({u} - {u})", "({u} >> ({u} & 31))", "rotate({u}, {u})"),
        *("(uint32_t){s}", "(uint32_t){l}", "(uint32_t)({l} >> 32)", "(uint32_t){b}", "({u} % 7)", "steps({u})"),
        *("(u1 ? {u} / u1 : 5)", "(u2 ? {u} % u2 : 1)", "array[{u} & 7]", "array[n & 7]", "array[2]", "words[i]"),
        *("again[i]", "(uint32_t)__builtin_popcount({u})", "(uint32_t)__builtin_clz({u} | 1)", "depth({u} & 31)"),
        *("(uint32_t)x", "(uint32_t)i", "(uint32_t)n", "(uint32_t)((uint64_t){u} * {u} >> 32)"),
    ],
    "s": [
        *("(({s} + {s}) % 9999)", "({s} % 100 * ({s} % 100))", "(-{s})", "({s} / 3)", "({s} >> 2)", "whole({f})"),
        *("whole({d})", "(s1 ? {s} / s1 : 0)", "(s2 ? {s} % s2 : 0)", "(short){u}", "table[{u} & 15]", "(int)({c})"),
        *("(int)i", "n", "(int)y", "(signed char){b}", "__builtin_abs({s})"),
    ],
    "l": [
        *("({l} + {l})", "({l} * {l})", "({l} ^ {l} << 7)", "(uint64_t){u}", "(uint64_t){s}", "(uint64_t)x"),
        *("(l1 ? {l} / l1 : 2)", "({l} % 1000)", "bits_of({d})", "(uint64_t)((unsigned __int128){l} * {l} >> 64)"),
        *(
            "(uint64_t)(int)x",
            "(uint64_t)((uint32_t)x - 3)",
            "(uint64_t)(signed char)x",
            "(uint64_t)((x << 3) >> 2)",
            "(uint64_t)(x / n)",
            "(uint64_t)((int)x % n)",
            "((uint64_t)x % count)",
            "((uint64_t){u} * {u})",
            "(uint64_t)((x - x0 - 9) % 130)",
            "({l} % 99999 / (ints[i] + 21))",
        ),
    ],
    "b": ["(uint8_t)({b} + {b})", "(uint8_t)({b} * 3)", "(uint8_t){u}", "(uint8_t)({b} >> 1)", "text[{u} % 5]"],
}
REALS = {
    "f": [
        *("({f} + {f})", "({f} * {f})", "({f} - {f})", "({f} / {f})", "sqrtf(fabsf({f}))", "floorf({f})", "(float){s}"),
        *("(float){d}", "(float){u}", "roundf({f})", "points[i].y", "points[{u} % count].x", "origin.x", "(float)x"),
    ],
    "d": [
        "({d} + {d})",
        "({d} * {d})",
        "({d} / {d})",
        "(double){f}",
        "(double){s}",
        "(double){l}",
        "fmod({d}, 3)",
        "(double)x",
        "(double)(int64_t){l}",
        "(double)(uint64_t)(x * 3)",
    ],
}
CONDITIONS = [
    *("{u} & 1", "{u} % 3 == 0", "{s} < {s}", "{f} > {f}", "{d} <= {d}", "{l} > {l}", "{b} > 99", "{s} != 1"),
    *(
        "n > 20",
        "y == 1",
        "count & 2",
        "i < 40",
        "i % 16 != 0",
        "x > 3",
        "x == n",
        "n >= x",
        "x < x0 + 9L",
        "(size_t)x < (size_t)n",
        "ints[i] > 0",
        "ints[0] > 0",
    ),
    *("({c}) && ({c})", "({c}) || ({c})", "!({c})"),
]
PLACES = [
    *("i", "i", "i", "(int)i", "(unsigned)i", "count - 1 - i", "(i + 1) % count", "i > 0 ? i - 1 : 0", "{u} % count"),
    *("i / 2", "y", "(int)y * n + (int)(x - x0)", "(unsigned)y * n + ((unsigned)x - x0)", "i + 2 < count ? i + 2 : i"),
]
NEAR_PLACES = [
    "i - 1",
    "i + 3",
    "(int)i - 5",
    "(unsigned)i - 2",
    "2 * i",
    "3 * (int)i + 1",
    "i + {k}",
    "(int)i + n * {k}",
]
EFFECTS = [
    *(
        "words[i] += {u};",
        "again[i] ^= {u};",
        "longs[count - 1 - i] += {l};",
        "flags[i] = {b};",
        "array[{u} & 7] = {u};",
    ),
    *("array[{k} & 7] += {u};", "moved[i].y = tidy({f});", "moved[i] = points[{u} % count];", "text[{u} % 5] = {b};"),
    *("*sum += {l};", "s0 = {s}; if (s0 < *least) *least = s0;", "d0 = {d}; if (d0 != 0 && d0 > *peak) *peak = d0;"),
    *("bins[{u} & 7] += {u};", "bins[{k} & 7]++;", "__atomic_fetch_add(counters, {u}, __ATOMIC_RELAXED);"),
    *("__atomic_fetch_add(&counters[{u} % count], 1, __ATOMIC_RELAXED);", "u2 = {u}; u0 = stir(other, u2);"),
    *("assert(i < count && ints[i] < 99);", "memset(array, {b}, 12);", "u0 = u1; u1 = u2; u2 = u0 + 1;"),
]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.counters = []
        self.loops = 0
        self.depth = 0

    def fill(self, template):
        return template.format_map(self)

    def __getitem__(self, kind):
        """A random expression, for a field of a template."""
        pick = self.random.choice
        if kind == "k":
            return pick(self.counters or ["1"])
        self.depth += 1
        leaf = self.random.random() < 0.3 * self.depth
        text = self.fill(pick(CONDITIONS[:-3] if leaf else CONDITIONS)) if kind == "c" else self.number(kind, leaf)
        self.depth -= 1
        return text

    def number(self, kind, leaf):
        pick, cast = self.random.choice, f"({VARIABLES[kind]})"
        if leaf:
            return pick(
                [f"{kind}0", f"{kind}1", f"{kind}2", f"{cast}{self['k']}", f"{cast}{self.random.randrange(20)}"]
            )
        roll = self.random.random()
        if roll < 0.15:
            return f"{cast}{INPUTS[kind]}[{self.fill(pick(PLACES))}]"
        if roll < 0.25:
            place = self.fill(pick(NEAR_PLACES))
            return f"((size_t)({place}) < (size_t)count ? {cast}{INPUTS[kind]}[{place}] : {self[kind]})"
        if roll < 0.3:
            return f"(({self['c']}) ? {self[kind]} : {self[kind]})"
        return self.fill(pick({**INTEGERS, **REALS}[kind]))

    def block(self, budget):
        return "{\n" + "\n".join(self.statement(budget) for _ in range(self.random.randint(1, 3))) + "\n}"

    def loop(self, budget):
        self.loops += 1
        k = f"k{self.loops}"
        limit = self.fill(self.random.choice(["n % 5", "(int)({u} % 6)", "count % 7 + 1", "(int)(i & 3)", "3"]))
        self.counters.append(k)
        body, more, condition = self.block(budget), self.block(0), self["c"]
        self.counters.pop()
        return self.random.choice(
            [
                f"for (int {k} = 0, end = {limit}; {k} < end; {k}++) {body}",
                f"for (int {k} = 0, end = {limit}; {k} < end; {k}++) {{ {body} if ({condition}) goto {k}_out; }}\n"
                f"u0++; {k}_out:;",
                f"{{ int {k} = 0; do {body} while (++{k} < 5 && ({condition})); s0 = {k}; }}",
                # A loop with two entries.
                f"{{ int {k} = 0; if ({condition}) goto {k}_in; for (; {k} < n % 4 + 1; {k}++) {{ {more} {k}_in: {body} }} }}",
            ]
        )

    def statement(self, budget):
        pick, roll = self.random.choice, self.random.random()
        if budget > 0 and roll < 0.25:
            return f"if ({self['c']}) {self.block(budget - 1)}" + pick(["", f" else {self.block(budget - 1)}"])
        if budget > 0 and roll < 0.45:
            return self.loop(budget - 1)
        if budget > 0 and roll < 0.5:
            cases = "".join(
                f"{label}: {self.block(0)} {pick(['break;', ''])}\n" for label in ("case 0", "case 3", "default")
            )
            return f"switch ({self.fill(pick(['{u} % 5', 'n % 4']))}) {{ {cases} }}"
        if roll < 0.6:
            jumps = ["return", "goto done"] + ["break", "continue"] * 3 * bool(self.counters)
            return f"if ({self['c']}) {{ {self.statement(0)} {pick(jumps)}; }}"
        if roll < 0.75:
            return self.fill(pick(EFFECTS))
        kind = pick("uuusslfdb")
        return f"{kind}{self.random.randrange(3)} = {self[kind]};"

    def kernel(self, name):
        lines = [f"OCL_KERNEL void {name}(PARAMETERS) {{", "const ocl_index i = y * n + (x - x0);"]
        for kind, type_name in VARIABLES.items():
            lines.append(f"{type_name} {kind}0 = n, {kind}1 = {INPUTS[kind]}[i], {kind}2 = i % 256;")
        lines.append("uint32_t array[8] = {0}, other[4] = {1, u1, 3, 4}; uint8_t text[5] = {9, 8, b1, 6, 5};")
        lines += [self.statement(3) for _ in range(self.random.randint(1, 4))]
        lines.append("done: words[i] += u0 + 3 * u1 + 5 * u2 + s0 + 7 * s1 + 9 * s2 + b0 + 11 * b1 + 13 * b2;")
        lines.append("longs[count - 1 - i] ^= l0 + 3 * l1 + 5 * l2 + bits_of(d0 + d1 - d2) + bits_of(f0 + f1 - f2);")
        lines.append(self.random.choice(["", "flags[i] += array[u1 & 7] + other[1] + text[u2 % 5];"]))
        return "\n".join(lines) + "\n}\n"


def source_for(seeds):
    return HELPERS + "".join(Writer(seed).kernel(f"seed_{seed}") for seed in seeds)
