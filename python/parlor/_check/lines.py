"""Finding the line of the user's code that a fault comes from."""

import ctypes
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NamedTuple

from .._mistakes import LIBRARIES, PACKAGE

RANDOM_MODULES = frozenset({"random", "_random", "secrets", "uuid"})
STUCK_SECONDS = 10


class Line(NamedTuple):
    file: str
    number: int
    function: str


class EndlessLoop(Exception):
    def __str__(self) -> str:
        return f"one call has run for {STUCK_SECONDS} seconds"


def returning(method: Callable[..., Any], *arguments: Any, word: str = "") -> Line | None:
    """The line of `method` that has `word` in quotes, or else the one at which it returns."""
    code = getattr(inspect.unwrap(method), "__code__", None)
    if code is None or code.co_filename.startswith(PACKAGE):
        return None
    with suppress(OSError):
        texts, first = inspect.getsourcelines(code)
        for number, text in enumerate(texts, first):
            if word and (f'"{word}"' in text or f"'{word}'" in text):
                return Line(code.co_filename, number, code.co_name)

    def is_return(frame: FrameType, event: str, _: Any) -> bool:
        return event == "return" and frame.f_code is code

    found = _lines(is_return, lambda: method(*arguments))
    return found[-1] if found else Line(code.co_filename, code.co_firstlineno, code.co_name)


def last_returning(work: Callable[[], Any]) -> Line | None:
    """The line at which the user's code last returned during `work`."""
    found = _lines(lambda frame, event, _: event == "return" and _is_own(frame), work)
    return found[-1] if found else None


def drawing(work: Callable[[], Any]) -> Line | None:
    """The first line that draws a random number during `work`."""

    def is_draw(frame: FrameType, event: str, called: Any) -> bool:
        if event == "call":
            # A copy of a generator draws nothing.
            is_copy = frame.f_code.co_name.startswith(("__", "getstate", "setstate", "seed"))
            return frame.f_globals.get("__name__") in RANDOM_MODULES and not is_copy
        owner = type(getattr(called, "__self__", None)).__module__ if event == "c_call" else ""
        return _is_own(frame) and owner in RANDOM_MODULES

    return next(iter(_lines(is_draw, work)), None)


def _lines(is_wanted: Callable[[FrameType, str, Any], bool], work: Callable[[], Any]) -> list[Line]:
    found: list[Line] = []

    def profile(frame: FrameType, event: str, argument: Any) -> None:
        if is_wanted(frame, event, argument) and (own := list(filter(_is_own, _callers(frame)))):
            # A comprehension goes by the function that it is in.
            names = (it.f_code.co_name for it in own if not it.f_code.co_name.startswith("<"))
            found.append(Line(own[0].f_code.co_filename, own[0].f_lineno, next(names, "the code")))

    earlier = sys.getprofile()
    sys.setprofile(profile)
    try:
        with suppress(Exception):
            work()
    finally:
        sys.setprofile(earlier)
    return found


@contextmanager
def watchdog() -> Iterator[None]:
    """Raises `EndlessLoop` in any call from Parlor to the user's code that does not return."""
    is_done = threading.Event()

    def is_entry(frame: FrameType) -> bool:
        is_called = frame.f_back is not None and frame.f_back.f_code.co_filename.startswith(PACKAGE)
        return is_called and _is_own(frame) and frame.f_code.co_name != "<module>"

    def watch() -> None:
        ages: dict[tuple[int, FrameType], int] = {}
        while not is_done.wait(1):
            running = sys._current_frames().items()
            calls = [(id_, it) for id_, top in running for it in _callers(top) if is_entry(it)]
            ages = {call: ages.get(call, 0) + 1 for call in calls}
            for thread, _ in (call for call, age in ages.items() if age == STUCK_SECONDS):
                interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                interrupt(ctypes.c_ulong(thread), ctypes.py_object(EndlessLoop))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_done.set()


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def _is_own(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(LIBRARIES)
