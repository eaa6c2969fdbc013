"""Seeded random kernels of the kinds that get tilings, for kernel.h."""

import random

TYPES = {"float": ["a", "b"], "double": ["d"], "int": ["c"]}
RESULTS = {"float": "p", "double": "r", "int": "q"}


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.seed = seed

    def load(self, places):
        buffer = self.pick(["a", "a", "b", "b", "d", "c"])
        return f"AT({buffer}, {self.pick(places)})"

    def value(self, places, names=(), depth=2):
        """It stays small enough for an int."""
        if depth == 0 or self.random.random() < 0.15:
            return self.pick(names) if names and self.random.random() < 0.3 else self.load(places)
        left, right = (self.value(places, names, depth - 1) for _ in range(2))
        forms = [
            "({} + {})",
            "({} - {})",
            "({} * {})",
            "fminf({}, {})",
            "({} / (2 + fabsf({})))",
            "({} > 0.5f ? {} : 1)",
        ]
        return self.pick(forms).format(left, right)

    def update(self, name, kind, term):
        forms = ["{0} += {1};", "{0} += {1};", "{0} -= {1};", "if ({1} > 0.3f) {0} += 2;", "if ({1} > {0}) {0} = k;"]
        if kind == "int":
            forms = ["{0} += (int)({1}) % 64;", "{0} ^= (int)(9 * {1});", "{0} += {1} > 0.4f;", *forms[3:]]
        else:
            forms += ["{0} = 0.5f * {0} + {1};", "{0} = fmax({0}, 0.25f + fabs({1}));"]
        return self.pick(forms).format(name, term)

    def header(self, ragged=False):
        forms = [
            "int k = 0; k < n; k++",
            "int k = 0; k < n; k++",
            "long k = 1; k < n; k++",
            "int k = n - 1; k >= 0; k--",
        ]
        forms += ["int k = 0; k < n; k += 2", "unsigned k = 0; k < n; k++"]
        return self.pick(forms + ["int k = 0; k < AT(c, x); k++", "int k = AT(c, x) / 2; k < n; k++"] * ragged)

    def sums(self):
        return {f"s{nth}": self.pick(["float", "float", "double", "int"]) for nth in range(self.pick([1, 1, 2, 3]))}

    def finish(self, sums, place):
        """`place` has a field for the number of a sum."""
        return [
            f"{self.pick(['', '', 'if (x % 3) '])}AT({RESULTS[kind]}, {place.format(nth)}) {self.pick(['=', '+='])} {name};"
            for nth, (name, kind) in enumerate(sums.items())
        ]

    def shared_loop(self, places, place):
        sums = self.sums()
        lines = [f"{kind} {name} = 1;" for name, kind in sums.items()]
        if self.random.random() < 0.2:
            lines.append("for (int again = 0; again < w / 16; again++)")
        updates = " ".join(
            self.update(name, kind, self.value(places, depth=self.pick([1, 2]))) for name, kind in sums.items()
        )
        return [*lines, f"for ({self.header()}) {{ {updates} }}", *self.finish(sums, place)]

    def product(self):
        places = ["y * n + k", "k * w + x", "x * n + k", "k * h + y"] * 2 + ["k", "x + y + k", "AT(c, x) + k"]
        guard = self.pick(["", "", "if (x >= w - 3) return;", "if (!(y < h - 1 && x < w)) return;"])
        return 2, [guard, *self.shared_loop(places, self.pick(["3 * (y * w + x) + {}", "3 * (x * h + y) + {}"]))]

    def window(self):
        places = ["x + k", "x + n - k", "k", "2 * (x + k)", "x + k + 3"]
        lines = self.shared_loop(places, self.pick(["3 * x + {}", "{} * w + x", "{} * w + x"]))
        first = f"AT({self.pick(list(RESULTS.values()))}, 3 * w + x) = AT(c, x);"
        return 1, [self.pick(["", "if (n < 1) return;"]), self.pick(["", first]), *lines]

    def stencil(self):
        places = ["y * w + x", "(y + 1) * w + x", "(y + 2) * w + x + 1", "(y + 1) * w + x + 1", "x"]
        places = self.pick([places, [*places, "x * h + y", "x * h + y + 1"]])
        return 2, [
            f"AT(p, {self.pick(['y * w + x', 'x * h + y'])}) {self.pick(['=', '-='])} {self.value(places, depth=3)};"
        ]

    def rows(self):
        own = self.pick(["x * n + k", "x * n + k", "k * w + x"])
        places, sums = [own, own, own, "k", "x", f"AT(c, {own})"], self.sums()
        lines = [f"{kind} {name} = AT(c, x);" for name, kind in sums.items()]
        slot = f"AT(p, 3 * w + {own})"
        for _ in range(self.pick([1, 2, 3])):
            name, kind = self.pick(list(sums.items()))
            steady = [f"({other} > 2)" for other in sums if other != name]
            term = self.value(places, steady)
            body = [
                self.update(name, kind, term),
                self.update(name, kind, term),
                f"{slot} = {term};",
                self.update(name, kind, slot),
                f"{slot} += {name} > 3;",
                f"if ({name} < 9) {slot} = {term};",
                f"if (k > 0) {slot} = 0.5f * AT(p, 3 * w + {own.replace('k', '(k - 1)')}) + {term};",
                f"{{ float t = 0; for (int j = 0; j < AT(c, k) % 4; j++) t += AT(b, j + x); {self.update(name, kind, 't')} }}",
            ]
            guard = self.pick(["", "", "", f"if ({name} > 1) ", "if (x % 4 != 1) "])
            lines.append(
                f"{guard}for ({self.header(ragged=True)}) {{ {' '.join(self.random.sample(body, self.pick([1, 1, 2])))} }}"
            )
            lines.append(self.pick(["", "", "", f"if ({name} > n) return;", f"{slot.replace('k', '0')} += 1;"]))
        return 1, lines + self.finish(sums, "3 * x + {}")

    def structs(self):
        size, buffer = self.pick([3, 4, 6, 8, 9, 12]), self.pick(["p", "r"])
        members = [f"{size} * x + {member}" for member in range(size)]
        own = [f"AT({buffer}, {member})" for member in members] * 3
        chosen = self.random.sample(members, self.random.randint(3, size))
        lines = [f"AT({buffer}, {member}) = {self.value(members, own, 1)} + {self.pick(own)};" for member in chosen]
        return 1, [*lines, self.pick(["", "", f"if ({own[0]} > 1) {own[1]} = 0;"])]

    def kernel(self):
        kinds = [self.rows, self.product, self.rows, self.window, self.structs, self.stencil]
        dimensions, lines = kinds[self.seed % len(kinds)]()
        body = "".join(f"  {line}\n" for line in lines if line)
        return f"KERNEL{dimensions}(seed_{self.seed}) {{\n{body}}}\n"


def source(seeds):
    return '#include "kernel.h"\n\n' + "\n".join(Writer(seed).kernel() for seed in seeds)
