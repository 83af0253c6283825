"""One seat in each of many games, through Gymnasium's vector API."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._checks import MAX_SEED, thread_count, whole_number
from .._game import Game, seed_or_random
from . import _common
from ._handle import Handle

MAX_ENVS = 100_000
# What `call` can reach: methods that answer for every game, and attributes that all have alike.
METHODS = ("action_masks", "moves", "render")
SHARED = (
    "action_space",
    "observation_space",
    "game",
    "encoding",
    "metadata",
    "render_mode",
    "spec",
)

Array = NDArray[Any]


class VectorSeatEnv(VectorEnv[NDArray[np.float32], Any, Array]):
    """Steps as a `SyncVectorEnv` of `parlor.env.gymnasium` would, with any number of threads."""

    def __init__(
        self,
        game: Game,
        opponents: _common.Opponents,
        num_envs: int,
        seat: int | None,
        encoding: str | None,
        illegal: str,
        autoreset_mode: object,
        render_mode: str | None,
        threads: int | None,
    ) -> None:
        self.game, self.encoding = game, game.encoding(encoding)
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS)
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        modes = [known.value for known in AutoresetMode]
        self.autoreset_mode = AutoresetMode(_common.one_of("autoreset_mode", mode, modes))
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": ["ansi"]}
        self.render_mode = _common.one_of("render_mode", render_mode, [None, "ansi"])
        self.single_observation_space = _common.feature_space(self.encoding)
        self.single_action_space = spaces.Discrete(self.encoding.outputs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._is_strict = _common.is_strict(illegal)
        seat, threads = _common.checked_seat(seat, game), thread_count(threads)
        restarts_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        make = partial(
            opponents.batch, self.encoding, seat, self.num_envs, restarts_at_once, threads
        )
        self._handle = Handle(make)
        self._is_seeded = False
        self._is_waiting = np.ones(self.num_envs, np.bool_)
        self._attributes: dict[str, tuple[Any, ...]] = {}
        self._seats = np.zeros(self.num_envs, np.int64)
        self._observations = np.zeros((self.num_envs, self.encoding.inputs), np.float32)
        self._masks = np.zeros((self.num_envs, self.encoding.outputs), np.int8)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Game `i` gets the seed `seed + i`, or its own from a list.

        With `options={"reset_mask": mask}`, only the games that the mask chooses begin again.
        """
        chosen = self._chosen((options or {}).get("reset_mask"))
        if seed is None:
            seed = [None] * self.num_envs
        elif not isinstance(seed, Sequence):
            first = whole_number("seed", seed, 0, MAX_SEED - self.num_envs)
            super().reset(seed=first)
            seed = range(first, first + self.num_envs)
        seeds = [None if one is None and self._is_seeded else seed_or_random(one) for one in seed]
        self._handle.native.reset(seeds, chosen.tolist())
        self._is_seeded, self._is_waiting = True, self._is_waiting & ~chosen
        self._look()
        return self._observations.copy(), self._infos(chosen, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[NDArray[np.float32], Array, Array, Array, dict[str, Any]]:
        native, actions = self._handle.native, self._checked(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED and self._is_waiting.any():
            raise ValueError('a game is over: call reset(options={"reset_mask": terminations})')
        rewards, raw_ends, raw_forfeits = native.step(actions.tobytes())
        ends, forfeits = np.frombuffer(raw_ends, np.bool_), np.frombuffer(raw_forfeits, np.bool_)
        finals = {}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._is_waiting = ends.copy()
        elif ends.any():
            finals = self._finals(ends, forfeits)
        self._look()
        infos = self._infos(np.ones(self.num_envs, np.bool_), forfeits) | finals
        truncations = np.zeros(self.num_envs, np.bool_)
        return (
            self._observations.copy(),
            np.frombuffer(rewards, np.float64),
            ends,
            truncations,
            infos,
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game. No row is empty."""
        return self._masks.astype(np.bool_)

    def moves(self) -> list[list[str | None]]:
        """For each game, the move that each action stands for now, or None if it is not legal."""
        return self._handle.native.moves()

    def render(self) -> Any:
        return tuple(self._handle.native.render() if self.render_mode else [None] * self.num_envs)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, the attribute `name` of a single environment, or that method's result."""
        if name in self._attributes:
            values = self._attributes[name]
            return tuple(value(*args, **kwargs) if callable(value) else value for value in values)
        if name in METHODS:
            return tuple(getattr(self, name)(*args, **kwargs))
        if name in SHARED:
            return (getattr(self, f"single_{name}" if "space" in name else name),) * self.num_envs
        known = ", ".join([*METHODS, *SHARED, *self._attributes])
        raise AttributeError(f"these games have no '{name}' to call: they have {known}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Gives each game an attribute of your own: one of a list, or else the same value."""
        if name in METHODS + SHARED:
            raise AttributeError(f"'{name}' cannot be changed: make another environment")
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise ValueError(f"there are {len(values)} values: give {self.num_envs}")
        self._attributes[name] = tuple(values)

    def close_extras(self, **kwargs: Any) -> None:
        self._handle.close()

    def _chosen(self, reset_mask: Any) -> NDArray[np.bool_]:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.array(reset_mask)
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask is {reset_mask!r}: give {self.num_envs} booleans")
        if not (self._is_seeded or chosen.all()):
            raise ValueError("some games have not begun: call reset without reset_mask first")
        return chosen

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"the actions are of type {given.dtype}: give whole numbers")
        if given.shape != (self.num_envs,):
            raise ValueError(f"the actions have shape {given.shape}: give ({self.num_envs},)")
        if self._is_strict:
            is_open = self._masks[np.arange(self.num_envs), given % self.encoding.outputs]
            for game in np.flatnonzero((is_open == 0) & ~self._is_waiting):
                _common.checked_action(given[game], self._masks[game], is_strict=True)
        return given.astype(np.int64, copy=False)

    def _look(self) -> None:
        seats, features, masks = self._handle.native.observe()
        self._seats = np.frombuffer(seats, np.int64)
        self._observations = np.frombuffer(features, np.float32).reshape(self.num_envs, -1)
        self._masks = np.frombuffer(masks, np.int8).reshape(self.num_envs, -1)

    def _infos(self, games: NDArray[np.bool_], forfeits: NDArray[np.bool_]) -> dict[str, Any]:
        """Gymnasium's `_key` says which games have that key. No two arrays share their memory."""
        infos: dict[str, Array] = {
            "action_mask": self._masks,
            "seat": self._seats,
            "illegal_action": forfeits,
        }
        present = {f"_{key}": games for key in infos}
        return {key: array.copy() for key, array in (infos | present).items()}

    def _finals(self, ends: NDArray[np.bool_], forfeits: NDArray[np.bool_]) -> dict[str, Any]:
        """What single environments would return as they end, which repeats their last turn."""
        observations = np.empty(self.num_envs, object)
        observations[ends] = np.fromiter(self._observations[ends], object)
        return {
            "final_obs": observations,
            "_final_obs": ends.copy(),
            "final_info": self._infos(ends, forfeits),
            "_final_info": ends.copy(),
        }
