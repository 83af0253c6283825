#!/usr/bin/env python3
"""Times the Python package beside its peers, and writes results/benchmarks_python.csv.

It needs an idle machine for about two minutes, and these packages:

  pip install . open_spiel 'pettingzoo[classic]' sb3-contrib LiteEFG
"""

import argparse
import contextlib
import copy
import io
import random
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
from benchmark import as_record, describe
from benchmarks.peers import rate
from benchmarks.rows import Figure
from common import ROOT
from tables import read_csv, write_csv

import parlor

RUNS = 3
TURNS = 25
NUM_ENVS = 256
COMPARED_ITERATIONS = {"liars_dice": 30, "kuhn_poker(players=3)": 1000}
TIMED_ITERATIONS = 1000
SKULL = ROOT / "tests" / "python" / "package" / "games" / "skull.py"
SKULL_GAMES = 1000


def table_steps(env: Any, moves: int) -> Callable[[], int]:
    """Random legal moves, through PettingZoo's usual loop."""
    rng = random.Random(0)
    env.reset(seed=0)

    def play() -> int:
        for _ in range(moves):
            observation, _, is_over, _, _ = env.last()
            while is_over:
                env.step(None)
                if not env.agents:
                    env.reset()
                observation, _, is_over, _, _ = env.last()
            env.step(rng.choice(observation["action_mask"].nonzero()[0]))
        return moves

    return play


