"""An OpenSpiel game."""

import json
import re
import warnings
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from .dialect import CHANCE_TURN, MAX_ACTION, NO_TURN, Dialect, hashed_features
from .records import Sight

# A game's name is part of the names of folders.
LONGEST_NAME = 80
# The seed of a game that draws its own chance is drawn as 5 digits in base 64, which fit its int.
SEED_DIGITS, SEED_BASE = 5, 64


class Undealt(NamedTuple):
    """The state before such a game begins: the digits of its seed so far."""

    digits: int = 0
    seed: int = 0


class OpenSpielDialect(Dialect):
    def __init__(self, game: Any) -> None:
        import pyspiel

        if isinstance(game, str):
            game = pyspiel.load_game(game)
        if not isinstance(game, pyspiel.Game):
            raise TypeError(f"{game!r} is not an OpenSpiel game: give pyspiel.load_game(NAME)")
        self.name = _name_of(game)
        if game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
            game = pyspiel.convert_to_turn_based(game)
        kind = game.get_type()
        if kind.dynamics != pyspiel.GameType.Dynamics.SEQUENTIAL:
            raise ValueError(f"{self.name} is not played in turns: choose a game that is")
        self.is_expandable = kind.chance_mode != pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC
        self._parameters = game.get_parameters() | {"name": kind.short_name}
        self._takes_seed = _seeded(self._parameters, 1) != _seeded(self._parameters, 2)
        if not (self.is_expandable or self._takes_seed):
            warnings.warn(
                f"{self.name} draws its own chance, so Parlor's seeds do not repeat its games",
                stacklevel=3,
            )
        self._game = game
        self._has_recall = kind.provides_information_state_string
        self._has_observation = kind.provides_observation_string
        is_open = kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
        if not (self._has_recall or self._has_observation or is_open):
            raise ValueError(
                f"{self.name} does not say what a seat knows: give it information_state_string"
            )
        self._tensor = None
        if kind.provides_information_state_tensor:
            self._tensor = "information_state_tensor"
        elif kind.provides_observation_tensor:
            self._tensor = "observation_tensor"
        self.seats = game.num_players()
        # With more moves than Parlor can number, each gets its place among the legal ones.
        self._is_renumbered = game.num_distinct_actions() > MAX_ACTION
        self.action_count = None if self._is_renumbered else game.num_distinct_actions()
        self.payoff_range = (game.min_utility(), game.max_utility())
        # The payoff of a seat that neither won nor lost, if all share a fixed sum.
        is_shared = kind.utility.name in ("ZERO_SUM", "CONSTANT_SUM")
        self._even_share = (game.utility_sum() or 0.0) / self.seats if is_shared else None
        self._is_cooperative = kind.utility.name == "IDENTICAL"
        # Where all can gain together, the point is not to beat the others.
        self.aim = None if is_shared else "payoff"
        # Its own bound leaves out the chance turns.
        self.max_moves = 100_000 + 2 * game.max_game_length()

    def start(self) -> Any:
        return self._game.new_initial_state() if self.is_expandable else Undealt()

    def child(self, state: Any, action: int) -> Any:
        if isinstance(state, Undealt):
            state = Undealt(state.digits + 1, state.seed * SEED_BASE + action)
            return state if state.digits < SEED_DIGITS else self._deal(state.seed)
        if self._is_renumbered and not state.is_chance_node():
            action = state.legal_actions()[action]
        return state.child(action)

    def turn(self, state: Any) -> int:
        if isinstance(state, Undealt):
            return CHANCE_TURN
        if state.is_terminal():
            return NO_TURN
        return CHANCE_TURN if state.is_chance_node() else int(state.current_player())

    def outcomes(self, state: Any) -> Sequence[tuple[int, float]]:
        if isinstance(state, Undealt):
            return [(digit, 1) for digit in range(SEED_BASE)]
        return list(state.chance_outcomes())

    def payoffs(self, state: Any) -> Sequence[float]:
        return list(state.returns())

    def winners(self, state: Any) -> Sequence[int] | None:
        payoffs = state.returns()
        if self._even_share == 0:
            return None
        if self._is_cooperative or min(payoffs) == max(payoffs):
            return []
        if self._even_share is None:
            return [seat for seat, payoff in enumerate(payoffs) if payoff == max(payoffs)]
        return [seat for seat, payoff in enumerate(payoffs) if payoff > self._even_share]

    def decision(self, state: Any, seat: int) -> tuple[str, Sequence[int]]:
        legal = state.legal_actions()
        return self._key(state, seat), list(range(len(legal))) if self._is_renumbered else legal

    def sight(self, state: Any, seat: int) -> Sight:
        legal = state.legal_actions() if state.current_player() == seat else []
        numbered = enumerate(legal) if self._is_renumbered else zip(legal, legal, strict=True)
        moves = {number: state.action_to_string(seat, action) for number, action in numbered}
        view = {"seat": seat, "information_state": self._known(state, seat), "moves": moves}
        return Sight(state, seat, self._key(state, seat), json.dumps(view), list(moves))

    def features(self, state: Any, seat: int) -> Sequence[float]:
        if self._tensor is None:
            return hashed_features([seat, self._known(state, seat)])
        return list(getattr(state, self._tensor)(seat))

    def _deal(self, seed: int) -> Any:
        """All at once, since such a game may keep its generator outside its states."""
        import pyspiel

        game = self._game
        if self._takes_seed:
            parameters = _seeded(self._parameters, seed)
            game = pyspiel.load_game(parameters.pop("name"), parameters)
        state = game.new_initial_state()
        while state.is_chance_node() and len(outcomes := state.chance_outcomes()) == 1:
            state.apply_action(outcomes[0][0])
        return state

    def _key(self, state: Any, seat: int) -> str:
        known = self._known(state, seat)
        # An observation need not settle who moves, or how.
        return known if self._has_recall else f"{seat}:{known}:{state.legal_actions(seat)}"

    def _known(self, state: Any, seat: int) -> str:
        if self._has_recall:
            return str(state.information_state_string(seat))
        return str(state.observation_string(seat) if self._has_observation else state)


def _seeded(parameters: dict[str, Any], seed: int) -> dict[str, Any]:
    """With `seed` as the seed of the game, and of any game that it wraps."""
    seeded = {"rng_seed": seed} if parameters["name"] in _games_with_a_seed() else {}
    inner = {key: _seeded(game, seed) for key, game in parameters.items() if isinstance(game, dict)}
    return parameters | seeded | inner


@cache
def _games_with_a_seed() -> set[str]:
    import pyspiel

    kinds = pyspiel.registered_games()
    return {kind.short_name for kind in kinds if "rng_seed" in kind.parameter_specification}


def _name_of(game: Any) -> str:
    """With the parameters that are not the defaults, so that a model is kept to its own game."""
    defaults = game.get_type().parameter_specification
    changed = [
        f"{key}={value}"
        for key, value in sorted(game.get_parameters().items())
        if value != defaults.get(key)
    ]
    options = ",".join(changed)
    if len(options) > LONGEST_NAME or not re.fullmatch(r"[\w.,=+-]*", options):
        options = f"{zlib.crc32(options.encode()):08x}"
    return f"{game.get_type().short_name}({options})" if options else game.get_type().short_name
