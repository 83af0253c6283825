"""The rare cases of python/src/objects, which copies states and writes views as JSON."""

import copyreg
import dataclasses
import json
import numbers
from enum import Enum
from types import BuiltinFunctionType, FunctionType
from typing import Any, NamedTuple

PLAIN_TYPES = frozenset({int, float, str, bool, type(None)})
ATOMS = (numbers.Number, str, bytes, Enum, range, type, FunctionType, BuiltinFunctionType)
COPYING_METHODS = (
    "__new__",
    "__deepcopy__",
    "__reduce__",
    "__reduce_ex__",
    "__getstate__",
    "__setstate__",
    "__getnewargs__",
    "__getattr__",
)

_encoder = json.JSONEncoder(separators=(",", ":"), sort_keys=True, allow_nan=False)


class Layout(NamedTuple):
    """What the instances of a class are like."""

    is_atom: bool
    """They never change, and hold nothing that does."""
    is_enum: bool
    is_frozen: bool
    """A frozen dataclass that is compared by its fields."""
    fields: list[str] | None
    """Those of a dataclass or a named tuple, sorted."""
    slots: list[str] | None
    """None unless a copy is a new object with the same `__dict__` and slots."""


def layout_of(kind: type) -> Layout:
    fields, options = None, getattr(kind, "__dataclass_params__", None)
    if hasattr(kind, "_asdict"):
        is_usual = getattr(kind._asdict, "__module__", None) == "collections"
        fields = getattr(kind, "_fields", None) if is_usual else None
    elif dataclasses.is_dataclass(kind):
        is_container = issubclass(kind, dict | list | tuple | set | frozenset)
        fields = None if is_container else [field.name for field in dataclasses.fields(kind)]
    is_plain = kind not in copyreg.dispatch_table and all(
        getattr(kind, method, None) is getattr(object, method, None) for method in COPYING_METHODS
    )
    return Layout(
        is_atom=issubclass(kind, ATOMS),
        is_enum=issubclass(kind, Enum),
        is_frozen=bool(options and options.frozen and options.eq),
        fields=None if fields is None else sorted(fields),
        slots=copyreg._slotnames(kind) if is_plain else None,  # type: ignore[attr-defined]
    )


def slow_json(view: Any) -> str:
    """What the native `to_json` must equal: policy.json is keyed by it."""
    return _encoder.encode(plain(view))


def plain(value: Any) -> Any:
    """The value as JSON has it. Named tuples and dataclasses keep the names of their fields."""
    if type(value) in PLAIN_TYPES:
        return value
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {field.name: plain(getattr(value, field.name)) for field in fields}
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(
        f"a view holds {value!r}: make it of numbers, strings, lists, tuples, dicts and dataclasses"
    )
