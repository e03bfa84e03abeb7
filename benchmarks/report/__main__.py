"""Prints the benchmarks' results as a table, or fills in the pages in templates/ with them."""

import argparse
import re
from pathlib import Path

from . import charts, tables
from .results import Results, read


def machine(results: Results) -> str:
    about = results.context
    gpu = f"{about['gpu']} (CUDA {about['cuda']})" if "gpu" in about else "no GPU"
    return (
        f"Measured on {about['date'][:10]} with {gpu} and {about['num_cpus']} cores of {about['processor']} "
        f"({about['simd']}), CCCL {about['cccl']}, {about['compiler']} and Sassy {about['sassy']}."
    )


def filled(template: str, results: Results) -> str:
    """A line `{{rows REGEX PREFIX}}` becomes the table of those rows, and `{{NAME}}` one of the parts named here."""
    parts = {
        "machine": machine,
        "ceilings": tables.ceilings_table,
        "losses": tables.losses_table,
        "crossover": tables.crossover_table,
    }

    def part(match: re.Match[str]) -> str:
        name, *arguments = match[1].split()
        return tables.rows_table(results, *arguments) if name == "rows" else parts[name](results)

    return re.sub(r"^\{\{(.*)\}\}$", part, template, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="what benchmarks/run has left")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="where the pages and charts go")
    given = parser.parse_args()
    results = read(given.results)
    if given.write is None:
        print(machine(results), tables.ceilings_table(results), tables.rows_table(results, "."), sep="\n\n")
        return
    for template in sorted((Path(__file__).parent / "templates").iterdir()):
        notice = f"<!-- scripts/benchmark writes this page from benchmarks/report/templates/{template.name}. -->\n"
        (given.write / template.stem).write_text(notice + filled(template.read_text(), results))
    charts.write_all(results, given.write / "charts")


main()
