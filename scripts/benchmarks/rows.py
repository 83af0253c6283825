"""What is compared with what, and the target for each."""

import csv
import math
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import tomllib

from benchmarks.runners import Run, Runners

LEDUC_GOAL = 0.2
DEEP_CFR_CAP_SECONDS = 150
DEEP_CFR_ITERATIONS_BETWEEN_EVALUATIONS = 20
# Warm starts and many short iterations, which learn sooner than fewer long ones.
DEEP_CFR_SETTINGS = {
    "policy_network_layers": [64, 64],
    "advantage_network_layers": [64, 64],
    "num_traversals": 100,
    "learning_rate": 0.005,
    "batch_size_advantage": 512,
    "batch_size_strategy": 1024,
    "advantage_network_train_steps": 40,
    "policy_network_train_steps": 600,
    "reinitialize_advantage_networks": False,
}

TOURNAMENT = ("tournament", "coyote", "sampler", "counter", "margin")
TRAINING = ("train", "coyote")


@dataclass(frozen=True)
class Figure:
    work: str
    unit: str
    ours: float
    beside: str = ""
    other: float | None = None
    # Such as ">= 50": for the ratio if there is one, and otherwise for our own figure.
    target: str = ""
    note: str = ""
    # The ratio is how many times sooner, not how many times larger.
    is_wait: bool = False

    @property
    def ratio(self) -> float | None:
        if self.other is None:
            return None
        return self.other / self.ours if self.is_wait else self.ours / self.other

    @property
    def is_met(self) -> bool | None:
        if not self.target:
            return None
        sign, bound = self.target.split()
        value = self.ours if self.ratio is None else self.ratio
        return value >= float(bound) if sign == ">=" else value <= float(bound)


def fastest(peer: str, routes: dict[str, float]) -> tuple[str, float]:
    route = max(routes, key=routes.__getitem__)
    return f"{peer}, by {route} (the faster of {' and '.join(routes)})", routes[route]


def cfr(runners: Runners, _seed: int) -> Iterator[Figure]:
    ours = runners.rate("solve/leduc_cfr_plus")
    other = "OpenSpiel's C++ solver", runners.peer("cfr_plus")
    yield Figure("CFR+ on Leduc, one thread", "iterations/s", ours, *other, ">= 50")


def playouts(runners: Runners, _seed: int) -> Iterator[Figure]:
    ours = runners.rate("rollouts/leduc")
    other = "OpenSpiel's C++ rollout evaluator", runners.peer("rollouts")
    work = "random Leduc playouts from the deal, one thread"
    note = "OpenSpiel's fastest route, beside the unchecked path that searches take"
    yield Figure(work, "games/s", ours, *other, ">= 50", note)
    ours = runners.rate("playouts/leduc")
    other = fastest("OpenSpiel", runners.peer("whole_games"))
    yield Figure("whole random Leduc games on a checked Match, one thread", "games/s", ours, *other)


def seconds_to_goal(run: Run) -> float:
    with (run.out / "training.csv").open(newline="") as file:
        measured = [row for row in csv.DictReader(file) if row["exploitability"]]
    reached = (row for row in measured if float(row["exploitability"]) <= LEDUC_GOAL)
    return next((float(row["seconds"]) for row in reached), math.inf)


def neural(runners: Runners, seed: int) -> Iterator[Figure]:
    """Both sides on one thread. A schedule stretches over its run, so our runs are short."""
    cap = DEEP_CFR_CAP_SECONDS * runners.scale
    iterations = runners.scaled(DEEP_CFR_ITERATIONS_BETWEEN_EVALUATIONS)
    settings = DEEP_CFR_SETTINGS | {"num_iterations": iterations}
    peer = runners.peer("deep_cfr", goal=LEDUC_GOAL, cap=cap, settings=settings)
    note = f"OpenSpiel reached {peer['exploitability']:.3f}"
    if peer["exploitability"] > LEDUC_GOAL:
        note += " when it was stopped, so its true time is longer"
    other = "OpenSpiel's PyTorch Deep CFR, one thread", peer["seconds"]
    for preset, minutes, target in [
        ("small-deep-cfr", 0.4, ""),
        ("small-policy-gradient", 0.2, ">= 20"),
    ]:
        flags = f"--preset={preset}", f"--minutes={minutes * runners.scale:g}", f"--seed={seed}"
        ours = seconds_to_goal(runners.parlor("train", "leduc", "--threads=1", *flags))
        work = f"{preset} to exploitability {LEDUC_GOAL} on Leduc, one thread"
        yield Figure(work, "s", ours, *other, target, note, is_wait=True)


