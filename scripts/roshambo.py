"""Plays an agent against the 43 RoShamBo competition bots of PyPI's open_spiel.

    python scripts/roshambo.py                    # meta; writes results/rps/roshambo*.csv
    python scripts/roshambo.py --agent markov --out runs/markov
    parlor tournament rps:announcer=none,target=0 meta \\
        'exec:python scripts/roshambo.py --serve greenberg'

The lowest of 43 noisy means is too low, so the closest opponents are played again, for longer and
on another seed, and only those games count for them.
"""

import argparse
import ctypes
import json
import math
import shlex
import sys
from pathlib import Path
from typing import Any

from common import ROOT
from tables import tournament_tables, write_csv

try:
    import pyspiel
except ImportError:
    sys.exit("roshambo.py needs OpenSpiel: pip install open_spiel")

GAME = "rps:announcer=none,target=0"
THROWS = ["rock", "paper", "scissors"]


def serve(name: str) -> None:
    """Speaks the bot protocol for one competition bot."""
    # The bots draw from the C library's generator, which OpenSpiel gives no way to seed.
    seed_bots = (ctypes.cdll.msvcrt if sys.platform == "win32" else ctypes.CDLL(None)).srand
    rounds = pyspiel.ROSHAMBO_NUM_THROWS
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={rounds})")
    for line in sys.stdin:
        message = json.loads(line)
        kind = message.get("type")
        if kind == "hello":
            if message["game"] != "rps" or message["options"].get("rounds", rounds) > rounds:
                sys.exit(f"{name} plays only rps, for at most {rounds} rounds")
            print('{"type":"ready"}', flush=True)
        elif kind == "start":
            seed_bots(message["seed"] % 2**31)
            bot, state = pyspiel.make_roshambo_bot(message["seat"], name), game.new_initial_state()
            played, throw = 0, THROWS[0]
        elif kind == "act":
            view = message["view"]
            # These bots know nothing of announcements, so they announce the throw to come.
            if view["round"] > played:
                if view["last"]:
                    state.apply_actions([THROWS.index(last) for last in view["last"]])
                played, throw = view["round"], THROWS[bot.step(state)]
            print(f'{{"id":{message["id"]},"action":"{throw}"}}', flush=True)


def gauntlet(agent: str, bots: list[str], games: int, seed: int) -> dict[str, dict[str, Any]]:
    """The agent's net points a game against each bot, with a 95% interval."""
    command = shlex.join([sys.executable, str(Path(__file__).resolve()), "--serve"])
    entries = [f"{bot}=exec:{command} {bot}" for bot in bots]
    options = ["--format", "gauntlet", "--games", games, "--seed", seed, "--move-time", 60]
    matchups = tournament_tables(GAME, f"agent={agent}", *entries, *options)["matchups"]
    if forfeiters := sorted({row["agent"] for row in matchups if row["forfeits"] != "0"}):
        sys.exit(f"{', '.join(forfeiters)} forfeited, so the scores would mean nothing")
    return {
        row["opponent"]: {
            "bot": row["opponent"],
            "games": int(row["games"]),
            "net": round(float(row["mean_payoff"]), 2),
            "net_low": round(float(row["mean_payoff_low"]), 2),
            "net_high": round(float(row["mean_payoff_high"]), 2),
        }
        for row in matchups
        if row["agent"] == "agent"
    }


def summarise(agent: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The mean over the bots, whose errors are independent, and the worst case."""
    mean = sum(row["net"] for row in rows) / len(rows)
    below, above = (
        math.hypot(*(row[bound] - row["net"] for row in rows)) / len(rows)
        for bound in ("net_low", "net_high")
    )
    worst = min(rows, key=lambda row: row["net"])
    return {
        "agent": agent,
        "bots": len(rows),
        "mean_net": round(mean, 2),
        "mean_net_low": round(mean - below, 2),
        "mean_net_high": round(mean + above, 2),
        **{f"worst_{key}": value for key, value in worst.items()},
    }


def main() -> None:
    names = pyspiel.roshambo_bot_names()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--serve", choices=names, metavar="BOT", help="be this bot, for exec:")
    parser.add_argument("--agent", default="meta", help="who plays them (default: meta)")
    parser.add_argument("--bots", nargs="+", choices=names, default=names, metavar="BOT")
    parser.add_argument("--games", type=int, default=40, help="against each (default: 40)")
    parser.add_argument("--closest", type=int, default=8, help="bots played again (default: 8)")
    parser.add_argument("--rematch", type=int, default=200, help="games then (default: 200)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=ROOT / "results" / "rps")
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.serve)
        return

    results = gauntlet(arguments.agent, arguments.bots, arguments.games, arguments.seed)
    if closest := sorted(results, key=lambda bot: results[bot]["net"])[: arguments.closest]:
        results |= gauntlet(arguments.agent, closest, arguments.rematch, arguments.seed + 1)
    rows = sorted(results.values(), key=lambda row: row["net"])
    summary = summarise(arguments.agent, rows)
    write_csv(arguments.out / "roshambo.csv", rows)
    write_csv(arguments.out / "roshambo_summary.csv", [summary])
    print(json.dumps(summary, indent=2))


if __name__ == "__main__":
    main()
