"""One seat in each of many games, through Gymnasium's vector API."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import _parlor
from .._agents import Agents
from .._checks import MAX_SEED, thread_count, whole_number
from .._display import Display
from .._game import Game, seed_or_random
from . import _common

MAX_ENVS = 100_000

Array = NDArray[Any]


class VectorSeatEnv(VectorEnv[NDArray[np.float32], Any, Array]):
    """Steps as a `SyncVectorEnv` of `parlor.env.gymnasium` would, with any number of threads."""

    def __init__(
        self,
        game: Game,
        opponents: Agents,
        num_envs: int,
        seat: int | None,
        encoding: str | None,
        illegal: str,
        autoreset_mode: object,
        threads: int | None,
    ) -> None:
        self.game, self.encoding = game, game.encoding(encoding)
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS)
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        mode = AutoresetMode(_common.one_of("autoreset_mode", mode, ["NextStep", "SameStep"]))
        self.metadata = {"autoreset_mode": mode}
        self.single_observation_space = _common.feature_space(self.encoding)
        self.single_action_space = spaces.Discrete(self.encoding.outputs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._is_strict = _common.is_strict(illegal)
        self._restarts_at_once = mode is AutoresetMode.SAME_STEP
        native, names = _common.name_opponents(game, opponents, self.encoding)
        self._native: _parlor.Batch | None = _parlor.Batch(
            native,
            names,
            _common.checked_seat(seat, game),
            self.num_envs,
            self._restarts_at_once,
            thread_count(threads),
            Display(is_shown=False),
        )
        self._is_seeded = False
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self._everywhere.flags.writeable = False
        self._is_waiting = self._everywhere
        self._observations = np.zeros((self.num_envs, self.encoding.inputs), np.float32)
        self._masks = np.zeros((self.num_envs, self.encoding.outputs), np.int8)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Game `i` gets the seed `seed + i`, or its own from a list."""
        if options and "reset_mask" in options:
            raise ValueError("reset_mask is not supported: finished games restart by themselves")
        if seed is None:
            seed = [None] * self.num_envs
        elif not isinstance(seed, Sequence):
            first = whole_number("seed", seed, 0, MAX_SEED - self.num_envs)
            super().reset(seed=first)
            seed = range(first, first + self.num_envs)
        goes_on = self._is_seeded
        self._batch.reset(
            [None if one is None and goes_on else seed_or_random(one) for one in seed]
        )
        self._is_seeded, self._is_waiting = True, ~self._everywhere
        return self._look(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[NDArray[np.float32], Array, Array, Array, dict[str, Any]]:
        rewards, ends, forfeits = self._batch.step(self._checked(actions).tobytes())
        terminations, last_seen = np.frombuffer(ends, np.bool_), self._observations
        observations, infos = self._look(np.frombuffer(forfeits, np.bool_))
        if self._restarts_at_once:
            infos["final_obs"], infos["_final_obs"] = last_seen, terminations.copy()
        else:
            self._is_waiting = terminations.copy()
        truncations = np.zeros(self.num_envs, np.bool_)
        return observations, np.frombuffer(rewards, np.float64), terminations, truncations, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, with a row for each game. No row is empty."""
        return self._masks.astype(np.bool_)

    def close_extras(self, **kwargs: Any) -> None:
        self._native = None

    @property
    def _batch(self) -> _parlor.Batch:
        if self._native is None:
            raise ValueError("this environment is closed: make another")
        return self._native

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

    def _look(self, forfeits: NDArray[np.bool_]) -> tuple[NDArray[np.float32], dict[str, Any]]:
        seats, features, masks = self._batch.observe()
        self._observations = np.frombuffer(features, np.float32).reshape(self.num_envs, -1)
        self._masks = np.frombuffer(masks, np.int8).reshape(self.num_envs, -1)
        # Gymnasium's `_key` says which games have that key.
        return self._observations, {
            "action_mask": self._masks.copy(),
            "_action_mask": self._everywhere,
            "seat": np.frombuffer(seats, np.int64),
            "_seat": self._everywhere,
            "illegal_action": forfeits,
            "_illegal_action": self._everywhere,
        }
