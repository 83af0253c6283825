"""Sets 20 seconds of `parlor train coyote` beside 60 of the first release's, for docs/learners.md.

It goes by the clock, so run it on a quiet machine.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from common import ROOT, binary, parlor
from tables import read_csv, write_csv

BASELINES = ["sampler", "counter", "margin"]
# The styles that no shipped config trains against.
STRANGERS = [f"style:kind={kind}" for kind in ["erratic", "follower", "trapper"]]


def train_coyote(program: str, seconds: int, seed: int, folder: Path) -> Any:
    """Trains by the clock with the default config. The closing games are played apart."""
    config = folder.with_suffix(".toml")
    config.write_text("evaluation.closing_games = 6")
    flags = ["--minutes", seconds / 60, "--seed", seed, "--config", config, "--out", folder]
    command = [program, "train", "coyote", *map(str, flags), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def win_rates(model: str, games: int) -> dict[str, float]:
    """The model's share of wins as one among five of each opponent."""
    with tempfile.TemporaryDirectory() as folder:
        agents = [f"model=model:{model}", *BASELINES, *STRANGERS]
        flags = ["--format", "gauntlet", "--games", games, "--seed", 1, "--out", folder]
        parlor("tournament", "coyote", *agents, *flags)
        matchups = read_csv(Path(folder) / "matchups.csv")
    own = [row for row in matchups if row["agent"] == "model"]
    return {row["opponent"]: round(float(row["win_rate"]), 4) for row in own}


def compare(out: Path, released: str, seeds: int, games: int) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(seeds):
            for build, program, seconds in [("released", released, 60), ("current", binary(), 20)]:
                summary = train_coyote(program, seconds, seed, Path(folder) / f"{build}-{seed}")
                run: dict[str, Any] = {"build": build, "seconds": seconds, "seed": seed}
                run["samples"] = summary["samples"]
                rows.append(run | win_rates(summary["model"], games))
    write_csv(out / "coyote_sooner.csv", rows)
    for opponent in BASELINES + STRANGERS:
        for build in ["released", "current"]:
            median = statistics.median(row[opponent] for row in rows if row["build"] == build)
            print(f"{opponent} {build}: {median:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "results" / "learners")
    parser.add_argument("released", help="the binary of the first release")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--games", type=int, default=6000, help="against each opponent")
    arguments = parser.parse_args()
    compare(arguments.out, arguments.released, arguments.seeds, arguments.games)


if __name__ == "__main__":
    main()
