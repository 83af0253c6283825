"""What an operation returns."""

import csv
import re
from collections.abc import Callable, Iterator, KeysView
from pathlib import Path
from typing import Any

from . import _notebook
from ._notebook import Table
from ._wording import for_python

# These hold names, even where a name looks like a number.
TEXT_COLUMNS = re.compile(
    r"(agent|opponent|next|better|worse|role|action|played|best|forfeit|folder)(_\d+)?"
)
# As Parlor writes them. Python would also read 007 and 1_000.
NUMBER = re.compile(r"-?(0|[1-9]\d*)(?P<fraction>(\.\d+)?([eE][-+]?\d+)?)|-?inf|NaN", re.ASCII)
# Parlor puts an apostrophe before text that a spreadsheet would run as a formula.
GUARD = re.compile(r"(^|;)'(?=[\s\"]*[=+@-])")
LONGEST_CELL = 2**31 - 1


class Result:
    """The summary that the command prints with `--json`, and the files that it writes.

    Each key is an attribute too, as in `results.standings`. So is each CSV in the output folder.
    A table is a list of dicts, which `pandas.DataFrame` takes as it is.
    """

    def __init__(self, summary: dict[str, Any], text: str) -> None:
        self._summary, self._text = summary, text
        self._folder = _folder_of(summary)

    @property
    def out(self) -> Path:
        """The output folder."""
        if self._folder is None:
            raise AttributeError("out")
        return self._folder

    @property
    def model(self) -> Path:
        """The network or the policy that was made. It can be entered as an agent."""
        path = self._summary.get("model") or self._summary.get("policy")
        if path is None:
            raise AttributeError("model")
        return self.out / Path(path).name

    def table(self, name: str) -> Table:
        """The rows of `name`.csv in the output folder. An empty cell is None."""
        path = self.out / f"{name}.csv"
        # One cell holds all the moves of a game, which may pass the module's limit.
        csv.field_size_limit(max(csv.field_size_limit(), min(path.stat().st_size, LONGEST_CELL)))
        with path.open(newline="", encoding="utf-8-sig") as file:
            rows = csv.reader(file)
            columns = [_text(column) for column in next(rows, [])]
            readers = [_reader_of(name, column) for column in columns]
            return [
                {
                    column: read(cell) if cell else None
                    for column, read, cell in zip(columns, readers, row, strict=False)
                }
                for row in rows
                if row
            ]

    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return self._summary

    def keys(self) -> KeysView[str]:
        return self._summary.keys()

    def __getitem__(self, key: str) -> Any:
        return self._summary[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._summary)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._summary:
            return self._summary[name]
        if name in self._table_names():
            return self.table(name)
        known = ", ".join(sorted({*self._summary, *self._table_names()}))
        raise AttributeError(f"this result has no '{name}': it has {known}")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._summary, *self._table_names()})

    def __repr__(self) -> str:
        return for_python(self._text.rstrip())

    def _repr_html_(self) -> str:
        """The run's report if it has one, and else the summary as tables."""
        if self._folder is not None and (report := self._folder / "report.html").exists():
            return _notebook.frame(report.read_text(encoding="utf-8"))
        is_solution = "convergence" in self._table_names()
        plot = _notebook.convergence_plot(self.table("convergence")) if is_solution else ""
        return _notebook.tables(self._summary) + plot

    def _table_names(self) -> list[str]:
        return [path.stem for path in self._folder.glob("*.csv")] if self._folder else []


def _folder_of(summary: dict[str, Any]) -> Path | None:
    """Absolute, so that a result outlives a change of directory."""
    if "out" in summary:
        return Path(summary["out"]).absolute()
    file = summary.get("model") or summary.get("policy")
    return Path(file).absolute().parent if file else None


def _reader_of(table: str, column: str) -> Callable[[str], Any]:
    # In any other table, `moves` counts them.
    is_text = TEXT_COLUMNS.fullmatch(column) or (table, column) == ("games", "moves")
    return _text if is_text else _number_or_text


def _text(cell: str) -> str:
    return GUARD.sub(r"\1", cell)


def _number_or_text(cell: str) -> Any:
    number = NUMBER.fullmatch(cell)
    if number is None:
        return _text(cell)
    return int(cell) if number["fraction"] == "" else float(cell)
