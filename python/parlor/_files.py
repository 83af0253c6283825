"""Games and agents by name: `skull.py::Skull`, `openspiel:NAME` and `py:skull.py:steady`.

The native registry decides which files may be run, and then asks an `Importer`.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ._agents import _class_of, _start
from ._mistakes import UsageError, unknown
from ._options import options_of
from ._rules.classes import ClassDialect, Rules
from ._rules.dialect import MAX_SEATS, Dialect
from ._rules.open_spiel import OpenSpielDialect
from ._rules.source import MAX_NODES, Source
from ._screen import docstring

OPEN_SPIEL = "openspiel:"

_being_run: set[Path] = set()


class Importer:
    """Reads each file once, so that an edit cannot change the rules in the middle of a call."""

    def __init__(self, max_nodes: int = MAX_NODES) -> None:
        self._max_nodes = max_nodes
        self._modules: dict[str, ModuleType] = {}
        self.latest: Source | None = None

    def describe(self, name: str) -> tuple[str, list[tuple[str, str, str]]]:
        """The game in a line, and the key, the default and the help of each option."""
        if name.startswith(OPEN_SPIEL):
            return "one of OpenSpiel's games", []
        rules = self._class(name)
        summary = " ".join(docstring(rules).split("\n\n")[0].split()).removesuffix(".")
        return summary, [(it.key, it.default, it.help) for it in options_of(rules)]

    def source(self, name: str, options: Mapping[str, str] | Iterable[tuple[str, str]]) -> Source:
        is_open_spiel = name.startswith(OPEN_SPIEL)
        dialect = _open_spiel(name) if is_open_spiel else self._dialect(name, dict(options))
        self.latest = Source(dialect, self._max_nodes)
        return self.latest

    def starter(self, name: str) -> Callable[[int], Any]:
        """What starts the agent `FILE:NAME` for a game."""
        file, _, attribute = name.rpartition(":")
        if not file.endswith(".py"):
            raise UsageError(f"py:{name} names no agent: write py:FILE.py:FUNCTION")
        module = self._module(file)
        agent = getattr(module, attribute, None)
        if not callable(agent) or _is_rules(agent):
            own = (it for it in _defined_in(module, callable) if not _is_rules(getattr(module, it)))
            raise unknown(f"{file} has no agent", attribute, own)
        try:
            _class_of(agent)
        except TypeError as error:
            raise UsageError(str(error)) from None
        return partial(_start, agent)

    def _dialect(self, name: str, texts: dict[str, str]) -> Dialect:
        kind = self._class(name)
        changed = [it for it in options_of(kind) if texts.get(it.key, it.default) != it.default]
        keywords = {it.key: it.parse(texts[it.key]) for it in changed}
        given = ",".join(f"{it.key}={texts[it.key]}" for it in changed)
        try:
            rules = kind(**keywords)
        except ValueError as error:
            if not changed:
                raise
            raise UsageError(f"{given} is not allowed: {error}") from None
        dialect = ClassDialect(rules)
        if changed and dialect.seats not in range(1, MAX_SEATS + 1):
            raise UsageError(f"{given} makes {dialect.seats} seats: a game has 1 to {MAX_SEATS}")
        return dialect

    def _class(self, name: str) -> type[Rules[Any, Any]]:
        file, _, chosen = name.partition("::")
        module = self._module(file)
        own = _defined_in(module, _is_rules)
        names = [it for it, value in vars(module).items() if _is_rules(value)]
        # A base class, or one that the file only imports, is the game if there is no other.
        games = [it for it in own if not inspect.isabstract(getattr(module, it))] or own or names
        if chosen and chosen not in names:
            raise unknown(f"{file} has no game", chosen, games)
        if not games:
            raise UsageError(f"{file} has no game: write a subclass of parlor.Rules in it")
        if not chosen and len(games) > 1:
            choices = " or ".join(f"{file}::{it}" for it in games)
            raise UsageError(f"{file} has several games: write {choices}")
        rules: type[Rules[Any, Any]] = getattr(module, chosen or games[0])
        return rules

    def _module(self, file: str) -> ModuleType:
        if file not in self._modules:
            self._modules[file] = _import(file)
        return self._modules[file]


def _import(file: str) -> ModuleType:
    """Runs the file, unless it has been run as it now is. It can import its neighbours."""
    path = Path(file).resolve()
    try:
        code = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None
    if path in _being_run:
        raise UsageError(
            f'{file} names itself while it is imported: put that under if __name__ == "__main__"'
        )
    # By content, so that it hides no module, and is the same in every process.
    name = f"parlor_file_{hashlib.sha256(bytes(path) + code).hexdigest()[:16]}"
    if name in sys.modules:
        return sys.modules[name]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    _being_run.add(path)
    try:
        exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    finally:
        _being_run.discard(path)
    return module


def _open_spiel(name: str) -> Dialect:
    game = name.removeprefix(OPEN_SPIEL)
    try:
        import pyspiel
    except ImportError:
        raise UsageError("OpenSpiel is not installed: pip install open_spiel") from None
    short_name = game.partition("(")[0]
    if short_name.startswith("python_"):
        import open_spiel.python.games  # noqa: F401
    if short_name not in pyspiel.registered_names():
        raise unknown("OpenSpiel has no game", short_name, pyspiel.registered_names())
    try:
        return OpenSpielDialect(game)
    except (pyspiel.SpielError, ValueError) as error:
        raise UsageError(" ".join(str(error).split())) from None


def _is_rules(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Rules) and value is not Rules


def _defined_in(module: ModuleType, is_wanted: Callable[[Any], bool]) -> list[str]:
    named = vars(module).items()
    return [
        name
        for name, value in named
        if is_wanted(value) and getattr(value, "__module__", None) == module.__name__
    ]