def default_model(runners: Runners) -> str:
    config = runners.scratch / "unjudged.toml"
    config.write_text("evaluation = { games = 6, closing_games = 6 }")
    run = runners.parlor(*TRAINING, "--iterations=1", "--config", config)
    return str(run.out / "model.safetensors")


def forward(runners: Runners, _seed: int) -> Iterator[Figure]:
    ours = runners.rate("network/forward")
    other = fastest("PyTorch", runners.peer("forward", model=default_model(runners)))
    yield Figure("the default Coyote network at batch 1", "passes/s", ours, *other, ">= 20")


def training_step(runners: Runners, _seed: int) -> Iterator[Figure]:
    config = tomllib.loads(subprocess.check_output([runners.binary, "config", "coyote"], text=True))
    batch = config["optimizer"]["batch"]
    ours = runners.rate("network/training_step", threads=2)
    routes = runners.peer("training_step", model=default_model(runners), batch=batch, threads=2)
    work = f"training the default Coyote network at batch {batch}, two threads"
    yield Figure(work, "samples/s", ours, *fastest("PyTorch", routes), ">= 1")


def by_threads(runners: Runners, command: tuple[str, ...], result: str) -> tuple[float, float]:
    """The seconds on one thread and on two, run in turn. Both must write the same file."""
    runs = [runners.parlor(*command, f"--threads={n}") for n in (1, 2)]
    if len({(run.out / result).read_bytes() for run in runs}) > 1:
        raise RuntimeError(f"{result} differs between runs of `parlor {' '.join(command)}`")
    return runs[0].seconds, runs[1].seconds


def tournament_threads(runners: Runners, _seed: int) -> Iterator[Figure]:
    games = 6 * runners.scaled(10_000)
    command = (*TOURNAMENT, f"--games={games}")
    one, two = by_threads(runners, command, "games.csv")
    work = f"parlor {' '.join(command)}, two threads"
    yield Figure(work, "games/s", games / two, "one thread", games / one, ">= 1.8")


def training_threads(runners: Runners, _seed: int) -> Iterator[Figure]:
    command = (*TRAINING, f"--iterations={runners.scaled(24)}")
    one, two = by_threads(runners, command, "model.safetensors")
    work = f"parlor {' '.join(command)}, two threads"
    yield Figure(work, "s", two, "one thread", one, ">= 1.6", is_wait=True)


def tenfold(runners: Runners, command: tuple[str, ...], flag: str, size: int) -> Iterator[Figure]:
    small, large = (
        runners.parlor(*command, f"{flag}={count}", watch_memory=True)
        for count in (size, 10 * size)
    )
    line, beside = f"parlor {' '.join(command)} {flag}={10 * size}", f"{flag}={size}"
    memory = f"peak memory of {line}", "MiB", large.peak_megabytes
    yield Figure(*memory, beside, small.peak_megabytes, "<= 1.2")
    yield Figure(*memory, target="<= 953", note="953 MiB is 1 GB")
    phases = large.summary.get("phases", {})
    note = ", ".join(f"{phase} {seconds:.2f} s" for phase, seconds in phases.items())
    yield Figure(f"time of {line}", "s", large.seconds, beside, small.seconds, "<= 11", note)


def tournament_growth(runners: Runners, _seed: int) -> Iterator[Figure]:
    return tenfold(runners, TOURNAMENT, "--games", 6 * runners.scaled(5000))


def training_growth(runners: Runners, _seed: int) -> Iterator[Figure]:
    return tenfold(runners, TRAINING, "--iterations", runners.scaled(18))


def games(runners: Runners, _seed: int) -> Iterator[Figure]:
    for game, rate in runners.rates("playouts/.*").items():
        yield Figure(f"random {game} games, one thread", "games/s", rate)


ROWS: dict[str, Callable[[Runners, int], Iterator[Figure]]] = {
    row.__name__: row
    for row in [
        cfr,
        playouts,
        neural,
        forward,
        training_step,
        tournament_threads,
        training_threads,
        tournament_growth,
        training_growth,
        games,
    ]
}
