"""Checks of arguments, whose errors name the argument."""

import operator
from typing import SupportsIndex

MAX_SEED = 2**64 - 1
MAX_THREADS = 1024


def whole_number(name: str, value: SupportsIndex, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}: give a whole number") from None
    if not low <= number <= high:
        raise ValueError(f"{name} = {number} is out of range: give a value from {low} to {high}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
