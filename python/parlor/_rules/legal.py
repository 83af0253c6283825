"""Checks the legal moves that a game gives, and collects their names."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from .dialect import MAX_ACTION, Dialect, brief
from .records import Sight

# How many views of a game that is not expanded are remembered, with their legal moves.
REMEMBERED_VIEWS = 100_000
# The usual type comes first, since an abstract one is slow to test for.
WHOLE = (int, numbers.Integral)


class LegalMoves:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.names: dict[int, str] = {}
        self._legal_by_view: dict[int, int] = {}
        self._sound_moves: dict[Sequence[int], int] = {}

    def check(self, sight: Sight) -> None:
        """As `check_alone`, and against the last time. Quick enough for every move."""
        _, seat, key, legal = sight
        try:
            moves = self._sound_moves.get(legal)
        except TypeError:
            moves = None
        if moves is None:
            self.check_alone(sight)
            if len(self._sound_moves) >= REMEMBERED_VIEWS:
                self._sound_moves.clear()
            moves = self._sound_moves[tuple(legal)] = hash(frozenset(legal))
        if len(self._legal_by_view) >= REMEMBERED_VIEWS:
            self._legal_by_view.clear()
        if self._legal_by_view.setdefault(hash(key) + seat, moves) != moves:
            raise self.differ(sight)

    def check_alone(self, sight: Sight) -> None:
        dialect, (view, seat, _, legal) = self.dialect, sight
        if not legal:
            fix = "list one in legal_actions, such as a pass, or end the game in turn"
            raise dialect.broken(f"there is no legal move in {dialect.json(view, seat)}", fix)
        self.check_numbers(legal)
        unmet = [action for action in legal if action not in self.names]
        self.names.update((action, dialect.action_name(action)) for action in unmet)
        names = [self.names[action] for action in legal]
        if len(set(names)) < len(names):
            fault = f"the legal moves in {dialect.json(view, seat)} are {names}"
            raise dialect.broken(fault, "list each once, and give each its own name")

    def differ(self, sight: Sight) -> ValueError:
        view = brief(self.dialect.json(*sight[:2]))
        return self.dialect.broken(
            f"legal_actions gave different moves for the same view, {view}",
            "work them out from the view alone, and put into the view all that they depend on",
        )

    def check_numbers(self, actions: Iterable[Any]) -> None:
        for action in actions:
            if not (isinstance(action, WHOLE) and 0 <= int(action) <= MAX_ACTION):
                fix = f"number them from 0 to {MAX_ACTION}, and name them in action_name"
                raise self.dialect.broken(f"{action!r} is a move or a chance outcome", fix)
