"""An agent under somebody else's referee."""

from typing import Any

from . import _parlor
from ._agents import AgentLike, Call
from ._checks import MAX_SEED, whole_number
from ._game import GameLike, as_game
from ._json import exact
from ._moves import Move
from ._rules.open_spiel import OpenSpielDialect


class Player:
    """An agent in one seat, from `player`. Show it each of its turns, and play what it answers."""

    def __init__(self, game: GameLike, agent: AgentLike, seat: int, seed: int) -> None:
        self.game = as_game(game)
        call = Call(self.game._registry)
        name = call.agent(agent)
        self._native = _parlor.Player(call.registry.open(self.game.spec), name)
        self.start(seat, seed)

    def start(self, seat: int, seed: int = 0) -> None:
        """Forgets its game and begins another, which is quicker than making a new player."""
        self.seat = whole_number("seat", seat, 0, self.game.seats - 1)
        self._native.start(self.seat, whole_number("seed", seed, 0, MAX_SEED))

    def act(self, view: Any) -> Move:
        """Its move, given the bot protocol's view, your `Rules`' own, or an OpenSpiel state."""
        source = self.game._source
        if source and isinstance(source.dialect, OpenSpielDialect) and hasattr(view, "history"):
            view = source.dialect.describe(view, self.seat, source.expanded_nodes is None)
        return Move(*self._native.act(exact(_parlor.to_json(view))))


def player(game: GameLike, agent: AgentLike = "champion", seat: int = 0, seed: int = 0) -> Player:
    """Any agent, to play in `seat` under a referee of your own. `act(view)` gives its move."""
    return Player(game, agent, seat, seed)
