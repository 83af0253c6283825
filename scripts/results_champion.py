"""Makes results/champion/: how `champion` fares, beside `learned`, on the same deals.

python scripts/results_champion.py                  # everything: about an hour on two cores
python scripts/results_champion.py strangers --games 1200
"""

import argparse
import resource
import shlex
import tempfile
from collections.abc import Callable
from typing import Any

from champion_networks import Recipe, network
from common import ROOT, binary, parlor
from results_coyote import win_rate
from tables import tournament_tables, write_csv

OUT = ROOT / "results" / "champion"
SEED = 1
MODELLED = ["learned", "advantage", "minimax", "margin", "counter", "sampler"]
# None of these has any part in the making of `champion`.
STRANGE_RULES = [f"style:kind={kind}" for kind in ["erratic", "follower", "trapper"]]
STRANGE_NETWORKS = {
    "stranger-11": Recipe("champion", 700, 11),
    "stranger-12": Recipe("advantage", 1000, 12),
}
WEREWOLF = {
    "werewolf": ["bayes", "logic", "learned"],
    "werewolf:citizens=6,wolves=2": ["bayes", "logic"],
}

Rows = list[dict[str, Any]]


def cpu_seconds() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def gauntlet(game: str, agent: str, opponent: str, games: int) -> dict[str, float]:
    """The record of one `agent` among copies of `opponent`. A draw scores half a win."""
    flags = ["--format", "gauntlet", "--games", games, "--seed", SEED]
    before = cpu_seconds()
    tables = tournament_tables(game, f"one={agent}", f"many={opponent}", *flags)
    row = next(row for row in tables["matchups"] if row["agent"] == "one")
    scores = {key: round(float(row[key]), 4) for key in ["score", "score_low", "score_high"]}
    milliseconds = 1000 * (cpu_seconds() - before) / int(row["games"])
    return win_rate(row) | scores | {"cpu_ms_per_game": round(milliseconds, 1)}


def compare(game: str, opponents: dict[str, str], games: int) -> Rows:
    """`champion` and `learned`, each among copies of every opponent, which has a label."""
    rows: Rows = []
    for label, opponent in opponents.items():
        for agent in ["champion", "learned"]:
            names = {"game": game, "agent": agent, "among": label}
            rows.append({**names, **gauntlet(game, agent, opponent, games)})
            print(*rows[-1].values(), flush=True)
    return rows


def named(agents: list[str]) -> dict[str, str]:
    return {agent: agent for agent in agents}


def modelled(games: int) -> Rows:
    return compare("coyote", named(MODELLED), games)


def strangers(games: int) -> Rows:
    networks = {name: f"model:{network(name, it)}" for name, it in STRANGE_NETWORKS.items()}
    return compare("coyote", named(STRANGE_RULES) | networks, games)


def table_sizes(games: int) -> Rows:
    tables = [f"coyote:players={players}" for players in [2, 4, 10]]
    return [row for game in tables for row in compare(game, named(STRANGE_RULES[-1:]), games)]


def mixed_table(games: int) -> Rows:
    field = ["champion", "learned", "minimax", "advantage", "bayes", "margin"]
    standings = tournament_tables("coyote", *field, "--games", games, "--seed", SEED)["standings"]
    return [{"agent": row["agent"]} | win_rate(row) for row in standings]


def dominoes(games: int) -> Rows:
    return compare("dominoes", named(["ismcts", "learned", "rarity"]), games)


def werewolf(games: int) -> Rows:
    return [row for game, among in WEREWOLF.items() for row in compare(game, named(among), games)]


def exploit(targets: dict[str, str], games: int) -> Rows:
    rows = []
    for label, agent in targets.items():
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--method", "search", "--games", games, "--seed", SEED, "--out", folder]
            before = cpu_seconds()
            summary = parlor("exploit", "coyote", agent, *flags)
        scouted = summary["scouted"] and round(summary["scouted"]["held_out"]["accuracy"], 3)
        details = {"imitation_accuracy": scouted, "cpu_seconds": round(cpu_seconds() - before)}
        rows.append({"among": label} | win_rate(summary["exploiter"]) | details)
        print(*rows[-1].values(), flush=True)
    return rows


def exploit_others(games: int) -> Rows:
    bot = f"exec:{shlex.quote(binary())} bot coyote minimax"
    return exploit({"learned": "learned", "minimax as a bot": bot}, games)


PARTS: dict[str, Callable[[int], Rows]] = {
    "modelled": modelled,
    "strangers": strangers,
    "table_sizes": table_sizes,
    "mixed_table": mixed_table,
    "dominoes": dominoes,
    "werewolf": werewolf,
    "exploit_others": exploit_others,
    "exploit_champion": lambda games: exploit(named(["champion"]), games),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, default=3000, help="for each figure")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"unknown part {unknown[0]}: choose from {', '.join(PARTS)}")
    for part in arguments.parts or PARTS:
        write_csv(OUT / f"{part}.csv", PARTS[part](arguments.games))


if __name__ == "__main__":
    main()
