"""The operations of the command line.

Each keyword is the flag of the same name, and the same seed gives the same result. A flag that is
not listed here can be given too. Results are the same on any number of `threads`.

A game or an agent in Python plays in that many processes if all were named by file, or with
`processes=True`.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias
from weakref import WeakKeyDictionary

from ._agents import AgentLike, Agents, Call
from ._check import checking
from ._game import Game, GameLike, Match, as_game, built_in
from ._mistakes import own_frame, summary
from ._result import Result

Folder: TypeAlias = str | os.PathLike[str]


def check_game(
    game: GameLike, *, seed: int | None = None, threads: int | None = None, progress: bool = True
) -> Result:
    """Checks the rules against their contract, and says what the `champion` can do in the game.

    A fault raises `ValueError`, with its line and the shortest game that was found to it.
    """
    try:
        with checking():
            call, spec = _call_on(game)
            return call.run("check_game", {"game": spec, "seed": seed}, threads, progress)
    except Exception as error:
        is_mine = isinstance(error, ValueError | TypeError) and not own_frame(error)
        if is_mine and not hasattr(error, "__notes__"):
            raise
        raise ValueError(summary(error)) from (None if is_mine else error)


# A run's folder holds only the names of Python's agents. To try tips, a review needs the agents.
_CALLS: WeakKeyDictionary[Result, Call] = WeakKeyDictionary()


def tournament(
    game: GameLike,
    agents: Agents | Mapping[str, AgentLike] = (),
    games: int | None = None,
    *,
    format: Literal["round-robin", "gauntlet"] | None = None,
    sprt: bool | tuple[float, float] = False,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Plays agents against each other, `games` a table, and ranks them in `standings`.

    `agents` is a list, or a dict from labels to agents. By default it is the game's usual field.
    If a bot or Python code plays, the default seed is drawn, and each game is dealt afresh unless
    `duplicate_deals=True`. A resume runs somebody else's stored commands only with `trust=True`.
    """
    call, spec = _call_on(game)
    if isinstance(agents, Mapping):
        flags["labels"], agents = list(agents), list(agents.values())
    if "add" in flags:
        flags["add"] = call.agents(flags["add"])
    if sprt:
        flags["sprt"] = {} if sprt is True else {"bounds": sprt}
    settings = dict(flags, agents=call.agents(agents), games=games, format=format)
    results = call.run(
        "tournament", dict(settings, game=spec, seed=seed, out=out), threads, progress
    )
    _CALLS[results] = call
    return results


def train(
    game: GameLike,
    *,
    minutes: float | None = None,
    iterations: int | None = None,
    preset: str | None = None,
    set: Mapping[str, Any] | None = None,
    init: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Trains a network by self-play. `model` is its path, and `training` its curves.

    `set` overrides keys of the config, as in {"reward.shaping": 0}.
    """
    call, spec = _call_on(game)
    settings = dict(flags, game=spec, minutes=minutes, iterations=iterations, preset=preset)
    settings.update(set=set, init=init and call.agent(init), seed=seed, out=out)
    return call.run("train", settings, threads, progress)


def sweep(
    game: GameLike,
    vary: Mapping[str, Iterable[Any]],
    seeds: int | None = None,
    *,
    threads: int | None = None,
    progress: bool = True,
    **training: Any,
) -> Result:
    """Trains every combination of the config's keys in `vary`. The other keywords are `train`'s."""
    call, spec = _call_on(game)
    if training.get("init"):
        training["init"] = call.agent(training["init"])
    settings = {"vary": vary, "seeds": seeds, "processes": training.pop("processes", None)}
    settings["training"] = dict(training, game=spec)
    return call.run("sweep", settings, threads, progress)


def solve(
    game: GameLike,
    iterations: int | None = None,
    *,
    algorithm: Literal["cfr", "cfr+", "dcfr"] | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Solves a small game. `nash_conv` says how closely, and `model` is the policy's path."""
    call, spec = _call_on(game)
    settings = dict(flags, game=spec, iterations=iterations, algorithm=algorithm, out=out)
    return call.run("solve", settings, threads, progress)


def exploit(
    game: GameLike,
    agent: AgentLike,
    *,
    method: Literal["exact", "search", "trained"] | None = None,
    games: int | None = None,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Measures how badly `agent` can be beaten by a player that knows it."""
    call, spec = _call_on(game)
    settings = dict(flags, game=spec, agent=call.agent(agent), method=method, games=games)
    return call.run("exploit", dict(settings, seed=seed, out=out), threads, progress)


def scout(
    game: GameLike,
    agent: AgentLike | None = None,
    games: int | None = None,
    *,
    from_: Result | Folder | None = None,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Watches `agent`, and makes `model` an imitation of it.

    With `from_`, a tournament or its folder, it reads the logged games of the agent of that label.
    """
    call, spec = _call_on(game)
    flags["from"] = from_.out if isinstance(from_, Result) else from_
    settings = dict(flags, game=spec, agent=agent and call.agent(agent), games=games)
    return call.run("scout", dict(settings, seed=seed, out=out), threads, progress)


def advise(
    game: GameLike,
    view: Any = None,
    agent: str | os.PathLike[str] | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
    **table: str | Sequence[str | int],
) -> Result:
    """Gives a `recommended` move and its `reason`, for the view of the seat to move or a `Match`.

    In Coyote, `cards`, `bids`, `lives` and `discards` may describe a real table instead.
    """
    call, spec = _call_on(game)
    parts = {
        key: " ".join(map(str, part)) if isinstance(part, list | tuple) else str(part)
        for key, part in table.items()
        if part is not None
    }
    settings = dict(game=spec, parts=parts, agent=agent and call.agent(agent), seed=seed)
    if not isinstance(view, Match):
        return call.run("advise", dict(settings, view=view), threads, progress)
    # A name with no options takes the match's.
    if (
        spec not in (view.game.name, view.game.spec.split(":")[0])
        and call.registry.open(spec).spec != view.game.spec
    ):
        raise ValueError(f"this match is of {view.game.spec}: give that as the game")
    call = Call(view.game._registry)
    return call.advise(view._native, dict(settings, game=view.game.spec), threads, progress)


def review(
    run: Result | Folder,
    agent: str | None = None,
    games: int | None = None,
    *,
    game: GameLike | None = None,
    rules: Folder | None = None,
    try_: bool = False,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Finds the `mistakes` in a tournament or a played game, by all or by the label `agent`.

    `try_=True` tests its `tips` by play. For Python agents, `run` must be the result itself.
    A run never imports its own game: name the file as `rules`, or give the `game` itself.
    """
    if rules is None and isinstance(game, str | Game):
        name = game if isinstance(game, str) else game.spec
        rules = name if name.partition(":")[0].endswith(".py") else None
    call = Call(built_in()) if game is None else _call_on(game)[0]
    if try_ and isinstance(run, Result):
        call = _CALLS.get(run, call)
    flags["try"] = try_
    folder = run.out if isinstance(run, Result) else run
    settings = dict(flags, folder=folder, agent=agent, games=games, rules=rules, seed=seed, out=out)
    return call.run("review", settings, threads, progress)


def _call_on(game: GameLike) -> tuple[Call, str]:
    """A name goes on as it was typed, so that it means what it does on the command line."""
    if isinstance(game, str):
        return Call(built_in()), game
    game = as_game(game)
    return Call(game._registry, isinstance(game._arguments[0], str)), game.spec
