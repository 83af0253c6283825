"""Agents as Python names them, and the calls that take them."""

import json
import math
import os
import random
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, TypeAlias

from . import _parlor
from ._checks import thread_count
from ._display import Display
from ._result import Result

AgentFunction: TypeAlias = Callable[[Any, list[str], random.Random], str]
"""Takes the bot protocol's view, the legal moves' names and a seeded generator. Returns a name."""

Agent: TypeAlias = str | os.PathLike[str] | AgentFunction
"""A name as on the command line, the path of a model, or a function."""

Agents: TypeAlias = Agent | Iterable[Agent]

# A function gets the seed that the protocol would send, so that it plays as the same bot would.
BOT_SEEDS = 2**31


class Call:
    """One call into Parlor, which knows agents only by name. It gives each function one."""

    def __init__(self, registry: _parlor.Registry) -> None:
        self.registry = registry
        self._names: set[str] = set()

    def agent(self, agent: Agent) -> str:
        """The agent as the command line would name it."""
        if isinstance(agent, str):
            return agent
        if isinstance(agent, os.PathLike):
            return f"model:{os.fspath(agent)}"
        if callable(agent):
            return f"{_name_of(agent)}={self._register(agent)}"
        raise TypeError(
            f"{agent!r} is not an agent: give a name, a model's path, "
            "or a function of (view, legal, rng)"
        )

    def agents(self, agents: Agents) -> list[str]:
        if isinstance(agents, Mapping):
            raise TypeError("these agents take no labels: give a list")
        if isinstance(agents, str) or not isinstance(agents, Iterable):
            return [self.agent(agents)]
        return [self.agent(agent) for agent in agents]

    def run(
        self, operation: str, settings: Mapping[str, Any], threads: int | None, progress: bool
    ) -> Result:
        text = self._to_json(settings)
        with closing(Display(progress)) as display:
            return Result(*self.registry.run(operation, text, thread_count(threads), display))

    def self_play(
        self, settings: Mapping[str, Any], threads: int | None, progress: bool
    ) -> dict[str, bytearray]:
        text = self._to_json(settings)
        with closing(Display(progress)) as display:
            return self.registry.self_play(text, thread_count(threads), display)

    def _to_json(self, settings: Mapping[str, Any]) -> str:
        """Leaves out what is None, which then has its default."""
        given = {key: value for key, value in settings.items() if value is not None}
        for key, value in given.items():
            if isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{key} is {value}: give a finite number")
        return json.dumps(given, allow_nan=False, default=self._plain)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, range):
            return list(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if callable(value):
            return self.agent(value)
        raise TypeError(f"{value!r} cannot be a setting: give a number, text, a path or a list")

    def _register(self, function: AgentFunction) -> str:
        name = f"python:{_name_of(function)}"
        while name in self._names:
            name += "_"
        self._names.add(name)
        self.registry = self.registry.with_agent(name, partial(_start, function))
        return name


def _name_of(function: AgentFunction) -> str:
    return re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))


def _start(function: AgentFunction, seed: int) -> Callable[[Any, list[str]], str]:
    """The function as it plays one seat in one game."""
    rng = random.Random(seed % BOT_SEEDS)

    def choose(view: Any, legal: list[str]) -> str:
        move = function(view, legal, rng)
        if not isinstance(move, str):
            raise TypeError(
                f"the agent {_name_of(function)} returned {move!r}: "
                "return one of the strings in `legal`"
            )
        return move

    return choose
