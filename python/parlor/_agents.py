"""Agents as Python names them, and the calls that take them."""

import json
import math
import os
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from . import _parlor
from ._checks import thread_count
from ._display import Display
from ._json import exact
from ._open_spiel_bots import Bot, OpenSpielAgent
from ._result import Result

AgentFunction: TypeAlias = Callable[[Any, list[Any], random.Random], str | int]
"""Takes the bot protocol's view, the legal `Move`s and a seeded generator.

Returns a move's name or, in a game from Python, its number.
"""


class Agent(ABC):
    """An agent that keeps state. Subclass this, and enter the class itself.

    Parlor makes an instance for each seat and game, so what it keeps on `self` is only what that
    seat has seen. To give it options, enter `functools.partial(YourAgent, option=value)`.
    """

    @abstractmethod
    def act(self, view: Any, legal: list[Any], rng: random.Random) -> str | int:
        """As an `AgentFunction`. `view` is the bot protocol's, and `rng` is this seat's."""


AgentLike: TypeAlias = str | os.PathLike[str] | AgentFunction | Callable[[], Agent]
"""A name as on the command line, the path of a model, a function, or a subclass of `Agent`."""

Agents: TypeAlias = AgentLike | Iterable[AgentLike]

# A function gets the seed that the protocol would send, so that it plays as the same bot would.
BOT_SEEDS = 2**31


def listed(agents: Agents) -> list[AgentLike]:
    if isinstance(agents, Mapping):
        raise TypeError("these agents take no labels: give a list")
    if isinstance(agents, str) or not isinstance(agents, Iterable):
        return [agents]
    return list(agents)


class Call:
    """One call into Parlor, which knows agents only by name. It gives one to each from Python."""

    def __init__(self, registry: _parlor.Registry, is_named: bool = True) -> None:
        """`is_named` is false for a game that came as an object, and not by its name or file."""
        self.registry, self._is_named = registry, is_named
        self._names: set[str] = set()

    def agent(self, agent: AgentLike) -> str:
        """The agent as the command line would name it."""
        if isinstance(agent, str):
            return agent
        if isinstance(agent, os.PathLike):
            return f"model:{os.fspath(agent)}"
        if isinstance(agent, Agent):
            name = type(agent).__name__
            raise TypeError(
                f"one {name} would mix up its seats and games: enter the class, as {name} "
                f"or functools.partial({name}, ...), and each seat and game gets its own"
            )
        if callable(agent):
            return f"{_name_of(agent)}={self._register(agent)}"
        raise TypeError(
            f"{agent!r} is not an agent: give a name, a model's path, "
            "a function of (view, legal, rng), or a subclass of parlor.Agent"
        )

    def agents(self, agents: Agents) -> list[str]:
        return [self.agent(agent) for agent in listed(agents)]

    def run(
        self, operation: str, settings: Mapping[str, Any], threads: int | None, progress: bool
    ) -> Result:
        settings = dict(settings)
        processes = settings.pop("processes", None)
        text = self._to_json(settings)
        if not isinstance(processes, bool | None):
            raise TypeError(
                f"processes is {processes!r}: give True or False, and a count as threads"
            )
        if processes and not hasattr(os, "fork"):
            raise ValueError("this system cannot fork a process: leave out processes=True")
        # An object or a function may keep notes, which its owner expects to find afterwards.
        if processes is None and (self._names or not self._is_named):
            processes = False
        with closing(Display(progress)) as display:
            threads = thread_count(threads)
            return Result(*self.registry.run(operation, text, threads, processes, display))

    def advise(
        self, match: _parlor.Match, settings: Mapping[str, Any], threads: int | None, progress: bool
    ) -> Result:
        text = self._to_json(settings)
        with closing(Display(progress)) as display:
            return Result(*self.registry.advise(match, text, thread_count(threads), display))

    def self_play(
        self, settings: Mapping[str, Any], threads: int | None, progress: bool
    ) -> tuple[dict[str, bytearray], int]:
        text = self._to_json(settings)
        with closing(Display(progress)) as display:
            return self.registry.self_play(text, thread_count(threads), display)

    def _to_json(self, settings: Mapping[str, Any]) -> str:
        """Leaves out what is None, which then has its default."""
        given = {key: value for key, value in settings.items() if value is not None}
        for key, value in given.items():
            if isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{key} is {value}: give a finite number")
        text = json.dumps(given, allow_nan=False, default=self._plain)
        return exact(text) if "view" in given else text

    def _plain(self, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, range):
            return list(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if callable(value) or isinstance(value, Agent):
            return self.agent(value)
        raise TypeError(f"{value!r} cannot be a setting: give a number, text, a path or a list")

    def _register(self, agent: Callable[..., Any]) -> str:
        name = f"python:{_name_of(agent)}"
        while name in self._names:
            name += "_"
        self._names.add(name)
        self.registry = self.registry.with_agent(name, partial(_start, agent))
        return name


def _class_of(agent: Callable[..., Any]) -> type | None:
    """The class that was entered, alone or with its options."""
    inner = agent.func if isinstance(agent, partial) else agent
    if not isinstance(inner, type):
        return None
    if not hasattr(inner, "act"):
        raise TypeError(f"{inner.__name__} is not an agent: write def act(self, view, legal, rng)")
    return inner


def _name_of(agent: Callable[..., Any]) -> str:
    named = _class_of(agent) or agent
    return re.sub(r"\W", "", getattr(named, "__name__", type(named).__name__))


class Seated(NamedTuple):
    """An agent as it plays one seat in one game. python/src/agent.rs has the same record."""

    name: str
    act: Callable[..., Any]
    rng: random.Random
    is_bot: bool


def _start(agent: Callable[..., Any], seed: int) -> Seated:
    rng = random.Random(seed % BOT_SEEDS)
    if isinstance(agent, OpenSpielAgent):
        return Seated(_name_of(agent), Bot(agent.make, seed % BOT_SEEDS).act, rng, True)
    return Seated(_name_of(agent), agent().act if _class_of(agent) else agent, rng, False)
