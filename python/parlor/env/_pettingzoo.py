"""Every seat of a game, through PettingZoo's AEC API."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._game import Game, seed_or_random
from . import _common
from ._handle import Handle


class TableEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, and all stay until the game ends.

    An agent that is not to move has an empty mask. It observes what it saw on its last turn, or
    with `fresh_observations` what it knows now.
    """

    def __init__(
        self,
        game: Game,
        encoding: str | None,
        illegal: str,
        fresh_observations: bool,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.game, self.encoding = game, game.encoding(encoding)
        self.metadata = {
            "name": game.name,
            "render_modes": _common.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = _common.one_of("render_mode", render_mode, [None, *_common.RENDER_MODES])
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.agents: list[str] = []
        outputs = self.encoding.outputs
        self.action_spaces = {agent: spaces.Discrete(outputs) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_common.feature_space(self.encoding),
                action_mask=spaces.Box(0, 1, (outputs,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._is_strict = _common.is_strict(illegal)
        self._handle = Handle(partial(_common.alone, self.encoding))
        self._is_fresh = fresh_observations
        self._is_seeded = False
        self._features: dict[str, NDArray[np.float32]] = {}
        self._masks: dict[str, NDArray[np.int8]] = {}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._handle.native.reset(
            None if seed is None and self._is_seeded else seed_or_random(seed)
        )
        self._is_seeded = True
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._features = {}
        self._look()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ValueError("no game is in progress: call reset")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = _common.checked_action(action, self._masks[agent], self._is_strict)
        payoffs = self._handle.native.step(action)
        if payoffs is None:
            self._look()
            return
        self.rewards = dict(zip(self.agents, payoffs, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)
        self._masks = {}
        if self._handle.native.is_forfeited():
            self.infos[agent] = {"illegal_action": True}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        features, mask = self._features.get(agent), self._masks.get(agent)
        if mask is None:
            _common.one_of("agent", agent, self.possible_agents)
            seat = self.possible_agents.index(agent)
            if self._is_fresh and (fresh := self._handle.native.observe_waiting(seat)) is not None:
                features = np.frombuffer(fresh, np.float32)
        if features is None:
            features = np.zeros(self.encoding.inputs, np.float32)
        if mask is None:
            mask = np.zeros(self.encoding.outputs, np.int8)
        return {"observation": features.copy(), "action_mask": mask.copy()}

    def moves(self) -> list[str | None]:
        """The move that each action stands for now, or None where it is not legal."""
        return self._handle.native.moves()

    def render(self) -> str | None:
        return _common.rendered(self._handle.native, self.render_mode)

    def close(self) -> None:
        self._handle.close()

    def _look(self) -> None:
        seat, features, mask = self._handle.native.observe()
        self.agent_selection: str = self.possible_agents[seat]
        self._features[self.agent_selection] = np.frombuffer(features, np.float32)
        self._masks = {self.agent_selection: np.frombuffer(mask, np.int8)}
        if self.render_mode == "human":
            self.render()
