"""`parlor playtest`."""

from collections.abc import Iterable, Mapping
from typing import Any

from ._check import checking
from ._game import GameLike
from ._operations import Folder, _call_on
from ._result import Result


def playtest(
    game: GameLike,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    minutes: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    out: Folder | None = None,
    threads: int | None = None,
    progress: bool = True,
    **flags: Any,
) -> Result:
    """Judges the game itself. Each of `variants` has its `findings`, `seats` and `ladder`.

    `vary` gives options of the game their values, as in {"players": [3, 4, 5]}.
    """
    settings = dict(flags, vary=vary, minutes=minutes, games=games, seed=seed, out=out)
    with checking():
        call, settings["game"] = _call_on(game)
        if flags.get("player"):
            settings["player"] = call.agent(flags["player"])
        return call.run("playtest", settings, threads, progress)
