"""Makes results/werewolf/ and results/rps/ (scripts/roshambo.py adds the outside opponents).

python scripts/results_social.py
python scripts/results_social.py werewolf --challengers logic bayes model:my.safetensors
"""

import argparse
import math
import re
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from common import ROOT, binary, parlor
from tables import tournament_tables, write_csv

WEREWOLF = {5: "werewolf", 9: "werewolf:citizens=6,wolves=2"}
CHALLENGERS = [
    "logic",
    "random",
    "bayes",
    "bayes:reveal=always",
    "bayes:bluff=1",
    "ismcts",
    "learned",
]
CLASSIC = "rps:announcer=none,target=0"
WIN_RATE = ["games", "win_rate", "win_rate_low", "win_rate_high"]
PAYOFF = ["games", "mean_payoff", "mean_payoff_low", "mean_payoff_high"]
Z = statistics.NormalDist().inv_cdf(0.975)


def pick(row: dict[str, str], columns: list[str]) -> dict[str, float]:
    return {key: int(row[key]) if key == "games" else round(float(row[key]), 4) for key in columns}


def challenge(game: str, agent: str, opponent: str, games: int, table: str) -> list[dict[str, str]]:
    """The rows of a gauntlet's `table` for one `agent` among copies of `opponent`."""
    options = ["--format", "gauntlet", "--games", games, "--seed", 1]
    rows = tournament_tables(game, f"challenger={agent}", opponent, *options)[table]
    return [row for row in rows if row["agent"] == "challenger"]


def village(roles: dict[str, dict[str, float]]) -> dict[str, float]:
    """Citizens and prophets together. Adding their errors holds however the two are correlated."""
    parts = [roles["citizen"], roles["prophet"]]
    games = sum(part["games"] for part in parts)
    return {"games": games} | {
        key: round(sum(part[key] * part["games"] for part in parts) / games, 4)
        for key in WIN_RATE[1:]
    }


def werewolf(challengers: list[str], games: int, out: Path) -> None:
    rows = []
    for players, game in WEREWOLF.items():
        for opponent in ["logic", "bayes"]:
            for agent in challengers:
                # A search takes hundreds of times as long as the other agents.
                count = games // 30 if agent.startswith("ismcts") else games
                by_role = challenge(game, agent, opponent, count, "roles")
                roles = {row["role"]: pick(row, WIN_RATE) for row in by_role}
                rows += [
                    {"players": players, "among": opponent, "agent": agent, "role": role, **rates}
                    for role, rates in (roles | {"village": village(roles)}).items()
                ]
    write_csv(out / "by_role.csv", rows)


def bluff_rate(announcer: str, opponent: str, games: int) -> dict[str, Any]:
    """The share of the announcer's bluffs that work, with an interval over games."""
    counts = []
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder) / "run"
        agents = [f"announcer={announcer}", f"opponent={opponent}"]
        parlor("tournament", "rps", *agents, "--games", 2 * games, "--seed", 1, "--out", run)
        for number in range(1, 2 * games + 1):
            replay = subprocess.check_output([binary(), "replay", run, str(number)], text=True)
            found = re.findall(r"Bluff rate of announcer.*: (\d+) of (\d+)", replay)
            counts += [(int(worked), int(made)) for worked, made in found]
    bluffs = sum(made for _, made in counts)
    rate = sum(worked for worked, _ in counts) / bluffs
    residuals = [worked - rate * made for worked, made in counts]
    margin = Z * statistics.stdev(residuals) * math.sqrt(len(counts)) / bluffs
    rates = {"rate": rate, "rate_low": max(rate - margin, 0), "rate_high": min(rate + margin, 1)}
    row = {"announcer": announcer, "opponent": opponent, "games": len(counts), "bluffs": bluffs}
    return row | {key: round(value, 4) for key, value in rates.items()}


def rps(games: int, out: Path) -> None:
    opponents = ["random", "bluffer", "markov", "markov:order=2"]
    races = [
        {"agent": "meta", "opponent": opponent, "seat": row["seat"], **pick(row, WIN_RATE)}
        for opponent in opponents
        for row in challenge("rps", "meta", opponent, games // 15, "seats")
    ]
    write_csv(out / "race.csv", races)
    classic = [
        {"agent": "meta", "opponent": opponent, **pick(row, PAYOFF)}
        for opponent in opponents
        for row in challenge(CLASSIC, "meta", opponent, games // 300, "standings")
    ]
    write_csv(out / "classic.csv", classic)
    pairs = [("bluffer", other) for other in ["random", "markov", "meta"]] + [("meta", "bluffer")]
    write_csv(out / "bluffs.csv", [bluff_rate(*pair, games // 300) for pair in pairs])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", nargs="?", choices=["werewolf", "rps"], help="default: both")
    parser.add_argument("--challengers", nargs="+", default=CHALLENGERS, metavar="AGENT")
    parser.add_argument("--games", type=int, default=27_000, help="for a cell; slow ones get fewer")
    parser.add_argument("--out", type=Path, default=ROOT / "results")
    arguments = parser.parse_args()
    if arguments.games < 600:
        parser.error("--games must be at least 600")
    if arguments.game != "rps":
        werewolf(arguments.challengers, arguments.games, arguments.out / "werewolf")
    if arguments.game != "werewolf":
        rps(arguments.games, arguments.out / "rps")


if __name__ == "__main__":
    main()
