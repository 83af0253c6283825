"""An OpenSpiel game."""

import json
import os
import random
import re
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from .._mistakes import UsageError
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
        is_open = game.get_type().information.name == "PERFECT_INFORMATION"
        self._is_simultaneous = game.get_type().dynamics.name == "SIMULTANEOUS"
        if self._is_simultaneous:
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
        if not (self._has_recall or self._has_observation or is_open):
            raise ValueError(
                f"{self.name} does not say what a seat knows: give it information_state_string"
            )
        self._tensor = None
        if kind.provides_information_state_tensor:
            self._tensor = "information_state_tensor"
        elif kind.provides_observation_tensor:
            self._tensor = "observation_tensor"
        self.has_own_features = self._tensor is not None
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
        self._is_open = is_open and not self._is_simultaneous
        # The state of a game that draws its own chance holds all that is to come.
        self.has_sampler = self.is_expandable and (self._is_open or self._can_resample())

    def start(self) -> Any:
        return self._game.new_initial_state() if self.is_expandable else Undealt()

    def copy(self, state: Any) -> Any:
        return state if type(state) is Undealt else state.clone()

    def apply(self, state: Any, action: int) -> Any:
        if type(state) is Undealt:
            state = Undealt(state.digits + 1, state.seed * SEED_BASE + action)
            return state if state.digits < SEED_DIGITS else self._deal(state.seed)
        if self._is_renumbered and not state.is_chance_node():
            action = state.legal_actions()[action]
        state.apply_action(action)
        return state

    def turn(self, state: Any) -> int:
        if type(state) is Undealt:
            return CHANCE_TURN
        if state.is_terminal():
            return NO_TURN
        return int(state.current_player())  # Chance has the same number there as here.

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

    def legal(self, state: Any, seat: int) -> Sequence[int]:
        legal: list[int] = state.legal_actions()
        return range(len(legal)) if self._is_renumbered else legal

    def sight(self, state: Any, seat: int, is_mover: bool) -> Sight:
        """Only a state can name its moves or give a tensor, so it stands for the view."""
        return state, seat, self._key(state, seat), self.legal(state, seat) if is_mover else ()

    def json(self, view: Any, seat: int) -> str:
        legal = view.legal_actions() if view.current_player() == seat else []
        numbered = enumerate(legal) if self._is_renumbered else zip(legal, legal, strict=True)
        moves = {number: view.action_to_string(seat, action) for number, action in numbered}
        known = self._known(view, seat)
        return json.dumps({"seat": seat, "information_state": known, "moves": moves})

    def features(self, view: Any, seat: int) -> Sequence[float]:
        if self._tensor is None:
            return hashed_features([seat, self._known(view, seat)])
        return list(getattr(view, self._tensor)(seat))

    def guess(self, view: Any, seat: int, seed: int) -> Any:
        import pyspiel

        if self._is_open:
            return view
        sampler = pyspiel.UniformProbabilitySampler(seed % 2**31, 0.0, 1.0)
        return view.resample_from_infostate(seat, sampler)

    def describe(self, state: Any, seat: int, is_live: bool) -> Any:
        """Another referee's state, as the view that Parlor reads."""
        return {"history": state.history()} if is_live else json.loads(self.json(state, seat))

    def read(self, sent: Any, seat: int) -> Sight:
        history = sent.get("history")
        if history is None and self._is_open and self._has_recall:
            history = re.findall(r"\d+", sent["information_state"])
        refusal = UsageError("only a Match, or OpenSpiel's own state, says enough in this game")
        if history is None or not self.is_expandable:
            raise refusal
        state = self.start()
        for action in map(int, history):
            if action not in state.legal_actions():
                raise refusal
            state.apply_action(action)
        if state.current_player() != seat:
            raise UsageError("it is not its turn")
        if "history" not in sent and self._known(state, seat) != sent["information_state"]:
            raise refusal
        return self.sight(state, seat, True)

    def number_of(self, state: Any, action: int) -> int:
        """Parlor's number for one of OpenSpiel's moves."""
        return int(state.legal_actions().index(action) if self._is_renumbered else action)

    def _can_resample(self) -> bool:
        """Only trying tells."""
        state, rng = self.start(), random.Random(0)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        try:
            with _silenced():
                return self.guess(state, state.current_player(), 0) is not None
        except (RuntimeError, TypeError):
            return False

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
        if self._has_observation:
            return str(state.observation_string(seat))
        # Without the moves that the others have already made in this round.
        return str(state.simultaneous_game_state() if self._is_simultaneous else state)


@contextmanager
def _silenced() -> Iterator[None]:
    """OpenSpiel prints each exception that it raises."""
    with open(os.devnull, "wb") as nowhere:
        saved = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)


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
