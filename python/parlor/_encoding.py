"""Positions as a network sees them."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _parlor
from ._json import exact

if TYPE_CHECKING:
    from ._game import Game


class Encoded(NamedTuple):
    """A position, encoded."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.bool_]
    moves: list[str | None]
    """The move that each output stands for here, or None where it is not open."""


class Encoding:
    """A game's positions as a network's inputs, and its moves as the outputs.

    `Game.encoding` gives one. docs/encodings.md says what each input and output means.
    """

    def __init__(self, native: _parlor.Encoding, game: Game) -> None:
        self._native, self._game = native, game
        self.name, self.inputs, self.outputs = native.name, native.inputs, native.outputs

    def encode(self, position: Any) -> Encoded:
        """Encodes what the seat to move knows. `position` is a `Match`, or that seat's view."""
        match = getattr(position, "_native", None)
        if isinstance(match, _parlor.Match):
            features, moves = self._native.encode_match(match)
        else:
            features, moves = self._native.encode_view(exact(json.dumps(position)))
        mask = np.array([move is not None for move in moves])
        return Encoded(np.frombuffer(features, np.float32), mask, moves)

    def __repr__(self) -> str:
        return f"<Encoding {self.name!r}: {self.inputs} inputs, {self.outputs} outputs>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._game.encoding, (self.name,)
