"""What the three environments share."""

from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _parlor
from .._agents import AgentLike, Agents, Call, listed
from .._checks import whole_number
from .._display import Display
from .._encoding import Encoding

RENDER_MODES = ["ansi", "human"]


def feature_space(encoding: Encoding) -> spaces.Space[Any]:
    least, most = map(np.float32, encoding._native.input_range)
    return spaces.Box(least, most, (encoding.inputs,), np.float32)


def one_of(name: str, value: Any, choices: list[Any]) -> Any:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}: give one of {', '.join(map(repr, choices))}")
    return value


def is_strict(illegal: str) -> bool:
    return bool(one_of("illegal", illegal, ["lose", "raise"]) == "raise")


def checked_action(action: SupportsIndex, mask: NDArray[np.int8], is_strict: bool) -> int:
    action = whole_number("action", action, 0, len(mask) - 1)
    if is_strict and not mask[action]:
        open_actions = np.flatnonzero(mask).tolist()
        raise ValueError(f"action {action} is not legal here: choose one of {open_actions}")
    return action


class Table(NamedTuple):
    """All that makes a native environment, in a form that can be pickled."""

    encoding: Encoding
    opponents: list[AgentLike]
    seat: int | None

    @classmethod
    def of(cls, encoding: Encoding, opponents: Agents, seat: int | None) -> "Table":
        if seat is not None:
            seat = whole_number("seat", seat, 0, encoding._game.seats - 1)
        return cls(encoding, listed(opponents), seat)

    def alone(self) -> _parlor.Environment:
        return self.encoding._native.alone()

    def single(self) -> _parlor.Environment:
        encoding, names = self._named()
        return encoding.against(names, self.seat, Display(is_shown=False))

    def batch(self, count: int, restarts_at_once: bool, threads: int | None) -> _parlor.Batch:
        encoding, names = self._named()
        display = Display(is_shown=False)
        return _parlor.Batch(encoding, names, self.seat, count, restarts_at_once, threads, display)

    def _named(self) -> tuple[_parlor.Encoding, list[str]]:
        """The opponents' names, and the encoding of a game that knows those names."""
        game = self.encoding._game
        call = Call(game._registry)
        names = call.agents(self.opponents)
        return call.registry.open(game.spec).encoding(self.encoding.name), names


def rendered(native: _parlor.Environment, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(native.render())
    return native.render() if render_mode == "ansi" else None
