"""OpenSpiel's bots as agents."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ._mistakes import UsageError
from ._rules.open_spiel import OpenSpielDialect

BotMaker: TypeAlias = Callable[[Any, int, int], Any]


class OpenSpielAgent:
    """What `open_spiel_agent` returns."""

    def __init__(self, make: BotMaker) -> None:
        self.make = make
        name = getattr(make, "__name__", "")
        self.__name__ = name if name.isidentifier() else "open_spiel"

    def __call__(self, view: Any, legal: Any, rng: Any) -> str:
        raise TypeError("OpenSpiel's bots need a state: enter this agent, and do not call it")


def open_spiel_agent(make: BotMaker) -> OpenSpielAgent:
    """One of OpenSpiel's bots as an agent, in one of OpenSpiel's games.

    `make(game, seat, seed)` returns the bot, for each seat and game. As in OpenSpiel, it is handed
    a whole state, so a bot that is not made for hidden cards will see them.
    """
    if not callable(make):
        raise TypeError(f"{make!r} makes no bot: give a function of (game, seat, seed)")
    return OpenSpielAgent(make)


class Bot:
    """A bot as it plays one seat in one game."""

    def __init__(self, make: BotMaker, seed: int) -> None:
        self._make, self._seed = make, seed
        self._bot: Any = None
        self._told: Any = None
        """The state that the bot knows of."""

    def act(self, position: Any, legal: Any, rng: Any) -> int:
        """`position` is the game's `Source`, the handle of a view, and the seat."""
        dialect = position[0].dialect if isinstance(position, tuple) else None
        if not isinstance(dialect, OpenSpielDialect):
            raise UsageError("OpenSpiel's bots play only its own games: name one as openspiel:NAME")
        source, handle, seat = position
        state = source.view(handle, seat)
        self._catch_up(state, seat)
        action = self._bot.step(state.clone())
        if action not in state.legal_actions():
            raise ValueError(f"OpenSpiel's bot chose {action!r}, which is not a legal move")
        self._told = state.child(action)
        return dialect.number_of(state, action)

    def _catch_up(self, state: Any, seat: int) -> None:
        """Tells the bot of the steps since its last move, as OpenSpiel's own referee does."""
        history, told = state.history(), self._told
        # In an expanded game, a state may have hidden parts that the last one had not.
        if told is None or told.history() != history[: len(told.history())]:
            game = state.get_game()
            self._bot, told = self._make(game, seat, self._seed), game.new_initial_state()
            self._seed = (self._seed + 1) % 2**31
        if state.get_game().get_type().chance_mode.name == "SAMPLED_STOCHASTIC":
            return  # Its steps cannot be played again.
        for action in history[len(told.history()) :]:
            self._bot.inform_action(told, told.current_player(), action)
            told.apply_action(action)
