"""Reads Google Benchmark's JSON. benchmarks/support/race.hpp writes the counters."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

PLACES = {"gpu": "GPU", "one_core": "one core", "all_cores": "all cores"}


@dataclass
class Row:
    name: str
    unit: str
    counters: dict[str, float]

    def under(self, prefix: str) -> dict[str, float]:
        return {key.removeprefix(prefix): value for key, value in self.counters.items() if key.startswith(prefix)}

    @property
    def place(self) -> str:
        return PLACES.get(self.name.rpartition("/")[2], "")

    @property
    def job(self) -> str:
        return self.name.rpartition("/")[0] if self.place else self.name


@dataclass
class Line:
    """One way of ours to do a row's job."""

    row: Row
    way: str
    rate: float
    peer: tuple[str, float] | None  # the fastest, and its rate
    ceiling: tuple[str, float] | None  # the nearest, and the share of it

    @property
    def ratio(self) -> float | None:
        return self.rate / self.peer[1] if self.peer else None


@dataclass
class Results:
    context: dict[str, str] = field(default_factory=dict)
    rows: dict[str, Row] = field(default_factory=dict)

    @property
    def ceilings(self) -> dict[str, float]:
        found = (row for row in self.rows.values() if row.name.startswith("ceiling/"))
        return {row.name.removeprefix("ceiling/"): max(row.under("peer:").values()) for row in found}

    def peers(self, row: Row) -> dict[str, float]:
        """A GPU row without peers is compared with those that had all cores for the same job."""
        own, on_host = row.under("peer:"), self.rows.get(f"{row.job}/all_cores")
        if own or on_host is None:
            return own
        return {f"{name}, all cores": rate for name, rate in on_host.under("peer:").items()}

    def lines(self, row: Row) -> list[Line]:
        peer = max(self.peers(row).items(), key=lambda each: each[1], default=None)
        ceilings = self.ceilings
        lines = []
        for way, rate in row.under("ours:").items():
            shares = ((name, used / ceilings[name]) for name, used in row.under(f"uses:{way}:").items())
            lines.append(Line(row, way, rate, peer, max(shares, key=lambda each: each[1], default=None)))
        return lines


def read(paths: Iterable[Path]) -> Results:
    """A row in a later file takes the place of the same row in an earlier one."""
    results = Results()
    for path in paths:
        document = json.loads(path.read_text())
        results.context.update({key: str(value) for key, value in document["context"].items()})
        for each in document["benchmarks"]:
            name = each["name"].partition("/iterations:")[0]
            counters = {key: float(value) for key, value in each.items() if ":" in key or key == "hits"}
            results.rows[name] = Row(name, each["label"], counters)
    return results
