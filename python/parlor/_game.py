"""A game with its options, and one game of it in progress."""

from __future__ import annotations

import secrets
from typing import Any, TypeAlias

from . import _parlor
from ._checks import MAX_SEED, whole_number
from ._display import Display
from ._encoding import Encoding
from ._files import Importer
from ._moves import Move
from ._rules.classes import ClassDialect, Rules
from ._rules.dialect import Dialect
from ._rules.open_spiel import OpenSpielDialect
from ._rules.source import MAX_NODES, Source


def built_in() -> _parlor.Registry:
    """A new one for each call, which then reads a file as it is by then."""
    return _parlor.Registry.built_in(Importer())


def games() -> list[str]:
    """The names of the games that come with Parlor."""
    return built_in().names()


class Game:
    """A game with its options.

    `game` is a name as on the command line, such as "coyote:players=4" or "skull.py:goal=3", or
    your own `Rules`. Rules with at most `max_nodes` states are expanded at once, and then played
    without Python.
    """

    def __init__(self, game: str | Rules[Any, Any] | Dialect, max_nodes: int = MAX_NODES) -> None:
        self._arguments = (game, max_nodes)
        max_nodes = whole_number("max_nodes", max_nodes, 0, 2**32 - 1)
        importer = Importer(max_nodes)
        if isinstance(game, str):
            self._registry, spec = _parlor.Registry.built_in(importer), game
        elif isinstance(game, Rules | Dialect):
            dialect = ClassDialect(game) if isinstance(game, Rules) else game
            importer.latest = source = Source(dialect, max_nodes)
            self._registry, spec = _parlor.Registry.of_rules(source, importer), dialect.name
        else:
            raise TypeError(
                f"{game!r} is not a game: give a name, an instance of a subclass of parlor.Rules, "
                "or use Game.from_open_spiel"
            )
        self._native = self._registry.open(spec)
        self._source = importer.latest
        self.expanded_nodes = importer.latest.expanded_nodes if importer.latest else None
        """How many states a game from Python was expanded to, or None if it was not."""

    @classmethod
    def from_open_spiel(cls, game: Any, max_nodes: int = MAX_NODES) -> Game:
        """An OpenSpiel game, or the name of one. Its moves are named by their numbers."""
        return cls(OpenSpielDialect(game), max_nodes)

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def spec(self) -> str:
        """The name with every option spelled out."""
        return self._native.spec

    @property
    def seats(self) -> int:
        return self._native.seats

    @property
    def rules(self) -> str:
        """The rules, in a screen or less."""
        return self._native.rules()

    @property
    def encodings(self) -> list[str]:
        """The names of its encodings. The first is the default."""
        return self._native.encodings()

    def describe(self) -> dict[str, Any]:
        """Its options and agents, as `parlor list GAME --json` gives them."""
        return self._native.describe(Display(is_shown=False))

    def encoding(self, name: str | None = None) -> Encoding:
        """A way to write its positions as arrays: the one of this name, or else the default."""
        return Encoding(self._native.encoding(name), self)

    def match(self, seed: int | None = None) -> Match:
        """A new game. Two with the same seed get the same deals, and None draws a seed."""
        seed = seed_or_random(seed)
        return Match(self._native.start(seed), self, seed, [])

    def __repr__(self) -> str:
        return f"Game({self.spec!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, self._arguments

    def __deepcopy__(self, memo: object) -> Game:
        """It never changes, and another would have to be expanded again."""
        return self


GameLike: TypeAlias = Game | str | Rules[Any, Any]


def as_game(game: GameLike) -> Game:
    return game if isinstance(game, Game) else Game(game)


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


class Match:
    """One game in progress, from `Game.match`. Chance is played for you."""

    def __init__(self, native: _parlor.Match, game: Game, seed: int, moves: list[str]) -> None:
        self._native, self._seed, self._moves = native, seed, moves
        self.game = game

    @property
    def over(self) -> bool:
        return self._native.seat() is None

    @property
    def seat(self) -> int | None:
        """The seat to move, from 0, or None once the game is over."""
        return self._native.seat()

    @property
    def legal(self) -> list[Move]:
        """The moves that are open to the seat to move."""
        return [Move(*move) for move in self._native.legal()]

    @property
    def payoffs(self) -> list[float] | None:
        """What each seat gets, or None until the game is over."""
        return self._native.payoffs()

    def play(self, move: str) -> None:
        """Plays one of `legal`. Anything else raises an error, and changes nothing."""
        if not isinstance(move, str):
            raise TypeError(f"the move {move!r} is not a name: play one of the strings in `legal`")
        self._native.play(move)
        self._moves.append(move)

    def view(self, seat: int | None = None) -> Any:
        """What `seat` knows, as the bot protocol sends it. By default, the seat to move."""
        return self._native.view(self._viewer(seat))

    def render(self, seat: int | None = None) -> str:
        """The board or table as `seat` sees it. By default, the seat to move."""
        return self._native.render(self._viewer(seat))

    def copy(self) -> Match:
        """A match that plays on by itself, with the same deals to come."""
        return Match(self._native.copy(), self.game, self._seed, self._moves.copy())

    def __copy__(self) -> Match:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.game, self._seed, self._moves)

    def __repr__(self) -> str:
        stage = f"payoffs {self.payoffs}" if self.over else f"seat {self.seat} to move"
        return f"<Match of {self.game.name}: {stage}>"

    def _viewer(self, seat: int | None) -> int:
        seat = self.seat if seat is None else seat
        if seat is None:
            raise ValueError("the game is over, so no seat is to move: name a seat")
        return whole_number("seat", seat, 0, self.game.seats - 1)


def _replayed(game: Game, seed: int, moves: list[str]) -> Match:
    match = game.match(seed)
    for move in moves:
        match.play(move)
    return match
