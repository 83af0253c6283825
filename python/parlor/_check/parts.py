"""Where two answers differ, and which parts of a value can be changed."""

import dataclasses
import numbers
from collections import deque
from collections.abc import Iterator
from enum import Enum
from typing import Any


def apart(one: str, other: str) -> tuple[str, str]:
    """Both texts, from shortly before where they differ."""
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    start = one.rfind('"', 0, max(one.rfind('":', 0, same), 0)) if len(one) > 60 else 0
    start = max(start, same - 40, 0)

    def cut(text: str) -> str:
        return "..." * (start > 0) + text[start : start + 60] + "..." * (len(text) > start + 60)

    return cut(one), cut(other)


def changeable(value: Any, place: str, met: set[int]) -> Iterator[tuple[int, str]]:
    """The id and the place of each part of `value` that can be changed."""
    if isinstance(value, int | float | str | Enum | type | None) or id(value) in met:
        return
    met.add(id(value))
    parts: list[tuple[str, Any]] = []
    is_frozen = isinstance(value, tuple | frozenset | bytes | range | numbers.Number)
    if isinstance(value, dict):
        parts = [(f"[{key!r}]", part) for key, part in value.items()]
    elif isinstance(value, list | tuple | deque):
        parts = [(f"[{index}]", part) for index, part in enumerate(value)]
    elif dataclasses.is_dataclass(value):
        parts = [(f".{it.name}", getattr(value, it.name)) for it in dataclasses.fields(value)]
        is_frozen = value.__dataclass_params__.frozen  # type: ignore[union-attr]
    elif not callable(value):
        parts = [(f".{name}", part) for name, part in getattr(value, "__dict__", {}).items()]
    if not is_frozen:
        yield id(value), place
    for step, part in parts:
        yield from changeable(part, place + step, met)
