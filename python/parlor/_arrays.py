"""Arrays out to train on, and trained weights back in."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agents import Agents, Call
from ._game import GameLike, as_game

# These do nothing to one row of inputs, once training is over.
IDLE_MODULES = ("Dropout", "Flatten", "Identity")


class Samples(dict[str, NDArray[Any]]):
    """Arrays with a row for each move, in the order of play. Each key is an attribute too."""

    observation: NDArray[np.float32]
    """What the mover saw."""
    action_mask: NDArray[np.bool_]
    """Which outputs were open."""
    action: NDArray[np.int64]
    """The output that stands for the move made, or -1 if it has none."""
    seat: NDArray[np.int64]
    game: NDArray[np.int64]
    """The game's number, from 0."""
    payoff: NDArray[np.float32]
    """What the mover got at the end of that game."""
    seed: int
    """The seed that repeats these games. It is no key."""

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in self:
            raise AttributeError(f"there is no array '{name}': use one of {', '.join(self)}")
        return self[name]


def self_play(
    game: GameLike,
    agents: Agents,
    games: int = 1000,
    *,
    encoding: str | None = None,
    keep_unencoded: bool = False,
    move_time: float | None = None,
    start_time: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Samples:
    """Lets agents play, and returns their moves as arrays.

    One agent fills every seat. Several take the seats in order, and repeat until the table is full.
    A move for which the encoding has no output is refused. With `keep_unencoded` it gets a row
    whose action is -1. The seed is 0 by default, or is drawn if a bot or Python code plays.
    """
    game = as_game(game)
    call, shape = Call(game._registry), game.encoding(encoding)
    settings: dict[str, Any] = {
        "game": game.spec,
        "agents": call.agents(agents),
        "encoding": encoding,
    }
    settings.update(games=games, seed=seed, keep_unencoded=keep_unencoded)
    settings.update(move_time=move_time, start_time=start_time)
    raw, seed = call.self_play(settings, threads, progress)
    samples = Samples(
        observation=np.frombuffer(raw["observation"], np.float32).reshape(-1, shape.inputs),
        action_mask=np.frombuffer(raw["action_mask"], np.bool_).reshape(-1, shape.outputs),
        action=np.frombuffer(raw["action"], np.int64),
        seat=np.frombuffer(raw["seat"], np.int64),
        game=np.frombuffer(raw["game"], np.int64),
        payoff=np.frombuffer(raw["payoff"], np.float32),
    )
    samples.seed = seed
    return samples


def save_model(
    game: GameLike, network: Any, path: str | os.PathLike[str], *, encoding: str | None = None
) -> Path:
    """Writes a network as a model that Parlor plays, and returns its path.

    `network` is a `torch.nn.Sequential`, or a list, of `Linear` layers with a `ReLU` between each
    two. Without PyTorch, give a list of (weight, bias), each weight of shape (outputs, inputs).
    The last layer gives logits, and the model samples from their softmax over the open outputs.
    """
    target = as_game(game).encoding(encoding)
    layers, inputs = [], target.inputs
    for index, (weight, bias) in enumerate(_layers(network)):
        weight, bias = np.asarray(weight, np.float32), np.asarray(bias, np.float32)
        if bias.ndim != 1 or weight.shape != (len(bias), inputs):
            raise ValueError(
                f"layer {index} has a weight of shape {weight.shape} and a bias of shape "
                f"{bias.shape}: for the encoding '{target.name}' make them (N, {inputs}) and (N,)"
            )
        layers.append((weight.ravel().tolist(), bias.tolist()))
        inputs = len(bias)
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    target._native.save_model(layers, path)
    return path


def _layers(network: Any) -> list[tuple[ArrayLike, ArrayLike]]:
    if isinstance(network, list | tuple) and not any(map(_is_module, network)):
        return [(weight, bias) for weight, bias in network]
    modules = [module for module in _modules([network]) if _kind(module) not in IDLE_MODULES]
    kinds = [_kind(module) for module in modules]
    if kinds != ["Linear", "ReLU"] * (len(kinds) // 2) + ["Linear"]:
        raise ValueError(
            f"this network is made of {', '.join(kinds)}: "
            "give a Sequential of Linear layers, with a ReLU between each two"
        )
    return [_weight_and_bias(linear) for linear in modules[::2]]


def _modules(parts: Iterable[Any]) -> Iterator[Any]:
    """Only a Sequential is opened: another module's `forward` could do anything."""
    for part in parts:
        if isinstance(part, list | tuple) or _kind(part) == "Sequential":
            yield from _modules(part)
        else:
            yield part


def _is_module(part: Any) -> bool:
    return hasattr(part, "forward")


def _kind(module: Any) -> str:
    return type(module).__name__


def _weight_and_bias(linear: Any) -> tuple[ArrayLike, ArrayLike]:
    bias = [0.0] * linear.out_features if linear.bias is None else linear.bias.tolist()
    return linear.weight.tolist(), bias
