"""Checks a game's answers, and lists a small game whole for the native module."""

import math
import numbers
import random
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from .._checks import whole_number
from .._display import Display
from . import contract
from .classes import ClassDialect
from .dialect import CHANCE_TURN, MAX_ACTION, MAX_SEATS, NO_TURN, Dialect, brief
from .records import Facts, Listing, Node, Sight

MAX_NODES = 1_000_000
DEFAULT_PAYOFF_RANGE = (-1.0, 1.0)
PROBES = 32
LONGEST_PROBE = 1000
# The factor by which the probes may overestimate a tree.
ROUGHNESS = 3
# A huge tree may still have few different states. This many are tried.
SHARED_NODES = 30_000
NODES_BETWEEN_REPORTS = 1000
HEAVIEST_WEIGHT = 2**31
# How many views of a game that is not expanded are remembered, with their legal moves.
REMEMBERED_VIEWS = 100_000


class Step(NamedTuple):
    """How a listed state was first reached."""

    parent: int
    action: int


class Source:
    """What the native module calls. A listed state's handle is its number, any other's itself."""

    def __init__(self, dialect: Dialect, max_nodes: int) -> None:
        if not re.fullmatch(r"[\w().,=+-]+", dialect.name):
            raise ValueError(f"{dialect.name!r} cannot name a game: use letters, digits and _")
        whole_number(f"the seats of {dialect.name}", dialect.seats, 2, MAX_SEATS)
        if dialect.aim not in (None, "wins", "payoff"):
            raise dialect.broken(f"aim is {dialect.aim!r}", "return 'wins' or 'payoff'")
        self.dialect = self._dialect = dialect
        self._max_nodes = max_nodes if dialect.is_expandable else 0
        self._names: dict[int, str] = {}
        self._feature_count: int | None = None
        self._steps: list[Step] = []
        self._legal_by_view: dict[int, int] = {}
        self._payoff_range = DEFAULT_PAYOFF_RANGE
        self.expanded_nodes: int | None = None

    def listing(self) -> Listing:
        """The whole game if it is small, and else only its start."""
        tried_payoffs = []
        # OpenSpiel tests its own games.
        if isinstance(self._dialect, ClassDialect):
            tried_payoffs = contract.check(self._dialect, self._branches)
        start, limit = self._dialect.start(), self._max_nodes
        estimate = self._estimate_nodes(start, ROUGHNESS * limit)
        if estimate > ROUGHNESS * limit:
            limit = min(limit, SHARED_NODES) if self._dialect.is_value(start) else 0
        with closing(Display()) as display:

            def report(done: int) -> None:
                display.progress("expanding", done, max(done, int(min(estimate, limit))), "")

            nodes, sights = self._expand(start, limit, report) or ([self._node(start)], [])
        payoffs = [payoff for node in nodes for payoff in node.payoffs]
        met = (min(payoffs), max(payoffs)) if any(payoffs) else DEFAULT_PAYOFF_RANGE
        least, most = self._payoff_range = self._dialect.payoff_range or met
        self._check_payoffs(payoffs + tried_payoffs)
        aim = self._dialect.aim or ("wins" if least >= -1 and most <= 1 else "payoff")
        facts = Facts(
            name=self._dialect.name,
            seats=self._dialect.seats,
            aims_at_wins=aim == "wins",
            payoff_range=(least, most),
            max_moves=self._dialect.max_moves,
            feature_count=self._feature_count or 0,
            action_count=self._dialect.action_count or max(self._names, default=0) + 1,
            action_names=self._names,
        )
        return Listing(facts, nodes, sights)

    def child(self, handle: Any, action: int) -> Node:
        if self._steps:
            raise ValueError(f"action {action} is not legal here")
        node = self._node(self._dialect.child(handle, action))
        self._check_payoffs(node.payoffs)
        return node

    def sight(self, handle: Any, seat: int) -> Sight:
        return self._sight(self._state(handle), seat)._replace(handle=handle)

    def features(self, handle: Any, seat: int) -> Sequence[float]:
        return self._dialect.features(self._state(handle), seat)

    def action_name(self, action: int) -> str:
        return self._names.get(action) or self._dialect.action_name(action)

    def _state(self, handle: Any) -> Any:
        if not self._steps:
            return handle
        path = []
        while handle != 0:
            handle, action = self._steps[handle]
            path.append(action)
        state = self._dialect.start()
        for action in reversed(path):
            state = self._dialect.child(state, action)
        return state

    def _branches(self, state: Any) -> Sequence[int]:
        """Its chance outcomes or its legal moves, and none at the end of the game."""
        node = self._node(state)
        if node.turn >= 0:
            return self._sight(state, node.turn).legal
        return [outcome for outcome, _ in node.outcomes]

    def _node(self, state: Any) -> Node:
        dialect = self._dialect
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
                raise self._dialect.broken(
                    f"payoff gave {payoff}, which is outside {least:g} to {most:g}",
                    "give the least and the greatest payoff in payoff_range",
                )

    def _outcomes(self, state: Any) -> list[tuple[int, int]]:
        """With whole weights, in the same proportions to nine digits."""
        outcomes = self._dialect.outcomes(state)
        self._check_actions(outcome for outcome, _ in outcomes)
        weights = [weight for _, weight in outcomes]
        if not (all(_is_finite(weight) and weight >= 0 for weight in weights) and any(weights)):
            fault = f"the chance outcomes are {outcomes} in {state!r}"
            raise self._dialect.broken(fault, "give each a positive weight in chance_outcomes")
        scale = HEAVIEST_WEIGHT / max(weights)
        return [(outcome, max(1, round(weight * scale))) for outcome, weight in outcomes if weight]

    def _sight(self, state: Any, seat: int) -> Sight:
        dialect = self._dialect
        sight = dialect.sight(state, seat)
        if not sight.legal and dialect.turn(state) == seat:
            fix = "list one in legal_actions, such as a pass, or end the game in turn"
            raise dialect.broken(f"there is no legal move in {sight.json}", fix)
        unmet = [action for action in sight.legal if action not in self._names]
        self._check_actions(unmet)
        self._names.update((action, dialect.action_name(action)) for action in unmet)
        names = [self._names[action] for action in sight.legal]
        if len(set(names)) < len(names):
            fault = f"the legal moves in {sight.json} are {names}"
            raise dialect.broken(fault, "list each once, and give each its own name")
        if sight.legal:
            self._remember_legal(sight)
        if self._feature_count is None:
            self._feature_count = len(dialect.features(state, seat))
        return sight

    def _remember_legal(self, sight: Sight) -> None:
        if len(self._legal_by_view) >= REMEMBERED_VIEWS:
            self._legal_by_view.clear()
        legal = hash(tuple(sorted(sight.legal)))
        if self._legal_by_view.setdefault(hash((sight.seat, sight.key)), legal) != legal:
            raise self._other_legal_moves(sight)

    def _other_legal_moves(self, sight: Sight) -> ValueError:
        return self._dialect.broken(
            f"legal_actions gave different moves for the same view, {brief(sight.json)}",
            "work them out from the view alone, and put into the view all that they depend on",
        )

    def _check_actions(self, actions: Iterable[Any]) -> None:
        for action in actions:
            if not (isinstance(action, numbers.Integral) and 0 <= int(action) <= MAX_ACTION):
                fix = f"number them from 0 to {MAX_ACTION}, and name them in action_name"
                raise self._dialect.broken(f"{action!r} is a move or a chance outcome", fix)

    def _knows_sizes(self) -> bool:
        return self._feature_count is not None and self._dialect.action_count is not None

    def _estimate_nodes(self, start: Any, enough: float) -> float:
        """By Knuth's method: along a random game, multiply the numbers of branches.

        These games also show how many features and moves there are.
        """
        rng, total = random.Random(0), 0.0
        for _ in range(PROBES):
            state, width = start, 1.0
            for _ in range(LONGEST_PROBE):
                total += width
                if total > PROBES * enough and self._knows_sizes():
                    return math.inf
                branches = self._branches(state)
                if not branches:
                    break
                width *= len(branches)
                state = self._dialect.child(state, rng.choice(branches))
        return total / PROBES

    def _expand(
        self, start: Any, limit: int, report: Callable[[int], None]
    ) -> tuple[list[Node], list[Sight]] | None:
        """Lists every state, breadth first, or gives up once there are more than `limit`."""
        dialect = self._dialect
        waiting, steps = deque([(start, 0)]), [Step(0, 0)]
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
                key, legal = dialect.decision(state, node.turn)
                seen = sight_numbers.setdefault((node.turn, key), len(sights))
                if seen == len(sights):
                    sights.append(self._sight(state, node.turn)._replace(handle=number))
                branches = sights[seen].legal
                if legal != branches and set(legal) != set(branches):
                    raise self._other_legal_moves(sights[seen])
            children = []
            for action in branches:
                child, child_number = dialect.child(state, action), len(steps)
                if dialect.is_value(child):
                    child_number = state_numbers.setdefault((child, repr(child)), child_number)
                if child_number == len(steps):
                    waiting.append((child, depth + 1))
                    steps.append(Step(number, action))
                children.append((action, child_number))
            nodes.append(node._replace(handle=number, sight=seen, children=children))
        self._steps, self.expanded_nodes = steps, len(nodes)
        return nodes, sights


def _is_finite(value: Any) -> bool:
    return isinstance(value, numbers.Real) and math.isfinite(value)
