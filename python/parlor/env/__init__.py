"""Games as the standard environments of reinforcement learning.

An observation is the inputs of one of the game's encodings, and an action is one of its outputs.
The reward is 0 until the game ends, and then each seat's own payoff. An action that the mask rules
out ends the game, with the game's least payoff for the mover, and for the others the nearest to
0 that it has. With `illegal="raise"` it raises ValueError instead, and changes nothing.

Each can be copied, pickled and forked in the middle of a game.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from .._agents import Agents, listed
from .._game import GameLike, as_game

if TYPE_CHECKING:
    from ._gymnasium import SeatEnv
    from ._pettingzoo import TableEnv
    from ._vector import VectorSeatEnv

__all__ = ["gymnasium", "pettingzoo", "vector"]


def pettingzoo(
    game: GameLike,
    *,
    encoding: str | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    fresh_observations: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> TableEnv:
    """A PettingZoo AEC environment, in which you move for every seat.

    A waiting seat observes what it saw on its last turn, or with `fresh_observations` what it knows
    now.
    """
    with _extra("pettingzoo"):
        from ._pettingzoo import TableEnv
    return TableEnv(as_game(game), encoding, illegal, fresh_observations, render_mode)


def gymnasium(
    game: GameLike,
    opponents: Agents = "random",
    *,
    seat: int | None = None,
    encoding: str | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    render_mode: Literal["ansi", "human"] | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
) -> SeatEnv:
    """A Gymnasium environment, in which you have one seat: `seat`, or one drawn for each game.

    The opponents take the seats after yours in order, and repeat until the table is full. A bot
    has `move_time` seconds for each move, and `start_time` more to start.
    """
    with _extra("gymnasium"):
        from ._common import Opponents
        from ._gymnasium import SeatEnv
    others = Opponents(listed(opponents), move_time, start_time)
    return SeatEnv(as_game(game), others, seat, encoding, illegal, render_mode)


def vector(
    game: GameLike,
    opponents: Agents = "random",
    num_envs: int = 256,
    *,
    seat: int | None = None,
    encoding: str | None = None,
    illegal: Literal["lose", "raise"] = "lose",
    autoreset_mode: object = "NextStep",
    render_mode: Literal["ansi"] | None = None,
    move_time: float | None = None,
    start_time: float | None = None,
    threads: int | None = None,
) -> VectorSeatEnv:
    """Many of `gymnasium`'s environments as one `VectorEnv`, stepped in Rust on all cores.

    `autoreset_mode` is Gymnasium's "NextStep", "SameStep" or "Disabled", or that `AutoresetMode`.
    """
    with _extra("gymnasium"):
        from ._common import Opponents
        from ._vector import VectorSeatEnv
    others = Opponents(listed(opponents), move_time, start_time)
    return VectorSeatEnv(
        as_game(game),
        others,
        num_envs,
        seat,
        encoding,
        illegal,
        autoreset_mode,
        render_mode,
        threads,
    )


@contextmanager
def _extra(package: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"this environment needs {package}: run `pip install {package}`"
        raise ModuleNotFoundError(message, name=error.name) from error
