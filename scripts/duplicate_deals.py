"""Measures how many games duplicate deals save, and prints a Markdown table.

Each match is played with duplicate deals and with fresh ones. An interval's squared width falls in
proportion to the games, so the ratio of squared widths is the ratio of games needed.
"""

import argparse
import math
import statistics
import tempfile

from common import parlor

MATCHES = [
    ("kuhn", "solver", "honest"),
    ("leduc", "solver", "honest"),
    ("dominoes", "rarity", "random"),
    ("werewolf", "logic", "random"),
    ("coyote", "counter", "sampler"),
    ("coyote", "counter", "margin"),
]
SEEDS = 5
STUDENT_QUANTILE = 2.776  # for SEEDS - 1 degrees of freedom


def squared_width(match: tuple[str, str, str], *flags: object) -> float:
    """For the first agent, in the measure that the game is ranked by."""
    with tempfile.TemporaryDirectory() as folder:
        summary = parlor("tournament", *match, "--format", "gauntlet", "--out", folder, *flags)
    row = next(row for row in summary["standings"] if row["agent"] == match[1])
    measure = summary["ranked_by"]
    return float(row[f"{measure}_high"] - row[f"{measure}_low"]) ** 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12_000, help="games in each run")
    games = parser.parse_args().games
    print("| game | agent | among | games saved, % |\n|---|---|---|---|")
    for match in MATCHES:
        savings = []
        for seed in range(SEEDS):
            flags = ("--games", games, "--seed", seed)
            ratio = squared_width(match, *flags) / squared_width(match, *flags, "--fresh-deals")
            savings.append(100 * (1 - ratio))
        error = STUDENT_QUANTILE * statistics.stdev(savings) / SEEDS**0.5
        names = " | ".join(f"`{name}`" for name in match)
        print(f"| {names} | {statistics.mean(savings):.0f} ± {math.ceil(error)} |", flush=True)


if __name__ == "__main__":
    main()
