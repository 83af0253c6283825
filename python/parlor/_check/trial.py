"""One game, with the rules held to their contract at each step."""

import math
import numbers
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .._parlor import to_json
from .._rules.classes import ClassDialect
from .._rules.contract import FIX
from .._rules.dialect import CHANCE_TURN, MAX_ACTION, NO_TURN, brief
from . import lines
from .parts import apart, changeable

# A guess is played on for this many moves.
AFTER_GUESS = 4
REMEMBERED_VIEWS = 50_000

Branches: TypeAlias = dict[int, float]
"""The legal moves or the chance outcomes, with their weights."""
Chooser: TypeAlias = Callable[[int, Branches], int | None]
"""Takes the number of steps so far. None stops the game."""


class Fault(Exception):
    def __init__(self, text: str, fix: str, line: lines.Line | None) -> None:
        super().__init__(text)
        self.fix, self.line = fix, line


class Trial:
    """`play` raises a `Fault`, or what the rules raised, and leaves the `steps` that led there."""

    def __init__(self, dialect: ClassDialect, payoff_range: tuple[float, float] | None) -> None:
        self.dialect, self.rules, self.payoff_range = dialect, dialect.rules, payoff_range
        self.steps: list[tuple[int, int]] = []
        """Whose turn it was, and what was played."""
        self._legal_by_view: dict[tuple[int, str], set[int]] = {}
        self._earlier: tuple[int, Any, set[int]] | None = None
        self._rng = random.Random(0)

    def play(self, choose: Chooser, is_close: bool) -> Any:
        """Returns the last state. A close look costs about ten times as much."""
        dialect, self.steps, self._earlier = self.dialect, [], None
        state = dialect.copy(dialect.start())
        # The same game again, in states of which nothing is ever asked.
        twin, before = dialect.copy(dialect.start()) if is_close else None, None
        while True:
            turn = dialect.turn(state)
            branches = self._branches(state, turn)
            if is_close:
                self._check_repeats(state, twin, before)
                self._check_views(state, turn, set(branches))
            if branches and len(self.steps) >= dialect.max_moves:
                raise Fault(
                    f"a game never ends: it passed the limit of {dialect.max_moves} moves",
                    "end it in turn, or raise max_moves if it really is that long",
                    lines.returning(self.rules.turn, state),
                )
            action = choose(len(self.steps), branches) if branches else None
            if action is None:
                return state
            self.steps.append((turn, action))
            state = dialect.child(state, action)
            if is_close:
                twin, before = dialect.child(twin, action), twin

    def repeats(self, end: Any) -> bool:
        """Whether the last game's steps lead to its `end` again."""
        try:
            state = self.dialect.start()
            for _, action in self.steps:
                state = self.dialect.child(state, action)
            return self._answers(state) == self._answers(end)
        except lines.EndlessLoop:
            raise
        except Exception:
            return False

    def _branches(self, state: Any, turn: int) -> Branches:
        if turn == NO_TURN:
            self._check_payoffs(state)
            return {}
        if turn == CHANCE_TURN:
            return self._outcomes(state)
        view = self.rules.view(state, turn)
        legal = list(self.rules.legal_actions(view))
        if not legal:
            fault = f"there is no legal move in {brief(to_json(view))}"
            fix = "list one in legal_actions, such as a pass, or end the game in turn"
            raise Fault(fault, fix, lines.returning(self.rules.legal_actions, view))
        self._check_numbers(legal, self.rules.legal_actions, view)
        names = list(map(self.rules.action_name, legal))
        if len(set(names)) < len(names) or not all(isinstance(name, str) for name in names):
            has_twins = len(set(legal)) < len(legal)
            asked = (
                (self.rules.legal_actions, view)
                if has_twins
                else (self.rules.action_name, legal[0])
            )
            fix = "list each once, and give each its own name, as text"
            raise Fault(f"the legal moves are {brief(names)}", fix, lines.returning(*asked))
        return dict.fromkeys(legal, 1.0)

    def _outcomes(self, state: Any) -> Branches:
        outcomes = list(self.rules.chance_outcomes(state))
        weights = [weight for _, weight in outcomes]
        if not (all(_is_finite(weight) and weight >= 0 for weight in weights) and any(weights)):
            raise Fault(
                f"the chance outcomes are {brief(outcomes)}",
                "give each a positive weight in chance_outcomes",
                lines.returning(self.rules.chance_outcomes, state),
            )
        self._check_numbers([outcome for outcome, _ in outcomes], self.rules.chance_outcomes, state)
        return {outcome: weight for outcome, weight in outcomes if weight}

    def _check_numbers(self, actions: Sequence[Any], method: Callable[..., Any], of: Any) -> None:
        for action in actions:
            is_whole = type(action) is int or isinstance(action, numbers.Integral)
            if not (is_whole and 0 <= action <= MAX_ACTION):
                fix = f"number them from 0 to {MAX_ACTION}, and name them in action_name"
                line = lines.returning(method, of)
                raise Fault(f"{action!r} is a move or a chance outcome", fix, line)

    def _check_payoffs(self, state: Any) -> None:
        self.dialect.winners(state)
        payoffs = self.dialect.payoffs(state)
        least, most = self.payoff_range or (-math.inf, math.inf)
        rounding = 1e-9 * (most - least)
        for seat, payoff in enumerate(payoffs):
            if not _is_finite(payoff):
                fault, fix = f"payoff gave {payoff!r}", "give finite numbers"
            elif not least - rounding <= payoff <= most + rounding:
                fault = f"payoff gave {payoff}, which is outside {least:g} to {most:g}"
                fix = "correct it, or give the least and the greatest payoff in payoff_range"
            else:
                continue
            raise Fault(fault, fix, lines.returning(self.rules.payoff, state, seat))

    def _answers(self, state: Any) -> dict[str, Any]:
        """States need not be comparable, so two are the same if all the answers about them are."""
        answers = dict(self.dialect.answers(state))
        if answers["turn"] != "CHANCE":
            for seat in range(self.dialect.seats):
                answers[f"view {seat}"] = to_json(self.rules.view(state, seat))
        return answers

    def _check_repeats(self, state: Any, twin: Any, before: Any) -> None:
        ours, theirs = self._answers(state), self._answers(self.dialect.copy(twin))
        if ours == theirs:
            return
        asked = next(key for key in ours if ours[key] != theirs.get(key))
        one, other = apart(str(ours[asked]), str(theirs.get(asked)))
        change = f"after the same moves, {asked.split()[0]} gave {one} and then {other}"

        def step() -> Any:
            if not self.steps:
                return self.dialect.start()
            return self.dialect.child(before, self.steps[-1][1])

        if line := lines.drawing(lambda: self._answers(step())):
            fault = f"{line.function} does not repeat, since it draws a random number: {change}"
            fix = "make each draw a chance turn, with parlor.CHANCE and chance_outcomes"
            raise Fault(fault, fix, line)
        for earlier in [before, twin] if self.steps else [twin]:
            self._check_unchanged(self.dialect.copy(earlier))
        if self.steps:
            line = lines.returning(self.rules.apply, self.dialect.copy(before), self.steps[-1][1])
            raise Fault(f"apply does not repeat: {change}", FIX, line)
        raise Fault(f"start does not repeat: {change}", FIX, lines.returning(self.rules.start))

    def _check_unchanged(self, state: Any) -> None:
        """Blames a method that should only have looked at the state."""
        text, rules = repr(state), self.rules
        calls: list[tuple[Any, ...]] = [(rules.turn, state)]
        is_chance = self.dialect.turn(self.dialect.copy(state)) == CHANCE_TURN
        views = [(rules.view, state, seat) for seat in range(self.dialect.seats)]
        for method, *arguments in calls + (
            [(rules.chance_outcomes, state)] if is_chance else views
        ):
            line = lines.returning(method, *arguments)
            if line and repr(state) != text:
                raise Fault(f"{line.function} changes the state", "change it only in apply", line)

    def _check_views(self, state: Any, turn: int, legal: set[int]) -> None:
        if turn == CHANCE_TURN:
            return
        in_state = dict(changeable(state, "state", set()))
        for seat in range(self.dialect.seats):
            view = self.rules.view(state, seat)
            for part, place in changeable(view, "view", set()):
                # What is also on `self` is a constant.
                if part in in_state and part not in dict(changeable(self.rules, "", set())):
                    key = place.split("'")[1] if "'" in place else ""
                    raise Fault(
                        f"a view aliases the state: {place} is {in_state[part]} itself",
                        "put a copy in the view, such as list(...)",
                        lines.returning(self.rules.view, state, seat, word=key),
                    )
            if not isinstance(self.rules.render(view), str | None):
                line = lines.returning(self.rules.render, view)
                raise Fault("render gave no text", "return a string", line)
        if turn != NO_TURN:
            # About another position first, so that whatever was left on `self` does not fit.
            earlier, self._earlier = self._earlier, (turn, self.rules.view(state, turn), legal)
            for asked in filter(None, (earlier, self._earlier)):
                self._check_legal(*asked)
            if self.dialect.has_sampler:
                self._check_guess(turn, self.rules.view(state, turn))

    def _check_legal(self, seat: int, view: Any, legal: set[int]) -> None:
        if len(self._legal_by_view) >= REMEMBERED_VIEWS:
            self._legal_by_view.clear()
        text, now = to_json(view), set(self.rules.legal_actions(view))
        if now != legal or self._legal_by_view.setdefault((seat, text), legal) != legal:
            raise Fault(
                f"legal_actions gave different moves for the same view, {brief(text)}, "
                "so they depend on what the seat cannot see",
                "work them out from the view alone, and put into the view all that they depend on",
                lines.returning(self.rules.legal_actions, view),
            )

    def _check_guess(self, seat: int, view: Any) -> None:
        given, state = to_json(view), self.rules.guess(self.dialect.copy(view), self._rng)
        if state is None:
            fault = "it gave None"
        elif self.dialect.turn(state) != seat:
            fault = f"it is not the turn of seat {seat}"
        elif (found := to_json(self.rules.view(state, seat))) != given:
            fault = "{} became {}".format(*apart(given, found))
        else:
            for _ in range(AFTER_GUESS):
                if branches := self._branches(state, self.dialect.turn(state)):
                    state = self.dialect.child(state, self._rng.choice(list(branches)))
            return
        raise Fault(
            f"guess does not give its view: {fault}",
            "copy into the state all that the view shows, and draw only what is hidden",
            lines.returning(self.rules.guess, view, self._rng),
        )


def _is_finite(value: Any) -> bool:
    return isinstance(value, numbers.Real) and math.isfinite(value)
