"""Checks a game's answers, and lists a small game whole for the native module."""

import gc
import math
import numbers
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, TypeAlias

from .._checks import whole_number
from .._display import Display
from .._mistakes import UsageError
from . import contract, size
from .classes import ClassDialect
from .dialect import CHANCE_TURN, MAX_SEATS, NO_TURN, Dialect, brief
from .legal import LegalMoves
from .records import Facts, Listing, Node, Sight

MAX_NODES = 1_000_000
DEFAULT_PAYOFF_RANGE = (-1.0, 1.0)
# A huge tree may still have few different states. This many are tried.
SHARED_NODES = 30_000
NODES_BETWEEN_REPORTS = 1000
# The usual types come first, since an abstract one is slow to test for.
REAL = (int, float, numbers.Real)


Step: TypeAlias = tuple[int, int]
"""How a listed state was first reached: its parent, and the action."""


class Source:
    """What the native module calls.

    A listed state's handle is its number, and any other's is itself. A listed view's handle is that
    of a state that gives it.
    """

    def __init__(self, dialect: Dialect, max_nodes: int) -> None:
        if not re.fullmatch(r"[\w().,=+-]+", dialect.name):
            raise ValueError(f"{dialect.name!r} cannot name a game: use letters, digits and _")
        whole_number(f"the seats of {dialect.name}", dialect.seats, 1, MAX_SEATS)
        if dialect.aim not in (None, "wins", "payoff"):
            raise dialect.broken(f"aim is {dialect.aim!r}", "return 'wins' or 'payoff'")
        self.dialect = dialect
        self._max_nodes = max_nodes if dialect.is_expandable else 0
        self._moves = LegalMoves(dialect)
        self._feature_count: int | None = None
        self._steps: list[Step] = []
        self._is_class = isinstance(dialect, ClassDialect)
        self._payoff_range = DEFAULT_PAYOFF_RANGE
        self.expanded_nodes: int | None = None

    def listing(self) -> Listing:
        """The whole game if it is small, and else only its start."""
        tried_payoffs = []
        # OpenSpiel tests its own games.
        if isinstance(self.dialect, ClassDialect):
            tried_payoffs = contract.check(self.dialect, self._branches)
        start, limit = self.dialect.start(), self._max_nodes
        estimate = size.estimate(self.dialect, self._branches, limit, self._knows_sizes)
        if estimate == math.inf:
            limit = min(limit, SHARED_NODES) if self.dialect.is_value(start) else 0
        with closing(Display()) as display, _rare_collections():

            def report(done: int) -> None:
                display.progress("expanding", done, max(done, int(min(estimate, limit))), "")

            nodes, sights = self._expand(start, limit, report) or ([self._node(start)], [])
        payoffs = [payoff for node in nodes for payoff in node.payoffs]
        met = (min(payoffs), max(payoffs)) if any(payoffs) else DEFAULT_PAYOFF_RANGE
        least, most = self._payoff_range = self.dialect.payoff_range or met
        self._check_payoffs(payoffs + tried_payoffs)
        aim = self.dialect.aim or ("wins" if least >= -1 and most <= 1 else "payoff")
        facts = Facts(
            name=self.dialect.name,
            seats=self.dialect.seats,
            is_class=self._is_class,
            is_expanded=bool(self._steps),
            has_sampler=self.dialect.has_sampler,
            has_own_features=self.dialect.has_own_features,
            aims_at_wins=aim == "wins",
            payoff_range=(least, most),
            max_moves=self.dialect.max_moves,
            feature_count=self._feature_count or 0,
            action_count=self.dialect.action_count or max(self._moves.names, default=0) + 1,
            action_names=self._moves.names,
        )
        return Listing(facts, nodes, sights)

    def node(self, state: Any) -> Node:
        """Of a state that is not listed."""
        node = self._node(state)
        self._check_payoffs(node.payoffs)
        return node

    def sight(self, handle: Any, seat: int, is_mover: bool) -> Sight:
        if self._steps:
            _, _, key, legal = self.dialect.sight(self.state(handle), seat, is_mover)
            return handle, seat, key, legal
        sight = self.dialect.sight(handle, seat, is_mover)
        # OpenSpiel tests its own games.
        if is_mover and self._is_class:
            self._moves.check(sight)
        return sight

    def view(self, handle: Any, seat: int) -> Any:
        """The dialect's own handle of a view."""
        return self.dialect.sight(self.state(handle), seat, False)[0] if self._steps else handle

    def json(self, handle: Any, seat: int) -> str:
        return self.dialect.json(self.view(handle, seat), seat)

    def read(self, sent: Any, seat: int) -> Sight:
        """A view from another referee, in a game that is not listed."""
        try:
            sight = self.dialect.read(sent, seat)
            self._moves.check_alone(sight)
        except Exception as error:
            cause = error if isinstance(error, UsageError) else f"{type(error).__name__}: {error}"
            lead = f"this is no view in which seat {seat} of {self.dialect.name} is to move"
            raise UsageError(f"{lead} ({cause})") from None
        return sight

    def features(self, handle: Any, seat: int) -> Sequence[float]:
        return self.dialect.features(self.view(handle, seat), seat)

    def guess(self, view: Any, seat: int, key: str, seed: int) -> Any:
        dialect = self.dialect
        state = dialect.guess(view, seat, seed)
        is_mover = state is not None and dialect.turn(state) == seat
        if not is_mover or dialect.sight(state, seat, False)[2] != key:
            fault = f"guess gave {brief(state)} for the view {brief(dialect.json(view, seat))}"
            raise dialect.broken(fault, f"return a state in which seat {seat} moves with that view")
        return state

    def named_seats(self, method: str, handle: Any) -> Sequence[int] | None:
        """What an optional method of `Rules` says, if the class has it."""
        if isinstance(self.dialect, ClassDialect) and self.dialect.has(method):
            return self.dialect.named_seats(method, self.state(handle))
        return None

    def action_name(self, action: int) -> str:
        return self._moves.names.get(action) or self.dialect.action_name(action)

    def state(self, handle: Any) -> Any:
        if not self._steps:
            return handle
        path = []
        while handle != 0:
            handle, action = self._steps[handle]
            path.append(action)
        state = self.dialect.start()
        for action in reversed(path):
            state = self.dialect.child(state, action)
        return state

    def _branches(self, state: Any) -> Sequence[int]:
        """Its chance outcomes or its legal moves, and none at the end of the game."""
        node = self._node(state)
        if node.turn >= 0:
            return self._sight(state, node.turn)[3]
        return [outcome for outcome, _ in node.outcomes]

    def _node(self, state: Any) -> Node:
        dialect = self.dialect
        turn = dialect.turn(state)
        if turn == CHANCE_TURN:
            return Node(state, turn, outcomes=self._outcomes(state))
        if turn != NO_TURN:
            return Node(state, turn)
        payoffs = dialect.payoffs(state)
        if not all(map(_is_finite, payoffs)):
            raise dialect.broken(f"the payoffs are {payoffs} in {state!r}", "give finite numbers")
        return Node(state, turn, payoffs=payoffs, winners=dialect.winners(state))

    def _check_payoffs(self, payoffs: Iterable[float]) -> None:
        """An illegal move is paid the least of the range, which must be no better than a loss."""
        least, most = self._payoff_range
        rounding = 1e-9 * (most - least)
        for payoff in payoffs:
            if not least - rounding <= payoff <= most + rounding:
                raise self.dialect.broken(
                    f"payoff gave {payoff}, which is outside {least:g} to {most:g}",
                    "give the least and the greatest payoff in payoff_range",
                )

    def _outcomes(self, state: Any) -> list[tuple[int, float]]:
        outcomes = self.dialect.outcomes(state)
        self._moves.check_numbers(outcome for outcome, _ in outcomes)
        weights = [weight for _, weight in outcomes]
        if not (all(_is_finite(weight) and weight >= 0 for weight in weights) and any(weights)):
            fault = f"the chance outcomes are {outcomes} in {state!r}"
            raise self.dialect.broken(fault, "give each a positive weight in chance_outcomes")
        return [(outcome, weight) for outcome, weight in outcomes if weight]

    def _sight(self, state: Any, seat: int) -> Sight:
        """Of the seat to move."""
        sight = self.dialect.sight(state, seat, True)
        self._moves.check(sight)
        if self._feature_count is None:
            self._feature_count = len(self.dialect.features(sight[0], seat))
        return sight

    def _knows_sizes(self) -> bool:
        return self._feature_count is not None and self.dialect.action_count is not None

    def _expand(
        self, start: Any, limit: int, report: Callable[[int], None]
    ) -> tuple[list[Node], list[Sight]] | None:
        """Lists every state, breadth first, or gives up once there are more than `limit`."""
        dialect = self.dialect
        waiting, steps = deque([(start, 0)]), [(0, 0)]
        nodes: list[Node] = []
        sights: list[Sight] = []
        sight_numbers: dict[tuple[int, str], int] = {}
        # With the text, because named tuples of different classes can be equal.
        state_numbers = {(start, repr(start)): 0} if dialect.is_value(start) else {}
        while waiting:
            (state, depth), number, seen = waiting.popleft(), len(nodes), None
            if len(steps) > limit or depth > dialect.max_moves:
                return None
            if (number + 1) % NODES_BETWEEN_REPORTS == 0:
                report(number)
            node = self._node(state)
            branches: Sequence[int] = [outcome for outcome, _ in node.outcomes]
            if node.turn >= 0:
                _, _, key, legal = sight = dialect.sight(state, node.turn, True)
                seen = sight_numbers.setdefault((node.turn, key), len(sights))
                if seen == len(sights):
                    self._moves.check_alone(sight)
                    sights.append((number, node.turn, key, legal))
                branches = sights[seen][3]
                if legal != branches and set(legal) != set(branches):
                    raise self._moves.differ(sight)
            children = []
            for action in branches:
                child, child_number = dialect.child(state, action), len(steps)
                if dialect.is_value(child):
                    child_number = state_numbers.setdefault((child, repr(child)), child_number)
                if child_number == len(steps):
                    waiting.append((child, depth + 1))
                    steps.append((number, action))
                children.append((action, child_number))
            nodes.append(Node(number, *node[1:5], seen, children))
        self._steps, self.expanded_nodes = steps, len(nodes)
        return nodes, sights


@contextmanager
def _rare_collections() -> Iterator[None]:
    """The garbage collector would go through the growing list again and again."""
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0], 2**30)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _is_finite(value: Any) -> bool:
    return isinstance(value, REAL) and math.isfinite(value)
