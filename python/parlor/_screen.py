"""What people are shown of a game from Python. The native module lays it out."""

import inspect
import json
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from ._rules.classes import ClassDialect, Rules
from ._rules.dialect import CHANCE_TURN, Dialect, brief
from ._rules.objects import plain
from ._rules.source import Source


def docstring(kind: type) -> str:
    """Of the class, or else of the nearest of the user's classes that it extends."""
    for base in kind.__mro__[: kind.__mro__.index(Rules)]:
        # A dataclass without a docstring is given its signature.
        if base.__doc__ and not base.__doc__.startswith(f"{base.__name__}("):
            return inspect.cleandoc(base.__doc__)
    return ""


def rules(dialect: Dialect) -> str | None:
    return (docstring(type(dialect.rules)) or None) if isinstance(dialect, ClassDialect) else None


def fields(dialect: Dialect, state: Any, seat: int) -> str | None:
    """The view as JSON, with its keys in their author's order."""
    try:
        if isinstance(dialect, ClassDialect):
            return json.dumps(plain(dialect.rules.view(state, seat)))
        return json.dumps({"view": _seen(dialect, state, seat)})
    except Exception:
        # The rules need not have a view in the middle of a deal.
        if dialect.turn(state) == CHANCE_TURN:
            return None
        raise


def render(dialect: Dialect, state: Any, seat: int) -> str | None:
    """None leaves it to the layout of the `fields`."""
    if isinstance(dialect, ClassDialect):
        return dialect.rules.render(dialect.rules.view(state, seat))
    moves = json.loads(dialect.json(state, seat))["moves"]
    names = ", ".join(f"{number} is {name}" for number, name in moves.items())
    return f"{_seen(dialect, state, seat).rstrip()}\n\n{names}".rstrip()


def reason(source: Source, handle: Any, seat: int, action: int) -> str | None:
    dialect = source.dialect
    if not (isinstance(dialect, ClassDialect) and dialect.has("reason")):
        return None
    sentence = dialect.rules.reason(source.view(handle, seat), action)
    if not isinstance(sentence, str | None):
        raise dialect.broken(f"reason returned {brief(sentence)}", "return a sentence, or None")
    return sentence.removesuffix(".") if sentence else None


def quantities(source: Source, handle: Any, seat: int) -> list[tuple[str, float]]:
    dialect = source.dialect
    if not (isinstance(dialect, ClassDialect) and dialect.has("quantities")):
        return []
    named = dialect.rules.quantities(source.view(handle, seat))
    if not isinstance(named, Mapping) or not all(map(_is_number, named.values())):
        fix = "return a dict from names to finite numbers"
        raise dialect.broken(f"quantities returned {brief(named)}", fix)
    return [(str(name), float(number)) for name, number in named.items()]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _seen(dialect: Dialect, state: Any, seat: int) -> str:
    """In OpenSpiel, a game with nothing hidden draws its board, and another lists what is known."""
    if state.get_game().get_type().information.name == "PERFECT_INFORMATION":
        return str(state)
    return str(json.loads(dialect.json(state, seat))["information_state"])
