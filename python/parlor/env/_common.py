"""What the three environments share."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _parlor
from .._agents import Agents, Call
from .._checks import whole_number
from .._encoding import Encoding
from .._game import Game

RENDER_MODES = ["ansi", "human"]


def feature_space(encoding: Encoding) -> spaces.Space[Any]:
    """Inputs are finite and near the range from -1 to 1, but encodings promise no bound."""
    largest = np.finfo(np.float32).max
    return spaces.Box(-largest, largest, (encoding.inputs,), np.float32)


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


def checked_seat(seat: int | None, game: Game) -> int | None:
    return None if seat is None else whole_number("seat", seat, 0, game.seats - 1)


def name_opponents(
    game: Game, opponents: Agents, encoding: Encoding
) -> tuple[_parlor.Encoding, list[str]]:
    """The opponents' names, and the encoding of a game that knows those names."""
    call = Call(game._registry)
    names = call.agents(opponents)
    return call.registry.open(game.spec).encoding(encoding.name), names


def rendered(native: _parlor.Environment, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(native.render())
    return native.render() if render_mode == "ansi" else None
