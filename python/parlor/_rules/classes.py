"""A game as a small class."""

import copy
import dataclasses
import json
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, Final, Generic, Literal, TypeVar

from .._json import exact
from .dialect import CHANCE_TURN, NO_TURN, Dialect, hashed_features
from .records import Sight

MAX_MOVES = 100_000
PLAIN_TYPES = frozenset({int, float, str, bool, type(None)})

State = TypeVar("State")
View = TypeVar("View")


class Turn(Enum):
    """A turn that is no seat's."""

    CHANCE = CHANCE_TURN
    OVER = NO_TURN


CHANCE: Final = Turn.CHANCE
OVER: Final = Turn.OVER


class Rules(ABC, Generic[State, View]):
    """The rules of your own game. Subclass this, and give an instance to `Game`.

    Moves and chance outcomes are numbers from 0 to 65,534. All chance must come from chance turns,
    and all that changes must be in the state: `self` is for options and caches.
    """

    name: str = ""
    """By default, the name of the class in lower case."""

    def seats(self) -> int:
        """The number of seats, from 2 to 12."""
        return 2

    @abstractmethod
    def start(self) -> State:
        """The state before anything is dealt. It holds everything, hidden parts included."""

    @abstractmethod
    def turn(self, state: State) -> int | Turn:
        """The seat that is to move, or `CHANCE`, or `OVER`."""

    @abstractmethod
    def view(self, state: State, seat: int) -> View:
        """What `seat` knows, made of numbers, strings, lists, tuples, dicts and dataclasses."""

    @abstractmethod
    def legal_actions(self, view: View) -> Iterable[int]:
        """The moves that are open to the seat to move: at least one."""

    @abstractmethod
    def apply(self, state: State, action: int) -> State | None:
        """The state after a move or a chance outcome.

        A state that can be changed arrives as a copy, so you may change it and return nothing.
        """

    @abstractmethod
    def payoff(self, state: State, seat: int) -> float:
        """What `seat` gets from a finished game."""

    def winners(self, state: State) -> Iterable[int] | None:
        """The seats that won a finished game, and none of them for a draw.

        By default a payoff above 0 wins. If all payoffs have one sign, the highest wins.
        """
        return None

    def chance_outcomes(self, state: State) -> Iterable[tuple[int, float]]:
        """The outcomes of a chance turn, each with its weight or probability."""
        return []

    def action_name(self, action: int) -> str:
        """A move's name for agents and in logs. Different moves have different names."""
        return str(action)

    def features(self, view: View) -> Iterable[float]:
        """A network's inputs, as many for every view. By default, they are hashed from the view."""
        return hashed_features(json.loads(_to_json(view)))

    def action_count(self) -> int | None:
        """A number above every move's. By default, the least that fits the moves that are met."""
        return None

    def payoff_range(self) -> tuple[float, float] | None:
        """The least and the greatest payoff. Only a game that is not expanded needs to say."""
        return None

    def aim(self) -> Literal["wins", "payoff"] | None:
        """What standings are ranked by. By default wins, if all payoffs are from -1 to 1."""
        return None

    def max_moves(self) -> int | None:
        """A game with more moves and chance outcomes than this is taken never to end.

        By default 100,000, or 10,000 if the state grows with every move.
        """
        return None