def vector_steps(
    game: str, opponents: str, steps: int, threads: int | None = None
) -> Callable[[], int]:
    """The learner's random legal moves. The opponents' are played too, but not counted."""
    rng = np.random.default_rng(0)
    # In this mode every step is a move. The other spends a step on each restart.
    env = parlor.env.vector(game, opponents, NUM_ENVS, autoreset_mode="SameStep", threads=threads)
    env.reset(seed=0)

    def play() -> int:
        for _ in range(steps):
            masks = env.action_masks()
            env.step(((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1))
        return steps * NUM_ENVS

    return play


def rates_in_turn(*players: Callable[[], int]) -> list[float]:
    """Steps a second. Short turns let all meet the same moods of a shared machine."""
    steps, seconds = np.zeros(len(players)), np.zeros(len(players))
    for _ in range(TURNS):
        for index, play in enumerate(players):
            start = time.perf_counter()
            steps[index] += play()
            seconds[index] += time.perf_counter() - start
    return list(steps / seconds)


def environments() -> Iterator[Figure]:
    from pettingzoo.classic import leduc_holdem_v4

    wrapped, unwrapped, table, vector, coyote, one_thread = rates_in_turn(
        table_steps(leduc_holdem_v4.env(), 250),
        table_steps(leduc_holdem_v4.raw_env(), 500),
        table_steps(parlor.env.pettingzoo("leduc"), 4000),
        vector_steps("leduc", "random", 400),
        vector_steps("coyote", "margin", 50),
        vector_steps("coyote", "margin", 50, threads=1),
    )
    peer = "PettingZoo's leduc_holdem", wrapped
    bare = "the same without its wrappers", unwrapped
    yield Figure("Leduc through PettingZoo's API", "steps/s", table, *peer, ">= 3")
    yield Figure("Leduc through PettingZoo's API", "steps/s", table, *bare)
    yield Figure("Leduc through the vector environment", "steps/s", vector, *peer, ">= 300")
    yield Figure("Leduc through the vector environment", "steps/s", vector, *bare)
    work = "Coyote through the vector environment, against margin"
    yield Figure(work, "steps/s", coyote, "one thread", one_thread)


def solved(game: parlor.Game | str, iterations: int) -> parlor.Result:
    with tempfile.TemporaryDirectory() as out:
        return parlor.solve(game, iterations, out=out, threads=1, progress=False)


def solving_rate(game: parlor.Game | str) -> float:
    return TIMED_ITERATIONS / float(solved(game, TIMED_ITERATIONS).seconds)


def adapter() -> Iterator[Figure]:
    for name, iterations in COMPARED_ITERATIONS.items():
        theirs = pyspiel.load_game(name)
        start = time.perf_counter()
        game = parlor.Game.from_open_spiel(theirs)
        note = f"{game.expanded_nodes} states"
        yield Figure(f"expanding {name}", "s", time.perf_counter() - start, note=note)

        solver, start = pyspiel.CFRPlusSolver(theirs), time.perf_counter()
        for _ in range(iterations):
            solver.evaluate_and_update_policy()
        peer = "OpenSpiel's C++ solver", iterations / (time.perf_counter() - start)
        yield Figure(f"CFR+ on {name}", "iterations/s", solving_rate(game), *peer, ">= 100")

        expected = pyspiel.nash_conv(theirs, solver.average_policy())
        gap = abs(solved(game, iterations).nash_conv - expected)
        work = f"the gap to OpenSpiel's NashConv on {name}, after {iterations} iterations"
        yield Figure(work, "", gap, target="<= 1e-6", note=f"NashConv {expected:.9f}")


def plain_loop(rules: Any, agent: Any, games: int, copies_views: bool) -> int:
    """The referee that a designer would write. It copies no state, and returns its moves."""
    rng, moves = random.Random(0), 0
    for _ in range(games):
        state = rules.start()
        while (turn := rules.turn(state)) is not parlor.OVER:
            if turn is parlor.CHANCE:
                outcomes, weights = zip(*rules.chance_outcomes(state), strict=True)
                [action] = rng.choices(outcomes, weights)
            else:
                view, moves = rules.view(state, turn), moves + 1
                legal = {rules.action_name(action): action for action in rules.legal_actions(view)}
                view = copy.deepcopy(view) if copies_views else view
                action = legal[agent(view, list(legal), rng)]
            state = rules.apply(state, action)
    return moves


def skull_tournament(game: parlor.Game, games: int, threads: int) -> int:
    agents = dict.fromkeys("ab", f"py:{SKULL}:steady")
    with tempfile.TemporaryDirectory() as out:
        results = parlor.tournament(
            game, agents, games, seed=0, out=out, threads=threads, progress=False
        )
        return sum(row["moves"] for row in results.table("times"))


def skull() -> Iterator[Figure]:
    """Parlor copies each view for its agent, and no state."""
    module, game = runpy.run_path(str(SKULL)), parlor.Game(str(SKULL))
    loop = partial(plain_loop, module["Skull"](), module["steady"], SKULL_GAMES)
    tournament = partial(skull_tournament, game, SKULL_GAMES, threads=1)
    work = "a tournament of Skull in Python"
    ours, same, bare = (
        rate_by(time.process_time, play)
        for play in (tournament, partial(loop, True), partial(loop, False))
    )
    yield Figure(work, "moves/CPU-s", ours, "a plain loop that copies each view", same, ">= 0.667")
    yield Figure(work, "moves/CPU-s", ours, "a plain loop that copies nothing", bare)


def processes() -> Iterator[Figure]:
    game = parlor.Game(str(SKULL))

    def training(threads: int) -> int:
        with tempfile.TemporaryDirectory() as out:
            run = parlor.train(game, iterations=20, out=out, threads=threads, progress=False)
            return len(run.training)

    plays: list[tuple[str, str, Callable[[int], int]]] = [
        ("a tournament of Skull", "moves/s", partial(skull_tournament, game, 4 * SKULL_GAMES)),
        ("training Skull", "iterations/s", training),
    ]
    for work, unit, play in plays:
        two, one = (rate_by(time.perf_counter, partial(play, threads)) for threads in (2, 1))
        yield Figure(f"{work} in two processes", unit, two, "one thread", one, ">= 1.6")


def rate_by(clock: Callable[[], float], play: Callable[[], int]) -> float:
    start = clock()
    return play() / (clock() - start)


def lite_efg() -> Iterator[Figure]:
    import LiteEFG

    with contextlib.redirect_stdout(io.StringIO()):
        env = LiteEFG.OpenSpielEnv(pyspiel.load_game("leduc_poker"))
        graph = LiteEFG.baselines.CFRplus.graph()
    env.set_graph(graph)

    def iterate() -> None:
        graph.update_graph(env)
        env.update_strategy(graph.current_strategy())

    peer = "LiteEFG", rate(iterate, 1)
    yield Figure("CFR+ on Leduc, one thread", "iterations/s", solving_rate("leduc"), *peer)


def maskable_ppo() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        example = [sys.executable, str(ROOT / "examples" / "maskable_ppo.py")]
        subprocess.run(example, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        matchups = read_csv(Path(folder) / "runs" / "tournament-coyote-1" / "matchups.csv")
    yield Figure("the MaskablePPO example", "s", seconds, target="<= 300")
    for row in (row for row in matchups if row["agent"] == "ppo"):
        wins, low, high = (100 * float(row[f"win_rate{end}"]) for end in ("", "_low", "_high"))
        target = ">= 16.7" if row["opponent"] == "sampler" else ""
        note = f"{low:.1f} to {high:.1f}, over {row['games']} games"
        yield Figure(f"its wins among {row['opponent']}", "%", wins, target=target, note=note)


ROWS: dict[str, Callable[[], Iterator[Figure]]] = {
    "environments": environments,
    "adapter": adapter,
    "skull": skull,
    "processes": processes,
    "lite_efg": lite_efg,
    "maskable_ppo": maskable_ppo,
}


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("--only", nargs="+", choices=ROWS, help="keeps the other rows' figures")
    parser.add_argument("--out", type=Path, default=ROOT / "results" / "benchmarks_python.csv")
    args = parser.parse_args()
    records = read_csv(args.out) if args.out.exists() else []
    for row in args.only or ROWS:
        # The example has one seed, so it would only repeat itself.
        runs = [list(ROWS[row]()) for _ in range(1 if row == "maskable_ppo" else RUNS)]
        fresh = [as_record(row, figures) for figures in zip(*runs, strict=True)]
        print(*map(describe, fresh), sep="\n", flush=True)
        records = [record for record in records if record["row"] != row] + fresh
        write_csv(args.out, records)


if __name__ == "__main__":
    main()
