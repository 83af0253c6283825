"""Looking for a fault in many random games, and then for a shorter game to it."""

import linecache
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from .._mistakes import add_note, own_frame, place
from .._rules.classes import ClassDialect
from .._rules.contract import FIX
from .._rules.dialect import CHANCE_TURN, Dialect
from .lines import EndlessLoop, last_returning, watchdog
from .trial import Branches, Chooser, Fault, Trial

# Budgets count steps, so that a seed repeats. Only slow rules meet the limit of time.
CLOSE_STEPS, QUICK_STEPS = 2000, 20_000
GAMES_A_STAGE = 1000
SECONDS_A_STAGE = 5
# A close game stops here, and after it every game is played as chance would have it.
OPENING = 300
RETRIES = 10
SHOWN_STEPS = 80

# One for each check that is under way, on any thread.
_checks: list[None] = []


class Found(NamedTuple):
    error: Exception
    steps: list[tuple[int, int]]
    is_close: bool


def check(dialect: Dialect, payoff_range: tuple[float, float] | None, seed: int) -> int | None:
    """Raises the first fault, and else returns how many games it played. None if it is no class."""
    if not isinstance(dialect, ClassDialect):
        return None
    search = Search(Trial(dialect, payoff_range), random.Random(seed))
    found = search.find()
    if found is None:
        return search.games
    found = search.shorten(found)
    error, steps, line = found.error, found.steps, None
    if isinstance(error, Fault):
        line = error.line
        error = dialect.broken(str(error), error.fix)
    elif not own_frame(error):
        # Parlor refused an answer.
        line = last_returning(lambda: search.replay(steps, found.is_close))
    if line:
        where = f"At {place(line.file, line.number)}, in {line.function}"
        code = linecache.getline(line.file, line.number).strip()
        add_note(error, f"{where}:\n    {code}" if code else where)
    add_note(error, _told(dialect, steps))
    raise error


@contextmanager
def checking() -> Iterator[None]:
    """For all of `check-game`, since the rules may fail or hang while the game is being opened."""
    _checks.append(None)
    try:
        with watchdog():
            yield
    finally:
        _checks.pop()


def explain(dialect: Dialect, error: BaseException) -> None:
    """While `checking`, finds where the fault is in rules that were refused with `error`."""
    if _checks and isinstance(error, Exception) and not isinstance(error, EndlessLoop):
        is_unfit = "payoff_range" in str(error)
        check(dialect, dialect.payoff_range or ((-1, 1) if is_unfit else None), seed=0)


class Search:
    def __init__(self, trial: Trial, rng: random.Random) -> None:
        self.trial, self.rng, self.games = trial, rng, 0

    def find(self) -> Found | None:
        for is_close, budget in [(True, CLOSE_STEPS), (False, QUICK_STEPS)]:
            for _ in self._within(budget):
                self.games += 1
                if found := self._try(self._chooser((), OPENING if is_close else None), is_close):
                    return found
        return None

    def shorten(self, best: Found) -> Found:
        """Tries new games, and the best one with some of its steps left out."""
        if len(best.steps) >= self.trial.dialect.max_moves:
            return best
        for number in self._within(CLOSE_STEPS if best.is_close else QUICK_STEPS // 2):
            if not best.steps or isinstance(best.error, EndlessLoop):
                break
            actions = [action for _, action in best.steps]
            start, end = sorted(self.rng.randrange(len(actions) + 1) for _ in range(2))
            script = [(), actions[:start] + actions[end:], actions[end:]][number % 3]
            best = self._try(self._chooser(script, len(actions) - 1), best.is_close) or best
        return best

    def replay(self, steps: list[tuple[int, int]], is_close: bool) -> Found | None:
        return self._try(self._chooser([action for _, action in steps], len(steps)), is_close)

    def _within(self, budget: int) -> Iterator[int]:
        deadline = time.thread_time() + SECONDS_A_STAGE
        for number in range(GAMES_A_STAGE):
            yield number
            budget -= len(self.trial.steps)
            if budget <= 0 or time.thread_time() > deadline:
                return

    def _try(self, choose: Chooser, is_close: bool) -> Found | None:
        trial = self.trial
        try:
            end = trial.play(choose, is_close)
            if is_close or trial.repeats(end):
                return None
        except Exception as error:
            return Found(error, trial.steps, is_close)
        steps = trial.steps
        for _ in range(RETRIES):
            if found := self.replay(steps, is_close=True):
                return found
        return Found(Fault("the same moves led to another ending", FIX, None), steps, True)

    def _chooser(self, script: Sequence[int], limit: int | None) -> Chooser:
        """Follows `script` where it can. A game may have a habit, to reach rare positions."""
        rng = self.rng
        habit = rng.choice([None, None, min, max])

        def choose(step: int, branches: Branches) -> int | None:
            if step == limit:
                return None
            if step < len(script) and script[step] in branches:
                return script[step]
            if step >= OPENING:
                return rng.choices(list(branches), list(branches.values()))[0]
            return habit(branches) if habit and rng.random() < 0.7 else rng.choice(list(branches))

        return choose


def _told(dialect: ClassDialect, steps: list[tuple[int, int]]) -> str:
    def told(turn: int, action: int) -> str:
        if turn == CHANCE_TURN:
            return f"chance: {action}"
        return f"seat {turn}: {dialect.action_name(action)}"

    if not steps:
        return "It shows at the start, before any move."
    shown = ", ".join(told(*step) for step in steps[:SHOWN_STEPS])
    count = f"{len(steps)} step" + "s" * (len(steps) > 1)
    more = ", ..." * (len(steps) > SHOWN_STEPS)
    return f"The shortest game found to it has {count}:\n    {shown}{more}"
