"""Python's part in making a worker process, and in bringing its exceptions home."""

import os
import pickle
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from types import TracebackType


def fork() -> int:
    flush()
    with warnings.catch_warnings():
        # Python warns of other threads. Parlor's own are idle.
        warnings.simplefilter("ignore", DeprecationWarning)
        child = os.fork()
    if child == 0:
        # These reach the whole group. The parent saves what there is, and then kills its workers.
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.SIG_IGN)
    return child


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


def pack(error: BaseException) -> str:
    frames = [(it.filename, it.lineno, it.name) for it in traceback.extract_tb(error.__traceback__)]
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    return pickle.dumps((error, frames)).hex()


def unpack(text: str) -> BaseException:
    """A traceback cannot be pickled, so this makes one with the same files, lines and names."""
    packed: tuple[BaseException, list[tuple[str, int | None, str]]] = pickle.loads(
        bytes.fromhex(text)
    )
    error, frames = packed
    trace = None
    for file, line, name in reversed(frames):
        code = compile("\n" * ((line or 1) - 1) + "frame()", file, "eval").replace(co_name=name)
        trace = TracebackType(trace, eval(code, {"frame": sys._getframe}), -1, line or 1)
    return error.with_traceback(trace)
