"""One seat of a game, through Gymnasium's API."""

from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._game import Game, seed_or_random
from . import _common
from ._handle import Handle


class SeatEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """The info holds `action_mask`, `seat` and `illegal_action`.

    The step that ends a game repeats the last observation and mask. A game that would end before
    your first move is passed over.
    """

    metadata = {"render_modes": _common.RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        game: Game,
        opponents: _common.Opponents,
        seat: int | None,
        encoding: str | None,
        illegal: str,
        render_mode: str | None,
    ) -> None:
        self.game, self.encoding = game, game.encoding(encoding)
        self.render_mode = _common.one_of("render_mode", render_mode, [None, *_common.RENDER_MODES])
        self.observation_space = _common.feature_space(self.encoding)
        self.action_space = gymnasium.spaces.Discrete(self.encoding.outputs)
        self._is_strict = _common.is_strict(illegal)
        seat = _common.checked_seat(seat, game)
        self._handle = Handle(partial(opponents.single, self.encoding, seat))
        self._is_seeded = False
        self._mask = np.ones(self.encoding.outputs, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        seed = None if seed is None and self._is_seeded else seed_or_random(seed)
        super().reset(seed=seed)
        self._handle.native.reset(seed)
        self._is_seeded = True
        return self._look()

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        action = _common.checked_action(action, self._mask, self._is_strict)
        payoffs = self._handle.native.step(action)
        observation, info = self._look()
        reward = 0.0 if payoffs is None else payoffs[info["seat"]]
        return observation, reward, payoffs is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as sb3-contrib asks for it."""
        return self._mask.astype(np.bool_)

    def moves(self) -> list[str | None]:
        """The move that each action stands for now, or None where it is not legal."""
        return self._handle.native.moves()

    def render(self) -> Any:
        return _common.rendered(self._handle.native, self.render_mode)

    def close(self) -> None:
        self._handle.close()

    def _look(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        native = self._handle.native
        seat, features, mask = native.observe()
        self._mask = np.frombuffer(mask, np.int8)
        if self.render_mode == "human":
            self.render()
        info = {
            "action_mask": self._mask.copy(),
            "seat": seat,
            "illegal_action": native.is_forfeited(),
        }
        return np.frombuffer(features, np.float32), info
