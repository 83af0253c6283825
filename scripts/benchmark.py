#!/usr/bin/env python3
"""Times Parlor and its peers in turn on the same work, and writes results/benchmarks.csv.

It builds Parlor, and installs OpenSpiel and PyTorch into .venv unless they import already. A whole
run takes about seven minutes, and needs an idle machine.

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
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.rows import ROWS, Figure
from benchmarks.runners import Runners
from common import ROOT


def machine() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores"


def as_record(row: str, figure: Figure) -> dict[str, str]:
    def number(value: float | None) -> str:
        return "" if value is None else f"{float(f'{value:.4g}'):.12g}"

    return {
        "row": row,
        "work": figure.work,
        "beside": figure.beside,
        "unit": figure.unit,
        "parlor": number(figure.ours),
        "other": number(figure.other),
        "ratio": number(figure.ratio),
        "target": figure.target,
        "met": {None: "", True: "yes", False: "no"}[figure.is_met],
        "note": figure.note,
        "machine": machine(),
    }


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
    line = "{row}: {work}: {parlor} {unit}"
    line += "; {beside}: {other}; ratio {ratio}" if record["ratio"] else ""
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
    args = parser.parse_args()
    if not 0 < args.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            runners = Runners(Path(scratch), args.scale)
            for row in args.only or ROWS:
                records = [as_record(row, figure) for figure in ROWS[row](runners)]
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
