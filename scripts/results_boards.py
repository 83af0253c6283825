"""Makes results/alchemize and results/dominoes again, with `parlor tournament`."""

import argparse
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, parlor

SEED = 1
EVALUATIONS = ["crystals", "secured", "viable", "shielded"]
LEVELS = {(2, "crystals"): "medium", (2, "secured"): "hard", (3, "secured"): "insane"}
EVERY_MINIMAX = [
    LEVELS.get((depth, evaluation), f"minimax:depth={depth},eval={evaluation}")
    for depth in range(1, 5)
    for evaluation in EVALUATIONS
]


@dataclass(frozen=True)
class Run:
    """A tournament. A gauntlet keeps its crosstable, and a round robin its standings too."""

    game: str
    name: str
    format: str
    agents: list[str]
    games: int
    opening_moves: int = 0


RUNS = [
    Run("alchemize", "champion-search", "gauntlet", ["champion", "search"], 160, opening_moves=2),
    Run("alchemize", "champion-insane", "gauntlet", ["champion", "insane"], 60, opening_moves=2),
    Run("alchemize", "search", "gauntlet", ["search", "insane"], 800),
    Run("dominoes", "searches", "gauntlet", ["rarity", "minimax", "ismcts"], 4000),
    Run("dominoes", "learned", "gauntlet", ["rarity", "learned"], 30_000),
    Run("dominoes", "baselines", "gauntlet", ["rarity", "random", "twin=rarity"], 100_000),
    Run("alchemize", "levels", "round-robin", ["random", "easy", *EVERY_MINIMAX], 40),
    Run("alchemize", "easy", "gauntlet", ["easy", "minimax:depth=1"], 10_000),
    Run("alchemize", "hard", "gauntlet", ["hard", "medium", "minimax:depth=3"], 2000),
    Run("alchemize", "insane", "gauntlet", ["insane", "hard", "minimax:depth=4"], 1000),
]


def play(run: Run, scale: float, results: Path) -> None:
    folder = results / run.game
    folder.mkdir(parents=True, exist_ok=True)
    games = max(2, round(run.games * scale))
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "run"
        flags = ["--format", run.format, "--games", games, "--seed", SEED, "--out", out]
        flags += ["--opening-moves", run.opening_moves] if run.opening_moves else []
        parlor("tournament", run.game, *run.agents, *flags)
        for table in ["crosstable"] if run.format == "gauntlet" else ["crosstable", "standings"]:
            kept = shutil.copyfile(out / f"{table}.csv", folder / f"{run.name}-{table}.csv")
            print(f"wrote {kept}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=["alchemize", "dominoes"], help="only this game")
    names = [run.name for run in RUNS]
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="only these runs")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games played")
    parser.add_argument("--out", type=Path, default=ROOT / "results", help="the results folder")
    arguments = parser.parse_args()
    for run in RUNS:
        if arguments.game in (None, run.game) and run.name in arguments.only:
            play(run, arguments.scale, arguments.out)


if __name__ == "__main__":
    main()
