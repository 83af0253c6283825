"""Makes results/coyote/: the round robin, the shipped models' records, and trained exploiters'.

python scripts/results_coyote.py                 # everything: about 20 minutes on two cores
python scripts/results_coyote.py round-robin gauntlets

The exploiters go by the clock, so run them on a quiet machine.
"""

import argparse
import tempfile
from collections.abc import Callable
from typing import Any

from common import ROOT, parlor
from tables import tournament_tables, write_csv

OUT = ROOT / "results" / "coyote"
BASELINES = ["sampler", "counter", "margin"]
SEEN_STYLES = [f"style:kind={kind}" for kind in ["cautious", "bold", "jumper", "bluffer"]]
UNSEEN_STYLES = [f"style:kind={kind}" for kind in ["erratic", "follower", "trapper"]]
# Training derives its own streams from seed 0, so these are fresh deals.
SEED = 1


def win_rate(row: dict[str, Any]) -> dict[str, float]:
    """The games and the win rate with its interval, from a row of results."""
    rates = ["win_rate", "win_rate_low", "win_rate_high"]
    return {"games": int(row["games"])} | {key: round(float(row[key]), 4) for key in rates}


def gauntlet(agent: str, opponents: list[str], games: int, players: int = 6) -> list[Any]:
    game = f"coyote:players={players}"
    flags = ["--format", "gauntlet", "--games", games, "--seed", SEED]
    rows = tournament_tables(game, agent, *opponents, *flags)["matchups"]
    among = {row["opponent"]: row for row in rows if row["agent"] == agent}
    return [
        {"agent": agent, "players": players, "among": name, **win_rate(among[name])}
        for name in opponents
    ]


def round_robin() -> None:
    tables = tournament_tables("coyote", "--games", 3000, "--seed", SEED)
    for name in ["standings", "matchups"]:
        write_csv(OUT / f"round_robin_{name}.csv", tables[name])


def gauntlets() -> None:
    rows = gauntlet("learned", BASELINES, 30_000) + gauntlet("advantage", BASELINES, 30_000)
    rows += gauntlet("learned", ["bayes", "minimax", "advantage"], 3000)
    rows += gauntlet("learned", ["ismcts"], 300)
    for players in [2, 4, 10]:
        rows += gauntlet("learned", ["random", *BASELINES], 6000, players)
    for agent in ["learned", "advantage"]:
        rows += gauntlet(agent, SEEN_STYLES + UNSEEN_STYLES, 6000)
    for agent, games in [("bayes", 6000), ("minimax", 3000), ("ismcts", 600)]:
        rows += gauntlet(agent, BASELINES, games)
    for agent in BASELINES:
        rows += gauntlet(agent, [other for other in BASELINES if other != agent], 30_000)
    write_csv(OUT / "gauntlets.csv", rows)


def closing_rows(summary: Any) -> list[dict[str, Any]]:
    run = {"seconds": round(summary["seconds"]), "iterations": summary["iterations"]}
    return [run | {"among": row["opponent"]} | win_rate(row) for row in summary["gauntlet"]]


def exploit(file: str, targets: dict[str, float]) -> None:
    rows = []
    for agent, minutes in targets.items():
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--minutes", minutes, "--seed", SEED, "--out", folder]
            rows += closing_rows(parlor("exploit", "coyote", agent, *flags))
    write_csv(OUT / file, rows)


PARTS: dict[str, Callable[[], None]] = {
    "round-robin": round_robin,
    "gauntlets": gauntlets,
    "exploit-baselines": lambda: exploit("exploit_baselines.csv", {"margin": 1, "sampler": 1}),
    "exploit-learned": lambda: exploit("exploit_learned.csv", {"learned": 10}),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"unknown part {unknown[0]}: choose from {', '.join(PARTS)}")
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
