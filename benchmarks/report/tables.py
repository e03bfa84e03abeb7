"""Turns results into Markdown tables."""

import math
import re
from collections.abc import Iterable, Sequence

from .results import Line, Results, Row

CEILINGS = {
    "gpu_memory": ("GPU memory", "GB/s", "a copy of 1 GiB, read and written"),
    "gpu_issue": ("GPU integer issue", "Gop/s", "logic operations and multiply-adds in turn"),
    "pcie": ("PCIe", "GB/s", "from pinned memory to the GPU"),
    "host_memory": ("host memory", "GB/s", "`memcpy` on all cores, read and written"),
    "core_memory": ("one core's memory", "GB/s", "`memcpy` on one core, read and written"),
}


def figure(value: float) -> str:
    """Three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:.3g}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.1 else (1e3, "ms") if seconds >= 1e-4 else (1e6, "µs")
    return f"{figure(seconds * scale)} {unit}"


def table(header: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *body])


def matching(results: Results, pattern: str) -> list[Row]:
    """In the order of the run, but with each job's rows together."""
    rows = [row for row in results.rows.values() if re.search(pattern, row.name)]
    jobs = list(dict.fromkeys(row.job for row in rows))
    return sorted(rows, key=lambda row: jobs.index(row.job))


def ratio_cell(ratio: float | None) -> str:
    """A loss is bold, and rounded down so that it never reads as a tie."""
    if ratio is None:
        return ""
    return f"**{math.floor(ratio * 1000) / 1000:.3f}**" if ratio < 1 else figure(ratio)


def other_peers(row: Row) -> str:
    """The peers behind the best. Of Sassy's modes, only the fastest counts."""
    tools: dict[str, str] = {}
    for name, rate in sorted(row.under("peer:").items(), key=lambda each: -each[1]):
        tools.setdefault("Sassy" if name.startswith("Sassy") else name, f"{name}: {figure(rate)}")
    return "; ".join(list(tools.values())[1:])


def line_table(lines: Sequence[Line], prefix: str = "") -> str:
    """A job is named once, without `prefix`. Columns that would be empty are left out."""
    one_unit = len({line.row.unit for line in lines}) == 1
    header = ["job", "on", lines[0].row.unit if one_unit else "rate", "time", "hits", "peak MiB", "best peer", "ratio"]
    header += ["share of ceiling", "other peers"]
    body, named = [], ""
    for line in lines:
        row, counters = line.row, line.row.counters
        is_first, named = row.job != named, row.job
        body.append(
            [
                f"`{row.job.removeprefix(prefix)}`" if is_first else "",
                ", ".join(filter(None, [row.place, line.way])),
                figure(line.rate) + ("" if one_unit else f" {row.unit}"),
                duration(counters[f"seconds:{line.way}"]),
                f"{counters['hits']:,.0f}" if "hits" in counters else "",
                figure(counters[f"MiB:{line.way}"]) if f"MiB:{line.way}" in counters else "",
                f"{line.peer[0]}: {figure(line.peer[1])}" if line.peer else "",
                ratio_cell(line.ratio),
                f"{float(f'{100 * line.ceiling[1]:.2g}'):g}% {CEILINGS[line.ceiling[0]][0]}" if line.ceiling else "",
                "" if line.way else other_peers(row),
            ]
        )
    kept = [i for i in range(len(header)) if any(cells[i] for cells in body)]
    return table([header[i] for i in kept], ([cells[i] for i in kept] for cells in body))


def rows_table(results: Results, pattern: str, prefix: str = "") -> str:
    lines = [line for row in matching(results, pattern) for line in results.lines(row)]
    return line_table(lines, prefix) if lines else "Not measured."


def losses_table(results: Results) -> str:
    lines = [line for row in matching(results, "") for line in results.lines(row)]
    lost = [line for line in lines if line.ratio is not None and line.ratio < 1]
    compared = sum(line.ratio is not None for line in lines)
    summary = f"Of the {compared} measurements that have a peer, warpsift is behind in {len(lost)}."
    return f"{summary}\n\n{line_table(lost)}" if lost else summary


def ceilings_table(results: Results) -> str:
    found = results.ceilings
    body = (
        [title, f"{figure(found[name])} {unit}", how] for name, (title, unit, how) in CEILINGS.items() if name in found
    )
    return table(["ceiling", "rate", "measured as"], body)


def crossover_table(results: Results) -> str:
    rows = matching(results, "^crossover/")
    if not rows:
        return "Not measured."
    ways = ["one core", "all cores", "GPU, pageable memory", "GPU, pinned memory"]
    rows.sort(key=lambda row: row.name.split("/")[1])
    body = ([*row.name.split("/")[1:], *(figure(row.counters[f"ours:{way}"]) for way in ways)] for row in rows)
    return table(["call", "input", *ways], body)
