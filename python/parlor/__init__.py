"""Trains and judges AI for parlour games.

>>> import parlor
>>> match = parlor.Game("kuhn").match(seed=1)
>>> while not match.over:
...     match.play(match.legal[0])
>>> sum(match.payoffs)
0.0

The manual is docs/python.md.
"""

import atexit

from . import _parlor, env
from ._agents import Agent, AgentFunction, AgentLike
from ._arrays import Samples, save_model, self_play
from ._encoding import Encoded, Encoding
from ._game import Game, Match, games
from ._moves import Move
from ._open_spiel_bots import open_spiel_agent
from ._operations import advise, check_game, exploit, review, scout, solve, sweep, tournament, train
from ._parlor import __version__
from ._player import Player, player
from ._playtest import playtest
from ._result import Result
from ._rules.classes import CHANCE, OVER, Rules, Turn

__all__ = [
    "CHANCE",
    "OVER",
    "Agent",
    "AgentFunction",
    "AgentLike",
    "Encoded",
    "Encoding",
    "Game",
    "Match",
    "Move",
    "Player",
    "Result",
    "Rules",
    "Samples",
    "Turn",
    "__version__",
    "advise",
    "check_game",
    "env",
    "exploit",
    "games",
    "open_spiel_agent",
    "player",
    "playtest",
    "review",
    "save_model",
    "scout",
    "self_play",
    "solve",
    "sweep",
    "tournament",
    "train",
]

atexit.register(_parlor.prepare_exit)
