"""The results as text."""

from harness.results import Row, Target, ratio

SCALES: dict[str, list[tuple[float, str]]] = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "us")],
    "B": [(2**20, "MiB"), (2**10, "KiB")],
    "B/s": [(1e9, "GB/s")],
}


def quantity(value: float, unit: str) -> str:
    if unit == "x":
        return f"{value:.3f}x"
    scale, name = next((pair for pair in SCALES[unit] if abs(value) >= pair[0]), SCALES[unit][-1])
    return f"{value / scale:.2f} {name}"


def print_machine(machine: dict[str, str], quick: bool) -> None:
    print("Device: {device} ({type}, {compute_units} compute units), {platform}, driver {driver}".format(**machine))
    print("Host:   {host}, {cores} cores".format(**machine))
    if quick:
        print("A quick run: its times and verdicts mean little.")
    print(f"\n{'case':27}{'contender':17}{'median':>12}{'spread':>8}{'of first':>10}", flush=True)


def print_row(row: Row) -> None:
    first = next(iter(row.results.values())).median
    for position, (name, result) in enumerate(row.results.items()):
        figures = f"{result.status.replace('failed', 'FAILED'):>12}"
        if result.median is not None:
            spread = "" if result.spread is None else f"{result.spread:.1%}"
            relative = ratio(result.median, first) if position else None
            figures = f"{quantity(result.median, row.unit):>12}{spread:>8}"
            figures += f"{'' if relative is None else quantity(relative, 'x'):>10}"
        print(f"{'' if position else row.case:27}{name:17}{figures}  {result.note}".rstrip(), flush=True)


def print_targets(targets: list[Target]) -> None:
    width = max((len(target.name) for target in targets), default=0)
    print()
    for target in targets:
        value = "-" if target.value is None else quantity(target.value, target.unit)
        bound = f"{target.relation} {quantity(target.bound, target.unit)}"
        print(f"{target.verdict:9}{target.name:{width}}{value:>12}  {bound}")
