"""Reading a tournament's CSVs, and writing summaries of them."""

import csv
import tempfile
from pathlib import Path
from typing import Any

from common import parlor

Table = list[dict[str, str]]


def read_csv(path: Path) -> Table:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, rows: list[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def tournament_tables(*arguments: object) -> dict[str, Table]:
    """Plays a tournament in a folder that is thrown away, and returns its summary CSVs by name."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "run"
        parlor("tournament", *arguments, "--out", out)
        return {path.stem: read_csv(path) for path in out.glob("*.csv") if path.stem != "games"}
