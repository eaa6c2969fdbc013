"""What a run has measured, and whether that meets its targets."""

import statistics
from dataclasses import asdict, dataclass, field
from typing import Any, Literal


@dataclass
class Result:
    """Of one contender. The note says how it ran, or why it did not."""

    status: Literal["ok", "skipped", "failed"] = "ok"
    note: str = ""
    samples: list[float] = field(default_factory=list)

    @property
    def median(self) -> float | None:
        return statistics.median(self.samples) if self.status == "ok" else None

    @property
    def spread(self) -> float | None:
        """The distance between the quartiles, as a part of the median."""
        if not self.median or len(self.samples) < 2:
            return None
        low, _, high = statistics.quantiles(self.samples, method="inclusive")
        return (high - low) / abs(self.median)


@dataclass
class Row:
    case: str
    unit: Literal["s", "B", "B/s"]
    results: dict[str, Result]

    def median(self, contender: str) -> float | None:
        return self.results[contender].median if contender in self.results else None

    def least(self, *contenders: str) -> float | None:
        return min((value for value in map(self.median, contenders) if value is not None), default=None)

    def failed(self) -> list[str]:
        return [name for name, result in self.results.items() if result.status == "failed"]

    def as_json(self) -> dict[str, Any]:
        results = {name: {**asdict(r), "median": r.median, "spread": r.spread} for name, r in self.results.items()}
        return {"case": self.case, "unit": self.unit, "results": results}


@dataclass
class Target:
    """The value is None if a contender that it needs did not run."""

    name: str
    value: float | None
    relation: Literal["<=", ">="]
    bound: float
    unit: Literal["x", "B"] = "x"

    @property
    def verdict(self) -> str:
        if self.value is None:
            return "skipped"
        return "pass" if (self.value <= self.bound if self.relation == "<=" else self.value >= self.bound) else "miss"


def ratio(value: float | None, base: float | None) -> float | None:
    return value / base if value is not None and base else None


def geometric_mean(values: list[float | None]) -> float | None:
    return None if None in values else statistics.geometric_mean(filter(None, values))
