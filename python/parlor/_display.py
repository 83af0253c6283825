"""A long call's progress, notes and warnings."""

import sys
import warnings
from typing import Any

from ._wording import for_python

SECONDS_BEFORE_BAR = 1.0
SECONDS_BETWEEN_LOGGED_BARS = 10.0
BAR_FORMAT = "{desc} {percentage:3.0f}%|{bar:24}| {elapsed}, {remaining} left{postfix}"


class Display:
    """Shows them on stderr. The native module calls these methods, on the caller's thread."""

    def __init__(self, is_shown: bool = True) -> None:
        self._is_shown = is_shown
        self._task: str | None = None
        self._bar: Any = None

    def progress(self, task: str, done: int, total: int, detail: str) -> None:
        if self._task is None and self._is_shown:
            self._task, self._bar = task, _new_bar(task, done, total)
        # A task within another is not shown.
        if task == self._task:
            self._bar.total = total
            self._bar.set_postfix_str(detail, refresh=False)
            self._bar.update(done - self._bar.n)

    def finished(self, task: str) -> None:
        if task == self._task:
            self.close()

    def note(self, text: str) -> None:
        if self._is_shown:
            if self._bar is not None:
                self._bar.clear()
            print(for_python(text), file=sys.stderr)

    def warning(self, text: str) -> None:
        # Past this method, `Call`'s, and the function that the user called.
        warnings.warn(for_python(text), stacklevel=4)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._task = self._bar = None


def _new_bar(task: str, done: int, total: int) -> Any:
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(
        desc=task,
        initial=done,
        total=total,
        bar_format=BAR_FORMAT,
        leave=False,
        delay=SECONDS_BEFORE_BAR,
        miniters=0,
        mininterval=0.1 if is_watched else SECONDS_BETWEEN_LOGGED_BARS,
    )
