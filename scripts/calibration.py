#!/usr/bin/env python3
"""How often the positions that a review gave 30%, 50% or 70% were won.

parlor tournament coyote champion learned --format gauntlet --games 1200 --out run
parlor review run --agent champion --games 1200 --out review
scripts/calibration.py review
"""

import argparse
import csv
import math
from collections import defaultdict
from pathlib import Path

CHANCES = (0.1, 0.3, 0.5, 0.7, 0.9)
HALF_WIDTH = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", nargs="+", type=Path, help="folders of reviews, to be pooled")
    rows: list[tuple[tuple[Path, str], float, float]] = []
    for folder in parser.parse_args().reviews:
        with (folder / "decisions.csv").open(newline="", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                rows.append(((folder, row["game"]), float(row["worth"]), float(row["result"])))
    print("given %  positions  games  won % (95% interval)")
    for chance in CHANCES:
        near = [row for row in rows if abs(row[1] - chance) <= HALF_WIDTH]
        if not near:
            continue
        given = sum(worth for _, worth, _ in near) / len(near)
        won = sum(result for _, _, result in near) / len(near)
        # The positions of one game share its result, so the error comes from whole games.
        residuals: dict[tuple[Path, str], float] = defaultdict(float)
        for game, _, result in near:
            residuals[game] += result - won
        half = 1.96 * math.hypot(*residuals.values()) / len(near)
        print(f"{given:7.1%}  {len(near):9}  {len(residuals):5}  {won:.1%} ± {100 * half:.1f}")


if __name__ == "__main__":
    main()
