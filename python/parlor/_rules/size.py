"""Guesses quickly whether a game is small enough to list."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .dialect import Dialect

PROBES = 32
LONGEST_PROBE = 1000
# The factors by which the probes, and then the sampled levels, may overestimate a tree.
ROUGHNESS, FINER_ROUGHNESS = 3, 1.25
SAMPLE = 500
MOST_SAMPLED = 20_000

Branches: TypeAlias = Callable[[Any], Sequence[int]]


def estimate(
    dialect: Dialect, branches: Branches, limit: int, has_seen_enough: Callable[[], bool]
) -> float:
    """The number of nodes in the tree, or infinity if that is clearly more than `limit`."""
    if _by_probes(dialect, branches, ROUGHNESS * limit, has_seen_enough) > ROUGHNESS * limit:
        return math.inf
    return _by_levels(dialect, branches, FINER_ROUGHNESS * limit)


def _by_probes(
    dialect: Dialect, branches: Branches, enough: float, has_seen_enough: Callable[[], bool]
) -> float:
    """By Knuth's method: along a random game, multiply the numbers of branches.

    These games also show how many features and moves there are, so models depend on them.
    """
    rng, start, total = random.Random(0), dialect.start(), 0.0
    for _ in range(PROBES):
        state, width = start, 1.0
        for _ in range(LONGEST_PROBE):
            total += width
            if total > PROBES * enough and has_seen_enough():
                return math.inf
            actions = branches(state)
            if not actions:
                break
            width *= len(actions)
            state = dialect.child(state, rng.choice(actions))
    return total / PROBES


def _by_levels(dialect: Dialect, branches: Branches, enough: float) -> float:
    """By stochastic enumeration, which follows a sample of each level, and so finds rare depths."""
    rng, level = random.Random(0), [dialect.start()]
    width, total, sampled = 1.0, 1.0, 0
    while level and sampled < MOST_SAMPLED:
        steps = [(state, action) for state in level for action in branches(state)]
        width *= len(steps) / len(level)
        total += width
        if total > enough:
            return math.inf
        level = [dialect.child(*step) for step in rng.sample(steps, min(len(steps), SAMPLE))]
        sampled += len(level)
    return total
