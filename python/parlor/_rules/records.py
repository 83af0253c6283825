"""What the native module reads of a game, in python/src/rules."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

Sight: TypeAlias = tuple[Any, int, str, Sequence[int]]
"""What one seat knows, as a plain tuple since one is made at every move: a handle, the seat, a key
and the legal moves, which are empty unless the seat is to move.

Two views are the same if their keys are, and the key names the view in policy.json.
"""


class Node(NamedTuple):
    """A state. Only a listed one has `sight` and `children`, as places in the `Listing`."""

    handle: Any
    turn: int
    outcomes: Sequence[tuple[int, float]] = ()
    payoffs: Sequence[float] = ()
    winners: Sequence[int] | None = None
    sight: int | None = None
    children: Sequence[tuple[int, int]] = ()


class Facts(NamedTuple):
    name: str
    seats: int
    is_class: bool
    is_expanded: bool
    has_sampler: bool
    has_own_features: bool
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
