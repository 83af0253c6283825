"""What the native module reads of a game, in python/src/rules."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Sight(NamedTuple):
    """What one seat knows."""

    handle: Any
    """A state in which the seat has this view."""
    seat: int
    key: str
    """Two views are the same if their keys are. It names the view in policy.json."""
    json: str
    legal: Sequence[int]
    """Empty unless the seat is to move."""


class Node(NamedTuple):
    """A state. Only a listed one has `sight` and `children`, as places in the `Listing`."""

    handle: Any
    turn: int
    outcomes: Sequence[tuple[int, int]] = ()
    payoffs: Sequence[float] = ()
    winners: Sequence[int] | None = None
    sight: int | None = None
    children: Sequence[tuple[int, int]] = ()


class Facts(NamedTuple):
    name: str
    seats: int
    aims_at_wins: bool
    payoff_range: tuple[float, float]
    max_moves: int
    feature_count: int
    action_count: int
    action_names: dict[int, str]


class Listing(NamedTuple):
    facts: Facts
    nodes: list[Node]
    sights: list[Sight]