class ClassDialect(Dialect):
    def __init__(self, rules: Rules[Any, Any]) -> None:
        self.rules = rules
        self.name = rules.name or type(rules).__name__.lower()
        for method in ("seats", "action_count", "payoff_range", "aim", "max_moves"):
            if not callable(getattr(rules, method)):
                raise TypeError(
                    f"{method} of {self.name} is not a method: write def {method}(self)"
                )
        self.seats, self.max_moves = rules.seats(), rules.max_moves() or MAX_MOVES
        self.aim, self.payoff_range = rules.aim(), rules.payoff_range()
        self.action_count = rules.action_count()

    def start(self) -> Any:
        return self.rules.start()

    def child(self, state: Any, action: int) -> Any:
        own = state if self.is_value(state) else copy.deepcopy(state)
        after = self.rules.apply(own, action)
        if after is None and own is state:
            raise self.broken(f"apply returned None in {state!r}", "return the new state")
        return own if after is None else after

    def turn(self, state: Any) -> int:
        turn = self.rules.turn(state)
        if isinstance(turn, Turn):
            return turn.value
        if turn not in range(self.seats):
            fix = f"return a seat from 0 to {self.seats - 1}, parlor.CHANCE or parlor.OVER"
            raise self.broken(f"turn returned {turn!r} in {state!r}", fix)
        return operator.index(turn)

    def outcomes(self, state: Any) -> Sequence[tuple[int, float]]:
        return list(self.rules.chance_outcomes(state))

    def payoffs(self, state: Any) -> Sequence[float]:
        return [self.rules.payoff(state, seat) for seat in range(self.seats)]

    def winners(self, state: Any) -> Sequence[int] | None:
        named = self.rules.winners(state)
        if named is None:
            return None
        seats = list(named) if isinstance(named, Iterable) else None
        if seats is None or not all(seat in range(self.seats) for seat in seats):
            fix = f"return a list of seats, each from 0 to {self.seats - 1}"
            raise self.broken(f"winners returned {seats or named!r} in {state!r}", fix)
        return sorted(map(operator.index, seats))

    def decision(self, state: Any, seat: int) -> tuple[str, Sequence[int]]:
        view = self.rules.view(state, seat)
        return f"{seat}:{_to_json(view)}", list(self.rules.legal_actions(view))

    def sight(self, state: Any, seat: int) -> Sight:
        view = self.rules.view(state, seat)
        text = _to_json(view)
        legal = list(self.rules.legal_actions(view)) if self.turn(state) == seat else []
        return Sight(state, seat, f"{seat}:{text}", exact(text), legal)

    def answers(self, state: Any) -> Iterator[tuple[str, Any]]:
        """Asks each method that applies to `state` in turn, and gives its name and its answer."""
        turn = self.turn(state)
        yield "turn", turn if turn >= 0 else Turn(turn).name
        if turn == CHANCE_TURN:
            yield "chance_outcomes", list(map(tuple, self.outcomes(state)))
        elif turn == NO_TURN:
            yield "payoff", self.payoffs(state)
            yield "winners", self.winners(state)
        else:
            view = self.rules.view(state, turn)
            yield "view", _to_json(view)
            yield "legal_actions", list(self.rules.legal_actions(view))

    def features(self, state: Any, seat: int) -> Sequence[float]:
        return list(self.rules.features(self.rules.view(state, seat)))

    def action_name(self, action: int) -> str:
        return self.rules.action_name(action)

    def is_value(self, state: Any) -> bool:
        if isinstance(state, tuple | frozenset):
            return PLAIN_TYPES.issuperset(map(type, state)) or all(map(self.is_value, state))
        if dataclasses.is_dataclass(state):
            options = state.__dataclass_params__  # type: ignore[union-attr]
            fields = (getattr(state, field.name) for field in dataclasses.fields(state))
            return options.frozen and options.eq and all(map(self.is_value, fields))
        return state is None or isinstance(state, int | float | str | bytes | Enum)


def _to_json(view: Any) -> str:
    return json.dumps(_plain(view), separators=(",", ":"), sort_keys=True, allow_nan=False)


def _plain(value: Any) -> Any:
    """The value as JSON has it. Named tuples and dataclasses keep the names of their fields."""
    if type(value) in PLAIN_TYPES:
        return value
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value), key=repr)
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: _plain(getattr(value, field.name)) for field in fields}
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(
        f"a view holds {value!r}: make it of numbers, strings, lists, tuples, dicts and dataclasses"
    )
