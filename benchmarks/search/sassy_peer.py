#!/usr/bin/env python3
"""Holds each of Sassy's modes to warpsift's hits, then times it. Prints a line of seconds and mode for each."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import sassy

Hit = tuple[int, int, int]  # pattern, end, cost


@dataclass(frozen=True)
class Piece:
    origin: int
    letters: bytes
    ends: range  # of the hits that count as this piece's


def cut(text: bytes, record_size: int, count: int, reach: int) -> list[Piece]:
    """The records, each in as many overlapping pieces as make `count` in all: Sassy gives a text to one thread."""
    record_size = min(record_size or len(text), len(text))
    step = min(record_size, -(-len(text) // count))
    pieces = []
    for record in range(0, len(text), record_size):
        record_end = min(record + record_size, len(text))
        for first in range(record, record_end, step):
            origin, last = max(record, first - reach), min(first + step, record_end)
            pieces.append(Piece(origin, text[origin : min(last + reach, record_end)], range(first + 1, last + 1)))
    return pieces


def median_seconds(call: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.1:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("text", "patterns", "hits"):
        parser.add_argument(name, type=Path)
    for name in ("-k", "--threads", "--record-size"):
        parser.add_argument(name, type=int, required=True)
    given = parser.parse_args()
    text = given.text.read_bytes()
    patterns = given.patterns.read_bytes().split()
    reach = max(map(len, patterns)) + given.k

    def clear_of_n(end: int) -> bool:
        """To Sassy an N in the text matches every letter, and to warpsift's default none."""
        return b"N" not in text[max(0, end - reach) : end + reach]

    rows = (map(int, line.split()) for line in given.hits.read_text().splitlines())
    wanted = {(pattern, end, cost) for pattern, end, cost in rows if clear_of_n(end)}
    pieces = cut(text, given.record_size, 1 if given.threads == 1 else 4 * given.threads, reach + 1000)
    texts = [piece.letters for piece in pieces]

    modes = [("iupac", "single")]
    if b"N" not in text:
        modes.append(("dna", "single"))
    if len(patterns) > 1:
        modes.append(("iupac", "batch_patterns"))
    if len(texts) > 1000:
        modes.append(("iupac", "batch_texts"))
    for alphabet, mode in modes:
        search = partial(sassy.Searcher(alphabet, rc=False).search_many, patterns, texts, given.k, given.threads, mode)
        found: set[Hit] = set()
        for match in search():
            piece = pieces[match.text_idx]
            end = piece.origin + match.text_end
            if end in piece.ends and clear_of_n(end):
                found.add((match.pattern_idx, end, match.cost))
        if found != wanted:
            sys.exit(f"wrong answer: Sassy {alphabet} {mode} and warpsift differ in {sorted(found ^ wanted)[:9]}")
        print(median_seconds(search), mode if alphabet == "iupac" else alphabet)


if __name__ == "__main__":
    main()
