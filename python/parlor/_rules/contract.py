"""Tries a class's rules on random games, and refuses those that break their contract."""

import copy
import gc
import random
import sys
from collections.abc import Callable, Sequence
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeAlias

from .classes import ClassDialect
from .dialect import CHANCE_TURN, NO_TURN, brief

GAMES = 64
LONGEST_GAME = 1000
# No further game begins after this many moves in all.
ENOUGH_MOVES = 2000
# Where the state grows with every move, a game's time grows with the square of its length.
MAX_GROWING_MOVES = 10_000

FIX = (
    "keep all that changes in the state, not on self, "
    "and make each random draw a chance turn, with parlor.CHANCE and chance_outcomes"
)

Answers: TypeAlias = dict[str, Any]
"""What each method that applies to a state says of it, by the method's name."""


class Trial(NamedTuple):
    """A random game, or the beginning of a long one."""

    states: list[Any]
    answers: list[Answers]
    actions: list[int]


def check(dialect: ClassDialect, branches: Callable[[Any], Sequence[int]]) -> list[float]:
    """Raises at the first fault, and else returns the payoffs that were met.

    `branches` checks a state, and gives its moves or chance outcomes. This lowers the default
    `max_moves` of a game whose state keeps growing.
    """
    rng, moves = random.Random(0), 0
    trials: list[Trial] = []
    while len(trials) < GAMES and moves < ENOUGH_MOVES:
        trials.append(_play(dialect, branches, rng))
        moves += len(trials[-1].actions)
        _check_answers_repeat(dialect, trials[-1])
    for trial in trials:
        _check_game_repeats(dialect, trial)
        _check_simultaneous(dialect, trial)
    longest = max(trials, key=lambda trial: len(trial.actions))
    if _keeps_growing(longest):
        dialect.max_moves = dialect.rules.max_moves() or MAX_GROWING_MOVES
        _check_game_ends(dialect, longest, rng)
    return [payoff for trial in trials for payoff in trial.answers[-1].get("payoff", ())]


def _play(
    dialect: ClassDialect, branches: Callable[[Any], Sequence[int]], rng: random.Random
) -> Trial:
    trial, state = Trial([], [], []), dialect.start()
    while True:
        actions = branches(state)
        trial.states.append(state)
        trial.answers.append(dict(dialect.answers(state)))
        if not actions or len(trial.actions) == LONGEST_GAME:
            return trial
        trial.actions.append(rng.choice(actions))
        state = dialect.child(state, trial.actions[-1])


def _check_answers_repeat(dialect: ClassDialect, trial: Trial) -> None:
    """Goes backwards, so that whatever was left on `self` is about another state."""
    for state, before in zip(reversed(trial.states), reversed(trial.answers), strict=True):
        if change := _first_change(dialect, state, before):
            raise dialect.broken(f"{change} for the same state", FIX)


def _check_game_repeats(dialect: ClassDialect, trial: Trial) -> None:
    """States need not be comparable, so two count as the same if all the answers about them are."""
    for method in ("apply", "start"):
        state = dialect.start() if method == "start" else trial.states[0]
        for number, before in enumerate(trial.answers):
            if number > 0:
                state = dialect.child(state, trial.actions[number - 1])
            if change := _first_change(dialect, state, before):
                moves = brief(trial.actions[:number])
                fault = f"{method} does not repeat: after the same moves, {moves}, {change}"
                raise dialect.broken(fault, FIX)


def _check_simultaneous(dialect: ClassDialect, trial: Trial) -> None:
    for number, state in enumerate(trial.states):
        if not dialect.has("simultaneous") or dialect.turn(state) < 0:
            continue
        seats = dialect.named_seats("simultaneous", state) or []
        following = trial.states[number + 1 : number + 1 + len(seats)]
        turns = {dialect.turn(later): later for later in following}
        if len(following) < len(seats) and len(trial.actions) == LONGEST_GAME:
            return
        for seat in seats:
            now = dialect.sight(state, seat, False)[2]
            if seat not in turns or dialect.sight(turns[seat], seat, False)[2] != now:
                raise dialect.broken(
                    f"seat {seat} is said to choose at the same time as the mover in "
                    f"{brief(state)}, but its turn does not follow with the same view",
                    "correct simultaneous, or hide the moves until all are made",
                )


def _first_change(dialect: ClassDialect, state: Any, before: Answers) -> str | None:
    answers = dialect.answers(state)
    for method, then in before.items():
        try:
            _, now = next(answers)
        except Exception as error:
            now = error
        if now != then:
            return f"{method} gave {brief(then)} and then {brief(now)}"
    return None


def _keeps_growing(trial: Trial) -> bool:
    growth = _bytes_in(trial.states[-1]) - _bytes_in(trial.states[0])
    return growth >= len(trial.actions) > 0


def _bytes_in(state: Any) -> int:
    """The size of its containers and its text."""
    sizes, waiting = {}, [state]
    while waiting:
        part = waiting.pop()
        is_fixed = isinstance(part, int | float | Enum | type | FunctionType | ModuleType)
        if not is_fixed and id(part) not in sizes:
            sizes[id(part)] = sys.getsizeof(part)
            waiting.extend(gc.get_referents(part))
    return sum(sizes.values())


def _check_game_ends(dialect: ClassDialect, trial: Trial, rng: random.Random) -> None:
    """Plays the trial on, without the copies and the JSON that would make a long one slow."""
    rules, state = dialect.rules, copy.deepcopy(trial.states[-1])
    for _ in range(len(trial.actions), dialect.max_moves):
        turn = dialect.turn(state)
        if turn == NO_TURN:
            return
        if turn == CHANCE_TURN:
            actions = [outcome for outcome, weight in dialect.outcomes(state) if weight]
        else:
            actions = list(rules.legal_actions(rules.view(state, turn)))
        if not actions:
            return  # Play will name this fault.
        after = rules.apply(state, rng.choice(actions))
        state = state if after is None else after
    if dialect.turn(state) != NO_TURN:
        raise dialect.broken(
            f"a game never ends: it passed the limit of {dialect.max_moves} moves",
            "end it in turn, or raise max_moves if it really is that long",
        )
