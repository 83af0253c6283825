"""A game as a small class."""

import json
import operator
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, Final, Generic, Literal, TypeVar

from .._json import exact
from .._parlor import deep_copy, is_value, to_json
from .dialect import CHANCE_TURN, NO_TURN, Dialect, hashed_features
from .records import Sight
from .shapes import Shape

MAX_MOVES = 100_000
# How many random steps show what a game's views are made of.
SAMPLED_STEPS = 2000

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
        """The number of seats, from 1 to 12."""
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

        Nothing else holds the state that arrives, so you may change it and return nothing.
        """

    @abstractmethod
    def payoff(self, state: State, seat: int) -> float:
        """What `seat` gets from a finished game."""

    def winners(self, state: State) -> Iterable[int] | None:
        """The seats that won a finished game, and none of them for a draw.

        By default a payoff above 0 wins. If all payoffs have one sign, the highest wins.
        """
        return None

    def simultaneous(self, state: State) -> Iterable[int]:
        """The other seats that choose at the same time as the seat to move, for the browser.

        Their turns come next, one each, and their views stay as they are until then.
        """
        return []

    def possible_movers(self, state: State) -> Iterable[int] | None:
        """Where it is a secret whose turn it is, the seats that it could be, as far as all know.

        The browser waits for a tap from each, so that a long wait gives nobody away.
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
        return hashed_features(json.loads(to_json(view)))

    def guess(self, view: View, rng: random.Random) -> State:
        """Optional: a state that gives the mover this view, with what is hidden drawn from `rng`.

        Without it, a search works states out from the rules, which fails if much is hidden.
        """
        raise NotImplementedError

    def render(self, view: View) -> str | None:
        """The view as text for people. By default, Parlor lays out its fields."""
        return None

    def reason(self, view: View, action: int) -> str | None:
        """For the coach: why it advises `action`, in a sentence. By default it compares values."""
        return None

    def quantities(self, view: View) -> Mapping[str, float]:
        """For a review's tips: named numbers that a rule may test. By default, the fields."""
        return {}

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
        self.has_sampler, self.has_own_features = self.has("guess"), self.has("features")

    def has(self, method: str) -> bool:
        return getattr(getattr(self.rules, method), "__func__", None) is not getattr(Rules, method)

    def start(self) -> Any:
        return self.rules.start()

    def copy(self, state: Any) -> Any:
        return deep_copy(state)

    def apply(self, state: Any, action: int) -> Any:
        after = self.rules.apply(state, action)
        if after is None and is_value(state):
            raise self.broken(f"apply returned None in {state!r}", "return the new state")
        return state if after is None else after

    def turn(self, state: Any) -> int:
        turn = self.rules.turn(state)
        if type(turn) is int and 0 <= turn < self.seats:
            return turn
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
        return self.named_seats("winners", state)

    def named_seats(self, method: str, state: Any) -> Sequence[int] | None:
        named = getattr(self.rules, method)(state)
        if named is None:
            return None
        seats = list(named) if isinstance(named, Iterable) else None
        if seats is None or not all(seat in range(self.seats) for seat in seats):
            fix = f"return a list of seats, each from 0 to {self.seats - 1}"
            raise self.broken(f"{method} returned {seats or named!r} in {state!r}", fix)
        return sorted(map(operator.index, seats))

    def legal(self, state: Any, seat: int) -> Sequence[int]:
        return tuple(self.rules.legal_actions(self.rules.view(state, seat)))

    def sight(self, state: Any, seat: int, is_mover: bool) -> Sight:
        view = self.rules.view(state, seat)
        key = f"{seat}:{to_json(view)}"
        return view, seat, key, tuple(self.rules.legal_actions(view)) if is_mover else ()

    def json(self, view: Any, seat: int) -> str:
        return exact(to_json(view))

    def read(self, sent: Any, seat: int) -> Sight:
        view = self._shape.revive(sent)
        return view, seat, f"{seat}:{to_json(view)}", tuple(self.rules.legal_actions(view))

    @cached_property
    def _shape(self) -> Shape:
        shape, state, rng = Shape(), self.start(), random.Random(0)
        for _ in range(SAMPLED_STEPS):
            if (turn := self.turn(state)) == NO_TURN:
                state = self.start()
            elif turn == CHANCE_TURN:
                outcomes, weights = zip(*self.outcomes(state), strict=True)
                state = self.child(state, rng.choices(outcomes, weights)[0])
            else:
                shape.learn(self.rules.view(state, turn))
                state = self.child(state, rng.choice(self.legal(state, turn)))
        return shape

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
            yield "view", to_json(view)
            yield "legal_actions", list(self.rules.legal_actions(view))

    def features(self, view: Any, seat: int) -> Sequence[float]:
        return list(self.rules.features(view))

    def guess(self, view: Any, seat: int, seed: int) -> Any:
        # A copy, since the view may share its parts with the true state.
        return self.rules.guess(deep_copy(view), random.Random(seed))

    def action_name(self, action: int) -> str:
        return self.rules.action_name(action)

    def is_value(self, state: Any) -> bool:
        return is_value(state)
