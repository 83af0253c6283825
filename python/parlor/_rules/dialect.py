"""What Parlor asks of a game from Python, whichever way it was written."""

import hashlib
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from .records import Sight

# The turns that are no seat's. python/src/rules/node.rs has the same numbers.
CHANCE_TURN = -1
NO_TURN = -2

MAX_SEATS = 12
MAX_ACTION = 65_534
HASHED_FEATURES = 256
LONGEST_QUOTE = 200
# A whole number may not fit a float.
LARGEST_SIZE = sys.float_info.max


class Dialect(ABC):
    """Answers for a game's states. Only `apply` changes one. `Source` works out what is None."""

    name: str
    seats: int
    max_moves: int
    aim: str | None = None
    payoff_range: tuple[float, float] | None = None
    action_count: int | None = None
    is_expandable = True
    has_sampler = False
    has_own_features = False

    @abstractmethod
    def start(self) -> Any: ...

    @abstractmethod
    def copy(self, state: Any) -> Any: ...

    @abstractmethod
    def apply(self, state: Any, action: int) -> Any:
        """The state after `action`, which may be `state` itself, changed."""

    @abstractmethod
    def turn(self, state: Any) -> int: ...

    @abstractmethod
    def outcomes(self, state: Any) -> Sequence[tuple[int, float]]: ...

    @abstractmethod
    def payoffs(self, state: Any) -> Sequence[float]: ...

    @abstractmethod
    def winners(self, state: Any) -> Sequence[int] | None:
        """None leaves it to the payoffs, and no seat at all is a draw."""

    @abstractmethod
    def legal(self, state: Any, seat: int) -> Sequence[int]:
        """The moves of `seat`, which is to move."""

    @abstractmethod
    def sight(self, state: Any, seat: int, is_mover: bool) -> Sight:
        """Its handle is the `view` that the next three methods take."""

    @abstractmethod
    def json(self, view: Any, seat: int) -> str:
        """As the bot protocol sends it."""

    @abstractmethod
    def features(self, view: Any, seat: int) -> Sequence[float]: ...

    @abstractmethod
    def guess(self, view: Any, seat: int, seed: int) -> Any:
        """A random state in which `seat` is to move with this view, if it `has_sampler`."""

    @abstractmethod
    def read(self, sent: Any, seat: int) -> Sight:
        """The mover's view, from what `json.loads` made of it."""

    def child(self, state: Any, action: int) -> Any:
        return self.apply(self.copy(state), action)

    def action_name(self, action: int) -> str:
        return str(action)

    def is_value(self, state: Any) -> bool:
        """Whether `state` never changes, and equal states have equal hashes."""
        return False

    def broken(self, fault: str, fix: str) -> ValueError:
        return ValueError(f"the rules of {self.name} are broken: {fault}; {fix}")


def brief(value: Any) -> str:
    """A state or a view, short enough for a message."""
    text = value if isinstance(value, str) else repr(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def hashed_features(view: Any) -> list[float]:
    """Inputs for any JSON value, for a game that gives none. Models depend on them: never change.

    Each part of the view, with its place, sets two inputs that its hash picks. A number also adds
    its size to an input that only its place picks.
    """
    features = [0.0] * HASHED_FEATURES
    for place, part in _parts("", view):
        for index in hashlib.blake2b(f"{place}={part!r}".encode(), digest_size=2).digest():
            features[index] += 1.0
        if isinstance(part, int | float):
            [index] = hashlib.blake2b(place.encode(), digest_size=1).digest()
            features[index] += math.asinh(max(-LARGEST_SIZE, min(part, LARGEST_SIZE))) / 3
    return features


def _parts(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _parts(f"{place}/{key}", item)
    elif isinstance(value, list) or (isinstance(value, str) and len(value) > 1):
        for index, item in enumerate(value):
            yield from _parts(f"{place}/{index}", item)
    else:
        yield place, value
