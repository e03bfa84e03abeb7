"""Merges the parts of a scattered search into the bytes that one run prints."""

import argparse
import heapq
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    """The fields stand in the order by which hits are sorted."""

    record: int
    start: int
    end: int
    group: int
    pattern: int
    strand: bytes
    cost: int
    line: bytes


def rows_of(lines: Iterable[bytes], group: int) -> Iterator[Row]:
    for line in lines:
        plain, record, pattern = line.rsplit(b"\t", 2)
        cost, strand, start, end = plain.split(b"\t")[2:6]
        yield Row(int(record), int(start), int(end), group, int(pattern), strand, int(cost), plain + b"\n")


def best_rows(parts: Sequence[Iterator[Row]]) -> Iterator[Row]:
    """A part's rows for one record share one cost, so each part's first row shows which parts have the best."""
    heads = [row for part in parts if (row := next(part, None))]
    heapq.heapify(heads)
    record, lowest = -1, 0
    while heads:
        row = heads[0]
        if row.record != record:
            record, lowest = row.record, min(head.cost for head in heads if head.record == row.record)
        if row.cost == lowest:
            yield row
        if following := next(parts[row.group], None):
            heapq.heapreplace(heads, following)
        else:
            heapq.heappop(heads)


def merged_lines(paths: Sequence[Path], groups: int, report: str) -> Iterator[bytes]:
    for first in range(0, len(paths), groups):
        with ExitStack() as stack:
            files = [stack.enter_context(path.open("rb")) for path in paths[first : first + groups]]
            headers = [file.readline() for file in files]
            if first == 0:
                yield headers[0].rsplit(b"\t", 2)[0] + b"\n"
            parts = [rows_of(file, group) for group, file in enumerate(files)]
            yield from (row.line for row in (best_rows(parts) if report == "best" else heapq.merge(*parts)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, required=True)
    parser.add_argument("--report", choices=["minima", "all", "best"], required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("parts", type=Path, nargs="+", help="in the format 'numbered', by input and then by group")
    arguments = parser.parse_args()
    unfinished = arguments.output.with_name(arguments.output.name + ".part")
    with unfinished.open("wb") as output:
        output.writelines(merged_lines(arguments.parts, arguments.groups, arguments.report))
    os.replace(unfinished, arguments.output)


if __name__ == "__main__":
    main()
