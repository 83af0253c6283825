"""A constructor's keyword arguments as a game's options, which are typed as `key=value,...`."""

import ast
import inspect
import math
from enum import Enum
from typing import Any, NamedTuple

from ._mistakes import UsageError

WORDS = {"true": True, "false": False, "none": None}
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Option(NamedTuple):
    key: str
    value: Any
    """The default, as the constructor has it."""
    kind: type

    @property
    def default(self) -> str:
        return _text(self.value)

    @property
    def help(self) -> str:
        if issubclass(self.kind, Enum):
            return " or ".join(self.kind.__members__)
        if self.kind in (list, tuple):
            return "values, with spaces between them"
        return KINDS.get(self.kind, "a number, a word or none")

    def parse(self, text: str) -> Any:
        if self.kind is str:
            return text
        if self.kind in (list, tuple):
            return self.kind(map(_value, text.split()))
        value = self.kind.__members__.get(text) if issubclass(self.kind, Enum) else _value(text)
        if self.kind is float and type(value) is int:
            return float(value)
        if self.kind is bool and value in (0, 1):
            return bool(value)
        if self.value is not None and type(value) is not self.kind:
            raise UsageError(f"{self.key}={text} is not allowed: give {self.help}")
        return value


def options_of(rules: type) -> list[Option]:
    """An argument whose default cannot be typed, such as a dict, is no option."""
    options = []
    for key, parameter in inspect.signature(rules).parameters.items():
        default = parameter.default
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if default is parameter.empty:
            raise TypeError(f"the option {key} of {rules.__name__} has no default: give it one")
        is_fraction = type(default) is int and parameter.annotation in (float, "float")
        parts = default if type(default) in (list, tuple) else [default]
        if all(it is None or type(it) in KINDS or isinstance(it, Enum) for it in parts):
            option = Option(key, default, float if is_fraction else type(default))
            if "," not in option.default and option.default == option.default.strip():
                options.append(option)
    return options


def _text(value: Any) -> str:
    if type(value) in (list, tuple):
        return " ".join(map(_text, value))
    if isinstance(value, Enum):
        return value.name
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _value(text: str) -> Any:
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    try:
        number = ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return text
    return (
        number if type(number) is int or type(number) is float and math.isfinite(number) else text
    )
