"""What the three environments share."""

from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _parlor
from .._agents import AgentLike, Call
from .._checks import whole_number
from .._display import Display
from .._encoding import Encoding
from .._game import Game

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


class Opponents(NamedTuple):
    """Makes native environments in which they play. Unlike those, it can be pickled."""

    agents: list[AgentLike]
    move_time: float | None
    start_time: float | None

    def single(self, encoding: Encoding, seat: int | None) -> _parlor.Environment:
        native, names = self._named(encoding)
        opponents = (names, self.move_time, self.start_time)
        return native.against(opponents, seat, Display(is_shown=False))

    def batch(
        self,
        encoding: Encoding,
        seat: int | None,
        count: int,
        restarts_at_once: bool,
        threads: int | None,
    ) -> _parlor.Batch:
        native, names = self._named(encoding)
        opponents, display = (names, self.move_time, self.start_time), Display(is_shown=False)
        return _parlor.Batch(native, opponents, seat, count, restarts_at_once, threads, display)

    def _named(self, encoding: Encoding) -> tuple[_parlor.Encoding, list[str]]:
        """The encoding of a game that knows their names, and those names."""
        call = Call(encoding._game._registry)
        names = call.agents(self.agents)
        return call.registry.open(encoding._game.spec).encoding(encoding.name), names


def alone(encoding: Encoding) -> _parlor.Environment:
    return encoding._native.alone()


def checked_seat(seat: int | None, game: Game) -> int | None:
    return None if seat is None else whole_number("seat", seat, 0, game.seats - 1)


def rendered(native: _parlor.Environment, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(native.render())
    return native.render() if render_mode == "ansi" else None
