"""OpenSpiel's searches as agents, for docs/champion.md: `py:scripts/open_spiel_bots.py:mcts`."""

from typing import Any

import pyspiel

import parlor


def _mcts(game: Any, seat: int, seed: int) -> Any:
    """With OpenSpiel's usual constant, and its solver."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, rollouts, 2.0, 1000, 1000, True, seed, False)


def _ismcts(game: Any, seat: int, seed: int) -> Any:
    return pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 4.0, 100)


mcts = parlor.open_spiel_agent(_mcts)
"""1,000 simulations a move."""

ismcts = parlor.open_spiel_agent(_ismcts)
"""100 simulations a move."""
