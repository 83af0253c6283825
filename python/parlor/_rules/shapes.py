"""Turns a view's JSON back into the classes that the rules made it of, as seen in other views."""

import dataclasses
from enum import Enum
from typing import Any

from .objects import PLAIN_TYPES, plain


class Shape:
    """What has been met at one place in the views, and at the places within it."""

    def __init__(self) -> None:
        self._kinds: dict[type | frozenset[str], type] = {}
        """The user's class for each type of JSON, or for the names of a record's fields."""
        self._keys: dict[str, Any] = {}
        self._parts: dict[str | int | None, Shape] = {}
        """By key or position. None stands for any."""

    def learn(self, value: Any) -> None:
        kind = type(value)
        if dataclasses.is_dataclass(value) and not isinstance(value, Enum):
            value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        elif hasattr(value, "_asdict"):
            value = value._asdict()
        if isinstance(value, dict):
            self._kinds[dict if issubclass(kind, dict) else frozenset(value)] = kind
            self._keys.update((str(key), key) for key in value)
            parts: Any = ((str(key), item) for key, item in value.items())
        elif isinstance(value, list | tuple | set | frozenset):
            self._kinds[list], parts = kind, enumerate(value)
        else:
            parts = ()
            if kind not in PLAIN_TYPES:
                self._kinds[type(plain(value))] = kind
        for place, item in parts:
            # Only a tuple's items differ by their position.
            is_own = kind is tuple or isinstance(place, str)
            for known_by in (place, None) if is_own else (None,):
                self._parts.setdefault(known_by, Shape()).learn(item)

    def revive(self, value: Any) -> Any:
        kind: Any = self._kinds.get(type(value), type(value))
        if isinstance(value, dict):
            kind = self._kinds.get(frozenset(value), kind)
        if issubclass(kind, Enum):
            return kind.__members__.get(value, value)
        if kind.__module__ == "numpy":
            import numpy

            return numpy.array(value) if isinstance(value, list) else value
        if isinstance(value, list):
            return kind(self._part(place).revive(item) for place, item in enumerate(value))
        if not isinstance(value, dict):
            return value
        parts = {self._key(key): self._part(key).revive(item) for key, item in value.items()}
        if issubclass(kind, tuple):
            return kind(**parts)
        if issubclass(kind, dict):
            revived = kind()
            dict.update(revived, parts)
            return revived
        revived = object.__new__(kind)
        for name, item in parts.items():
            object.__setattr__(revived, name, item)
        return revived

    def _part(self, place: str | int) -> "Shape":
        return self._parts.get(place) or self._parts.get(None) or Shape()

    def _key(self, text: str) -> Any:
        has_numbers = any(type(key) is int for key in self._keys.values())
        is_number = has_numbers and text.removeprefix("-").isdecimal()
        return self._keys.get(text, int(text) if is_number else text)
