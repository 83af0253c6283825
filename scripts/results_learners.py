"""Makes results/learners/, the figures of docs/learners.md.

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
# Each run's preset, budget and seeds.
LEDUC_RUNS = [
    ("small-deep-cfr", "iterations=400", 3),
    ("small-deep-cfr", "minutes=1.5", 1),
    ("small-policy-gradient", "minutes=1.5", 1),
]


def leduc(out: Path) -> None:
    """Exploitability as each learner goes on, on one thread."""
    rows = []
    for preset, budget, seeds in LEDUC_RUNS:
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as folder:
                flags = ["--preset", preset, "--seed", seed, "--threads", 1, "--out", folder]
                for change in [budget, "evaluation.opponents=[]", "evaluation.every=100"]:
                    flags += ["--set", change]
                parlor("train", "leduc", *flags)
                log = read_csv(Path(folder) / "training.csv")
            run = {"preset": preset, "budget": budget, "seed": seed}
            rows += [
                run | {key: row[key] for key in ["iteration", "exploitability"]}
                for row in log
                if row["exploitability"]
            ]
    write_csv(out / "leduc.csv", rows)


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


def coyote(out: Path, released: str, seeds: int, games: int) -> None:
    """This build's 20 seconds beside the first release's 60."""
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
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("leduc", help=leduc.__doc__)
    timed = parts.add_parser("coyote", help=coyote.__doc__)
    timed.add_argument("released", help="the binary of the first release")
    timed.add_argument("--seeds", type=int, default=5)
    timed.add_argument("--games", type=int, default=6000, help="against each opponent")
    arguments = parser.parse_args()
    if arguments.part == "leduc":
        leduc(arguments.out)
    else:
        coyote(arguments.out, arguments.released, arguments.seeds, arguments.games)


if __name__ == "__main__":
    main()
