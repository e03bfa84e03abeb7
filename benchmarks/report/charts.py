"""Draws the sweeps as SVG."""

import re
from collections.abc import Callable
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .results import Results, Row

Points = dict[float, float]


def points(
    results: Results, pattern: str, rate: Callable[[Row], float | None], x: Callable[..., float | None]
) -> Points:
    """`x` gets the pattern's groups."""
    found = {}
    for row in results.rows.values():
        if (match := re.fullmatch(pattern, row.name)) and (at := x(*match.groups())) and (value := rate(row)):
            found[at] = value
    return found


def ours(way: str = "") -> Callable[[Row], float | None]:
    return lambda row: row.counters.get(f"ours:{way}")


def best_peer(row: Row) -> float | None:
    return max(row.under("peer:").values(), default=None)


def draw(axes: Axes, line: Points, label: str | None, colour: int, dashed: bool = False) -> None:
    if line:
        xs = sorted(line)
        axes.loglog(xs, [line[x] for x in xs], "--" if dashed else ".-", label=label, color=f"C{colour}")


def panels(titles: list[str], x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    all_axes = [
        figure.add_subplot(1, len(titles), i + 1, title=title, xlabel=x_label) for i, title in enumerate(titles)
    ]
    all_axes[0].set_ylabel(y_label)
    return figure, all_axes


def lengths(results: Results) -> Figure:
    figure, axes = panels(["GPU", "GPU, prepared text", "one core; Sassy dashed"], "pattern length m", "Gbase/s")
    for colour, divisor in enumerate([0, 16, 8, 5, 4, 3]):

        def length(m: str, k: str, divisor: int = divisor) -> float | None:
            return int(m) if int(k) == (int(m) // divisor if divisor else 0) else None

        rows, label = r"sweep/length/m(\d+)_k(\d+)/", f"k = m/{divisor}" if divisor else "k = 0"
        draw(axes[0], points(results, rows + "gpu", ours(), length), None, colour)
        draw(axes[1], points(results, rows + "gpu", ours("prepared"), length), None, colour)
        draw(axes[2], points(results, rows + "one_core", ours(), length), label, colour)
        draw(axes[2], points(results, rows + "one_core", best_peer, length), None, colour, dashed=True)
    return figure


def patterns_and_density(results: Results) -> Figure:
    figure, axes = panels(["23-mers within 3 edits", "one 23-mer within 3 edits"], "patterns", "Gbase*pattern/s")
    axes[1].set_xlabel("hits in a million bases")
    scales: list[Callable[[str], float]] = [float, lambda period: 1e6 / int(period)]
    for panel, name, x in zip(axes, ["patterns", "density"], scales, strict=True):
        ways = [
            ("GPU", "gpu", ours()),
            ("GPU, prepared text", "gpu", ours("prepared")),
            ("one core", "one_core", ours()),
            ("Sassy, one core", "one_core", best_peer),
        ]
        for colour, (label, place, rate) in enumerate(ways):
            draw(panel, points(results, rf"sweep/{name}/(\d+)/{place}", rate, x), label, colour, rate is best_peer)
    return figure


def sizes(results: Results) -> Figure:
    jobs = {"histogram/uniform": "CUB", "sum/f32": "CUB", "widening_add": "thrust::transform"}
    figure, axes = panels([f"{job}, beside {peer}" for job, peer in jobs.items()], "bytes of input", "GB/s")

    def size(number: str, unit: str) -> float:
        return int(number) << (10 if unit == "K" else 20)

    for panel, job in zip(axes, jobs, strict=True):
        draw(panel, points(results, rf"{job}/(\d+)(.)iB/gpu", ours(), size), "warpsift", 0)
        draw(panel, points(results, rf"{job}/(\d+)(.)iB/gpu", best_peer, size), "peer", 1, dashed=True)
    return figure


def write_all(results: Results, folder: Path) -> None:
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "warpsift", "font.size": 9})
    folder.mkdir(exist_ok=True)
    for chart in (lengths, patterns_and_density, sizes):
        figure = chart(results)
        for axes in figure.axes:
            axes.grid(alpha=0.3)
            axes.minorticks_off()
        legend = {line.get_label(): line for axes in figure.axes for line in axes.get_legend_handles_labels()[0]}
        if legend:
            figure.legend(handles=list(legend.values()), loc="outside lower center", ncols=len(legend))
        figure.savefig(folder / f"{chart.__name__}.svg", metadata={"Date": None, "Creator": None})
