"""Training runs in folders that are thrown away, for the scripts that make results/."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common import parlor
from tables import Table, read_csv


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def train(game: str, preset: str, changes: str, *flags: object) -> tuple[Any, Table]:
    """Trains `preset` with the TOML `changes`, and returns the summary and training.csv."""
    with scratch_folder() as folder:
        config, out = folder / "changes.toml", folder / "run"
        config.write_text(changes)
        summary = parlor(
            "train", game, "--preset", preset, "--config", config, "--out", out, *flags
        )
        return summary, read_csv(out / "training.csv")


def win_rate(row: dict[str, Any]) -> dict[str, float]:
    """The games and the win rate with its interval, from a row of results."""
    rates = ["win_rate", "win_rate_low", "win_rate_high"]
    return {"games": int(row["games"])} | {key: round(float(row[key]), 4) for key in rates}
