"""Makes results/werewolf/prophet.csv: when `learned` first claims to be the prophet that it is.

It replays nine-player games, and sorts each speech of a prophet who has not yet claimed.
"""

import argparse
import math
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, binary, parlor
from tables import read_csv, write_csv

GAME = "werewolf:citizens=6,wolves=2"
Z = 1.96

# The day, whether it has found a wolf who is still alive, and whether another has claimed.
Situation = tuple[str, bool, bool]


def speeches(replay: str, seat: int) -> Iterator[tuple[Situation, bool]]:
    """Each situation in which the prophet at `seat` spoke, up to its first claim."""
    day, wolves, rival = 0, set(), False
    for line in replay.splitlines():
        day += "the wolves kill" in line
        if found := re.search(r"checks .*#(\d+): a wolf", line):
            wolves.add(found[1])
        if gone := re.search(r"(?:Voted out|Out by lot): .*#(\d+),", line):
            wolves.discard(gone[1])
        if speech := re.search(r'#(\d+): "I am (a citizen|the prophet)', line):
            claims = speech[2] == "the prophet"
            if int(speech[1]) != seat:
                rival |= claims
                continue
            yield ("1" if day == 1 else "2+", bool(wolves), rival), claims
            if claims:
                return


def wilson(claims: int, total: int) -> dict[str, float]:
    centre = (claims + Z * Z / 2) / (total + Z * Z)
    half = Z * math.sqrt(claims * (total - claims) / total + Z * Z / 4) / (total + Z * Z)
    rates = {"rate": claims / total, "rate_low": centre - half, "rate_high": centre + half}
    return {key: round(abs(value), 3) for key, value in rates.items()}


def tally(opponent: str, games: int) -> dict[Situation, list[bool]]:
    choices = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder)
        flags = ["--format", "gauntlet", "--games", games, "--seed", 1, "--out", run]
        parlor("tournament", GAME, "subject=learned", opponent, *flags)
        for game in read_csv(run / "games.csv"):
            seat = next(seat for seat in range(9) if game[f"agent_{seat}"] == "subject")
            if game[f"role_{seat}"] == "prophet":
                replay = subprocess.check_output([binary(), "replay", run, game["game"]], text=True)
                for situation, claims in speeches(replay, seat):
                    choices[situation].append(claims)
    return choices


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=9000, help="among each opponent")
    games = parser.parse_args().games
    rows = [
        {"among": opponent, "day": day, "knows_a_wolf": wolf, "rival_claimed": rival}
        | {"speeches": len(claims)}
        | wilson(sum(claims), len(claims))
        for opponent in ["logic", "learned"]
        for (day, wolf, rival), claims in sorted(tally(opponent, games).items())
    ]
    write_csv(ROOT / "results" / "werewolf" / "prophet.csv", rows)


if __name__ == "__main__":
    main()
