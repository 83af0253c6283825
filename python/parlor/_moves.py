"""A move, as rules number it and as people name it."""

from typing import Any


class Move(str):
    """A move's name, which also knows its `number` in the rules."""

    number: int

    def __new__(cls, name: str, number: int) -> "Move":
        move = super().__new__(cls, name)
        move.number = number
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (str(self), self.number)
