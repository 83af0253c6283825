"""Telling users of a mistake in their own code, or in how they named it."""

import difflib
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

PACKAGE = str(Path(__file__).parent)
LIBRARIES = (PACKAGE, "<", *(sysconfig.get_path(it) for it in ("stdlib", "purelib", "platlib")))
MOST_LISTED = 8


class UsageError(ValueError):
    """A wrong name or option, which needs no traceback."""


def unknown(lead: str, name: str, known: Iterable[str]) -> UsageError:
    names = list(known)
    if close := difflib.get_close_matches(name, names, 1):
        return UsageError(f"{lead} {name!r}: did you mean {close[0]!r}?")
    choices = f": name one of {', '.join(names)}" if 0 < len(names) <= MOST_LISTED else ""
    return UsageError(f"{lead} {name!r}{choices}")


def own_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the user's that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((it for it in reversed(frames) if not it.filename.startswith(LIBRARIES)), None)


def place(file: str, line: int | None) -> str:
    """`skull.py, line 5`."""
    short = os.path.relpath(file) if Path(file).is_relative_to(Path.cwd()) else file
    return f"{short}, line {line}"


def traceback_of(error: BaseException) -> str:
    """Without Parlor's own frames."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(PACKAGE)]
    return "".join(told.format())


def add_note(error: BaseException, note: str) -> None:
    """As `error.add_note`, which Python 3.10 lacks."""
    vars(error).setdefault("__notes__", []).append(note)


def summary(error: BaseException) -> str:
    """One sentence, and then the error's notes."""
    frame, text = own_frame(error), " ".join(str(error).split())
    if isinstance(error, SyntaxError) and error.filename:
        text = f"there is a mistake in {place(error.filename, error.lineno)}: {error.msg}"
    elif frame:
        raised = f"{type(error).__name__}: {text}".removesuffix(": ")
        text = f"there is a mistake in {place(frame.filename, frame.lineno)} ({raised})"
    return "\n".join([text or type(error).__name__, *getattr(error, "__notes__", ())])


def report(error: BaseException) -> str:
    """For the command: prints the traceback, and returns the summary that follows it."""
    text = summary(error)
    if own_frame(error) or isinstance(error, SyntaxError):
        vars(error).pop("__notes__", None)
        # A progress bar may be on the line.
        print("\n" * sys.stderr.isatty() + traceback_of(error), end="", file=sys.stderr, flush=True)
    return text
