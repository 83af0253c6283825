#!/usr/bin/env python3
"""Times Parlor and its peers in turn on the same work, and writes results/benchmarks.csv.

It builds Parlor, and installs OpenSpiel and PyTorch into .venv unless they import already. Each row
is the median of several runs, with their range. All rows take about 15 minutes on an idle machine.

Examples:
  benchmark.py
  benchmark.py --only cfr playouts

$PARLOR and $PARLOR_BENCH name ready builds of the binary and of benches/hot_paths.rs.
"""

import argparse
import csv
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.rows import ROWS, Figure
from benchmarks.runners import Runners
from common import ROOT


def machine() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores"


def number(value: float) -> str:
    return f"{float(f'{value:.4g}'):.12g}"


def spread(name: str, values: list[float | None]) -> dict[str, str]:
    """The columns for the median, the least and the greatest of several runs' `values`."""
    known = [value for value in values if value is not None]
    cells = [number(pick(known)) if known else "" for pick in (statistics.median, min, max)]
    return dict(zip([name, f"{name}_least", f"{name}_most"], cells, strict=True))


def as_record(row: str, runs: Sequence[Figure]) -> dict[str, str]:
    """One figure over several runs. Each ratio is taken within its own run."""
    first = runs[0]
    return {
        "row": row,
        "work": first.work,
        "beside": first.beside,
        "unit": first.unit,
        "runs": str(len(runs)),
        **spread("parlor", [run.ours for run in runs]),
        **spread("other", [run.other for run in runs]),
        **spread("ratio", [run.ratio for run in runs]),
        "target": first.target,
        "met": verdict(runs),
        "note": " / ".join(dict.fromkeys(run.note for run in runs if run.note)),
        "machine": machine(),
    }


def verdict(runs: Sequence[Figure]) -> str:
    """Whether the median run meets the target, and how many runs do if they disagree."""
    if not runs[0].target:
        return ""
    met = sum(bool(run.is_met) for run in runs)
    word = "yes" if 2 * met > len(runs) else "no"
    return word if met in (0, len(runs)) else f"{word} ({met} of {len(runs)} runs)"


def replace_row(path: Path, row: str, records: list[dict[str, str]]) -> None:
    """Puts `records` in the file in place of the earlier ones of `row`, and keeps the others."""
    kept = []
    if path.exists():
        with path.open(newline="", encoding="utf-8") as file:
            kept = [old for old in csv.DictReader(file) if old.get("row") in ROWS.keys() - {row}]
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(records[0]), extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(sorted(kept + records, key=lambda one: list(ROWS).index(one["row"])))
    partial.replace(path)


def describe(record: dict[str, str]) -> str:
    line = "{row}: {work}: {parlor} {unit} ({parlor_least} to {parlor_most})"
    if record["ratio"]:
        line += "; {beside}: {other}; ratio {ratio} ({ratio_least} to {ratio_most})"
    line += " (target {target}, met: {met})" if record["target"] else ""
    line += "\n    {note}" if record["note"] else ""
    return line.format_map(record)


def main() -> int:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    add = parser.add_argument
    add("--only", nargs="+", choices=ROWS, metavar="ROW", help=f"some of: {', '.join(ROWS)}")
    add("--out", type=Path, default=ROOT / "results" / "benchmarks.csv", metavar="FILE")
    add("--scale", type=float, default=1.0, help="multiplies the length of the longer runs")
    add("--runs", type=int, default=3, choices=range(3, 20, 2), metavar="N", help="odd, from 3")
    args = parser.parse_args()
    if not 0 < args.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            runners = Runners(Path(scratch), args.scale)
            for row in args.only or ROWS:
                runs = [list(ROWS[row](runners, seed)) for seed in range(args.runs)]
                records = [as_record(row, figures) for figures in zip(*runs, strict=True)]
                replace_row(args.out, row, records)
                print(*map(describe, records), sep="\n", flush=True)
    except KeyboardInterrupt:
        print(f"stopped: the finished rows are in {args.out}", file=sys.stderr)
        return 130
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
