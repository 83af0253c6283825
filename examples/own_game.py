"""A game of your own in Python: it is solved, learned by a network, and played by a class."""

import random
from typing import Any, NamedTuple

import parlor

GOAL = 15


class Race(NamedTuple):
    total: int = 0
    mover: int = 0


class Fifteen(parlor.Rules[Race, Race]):
    """Two players take turns to add 1, 2 or 3 to a total. Whoever reaches 15 wins."""

    def start(self) -> Race:
        return Race()

    def turn(self, state: Race) -> int | parlor.Turn:
        return parlor.OVER if state.total == GOAL else state.mover

    def view(self, state: Race, seat: int) -> Race:
        return state  # Nothing is hidden.

    def legal_actions(self, view: Race) -> list[int]:
        return [step for step in (1, 2, 3) if view.total + step <= GOAL]

    def apply(self, state: Race, action: int) -> Race:
        return Race(state.total + action, 1 - state.mover)

    def payoff(self, state: Race, seat: int) -> float:
        return -1 if seat == state.mover else 1


class Copycat(parlor.Agent):
    """Adds what the other player just added. Each seat and game gets an instance of its own."""

    def __init__(self) -> None:
        self.total = 0  # After its own last move.

    def act(self, view: dict[str, Any], legal: list[str], rng: random.Random) -> str:
        copied = str(view["total"] - self.total)
        move = copied if copied in legal else rng.choice(legal)
        self.total = view["total"] + int(move)
        return move


if __name__ == "__main__":
    game = parlor.Game(Fifteen())
    solution = parlor.solve(game)
    print(solution)
    run = parlor.train(game, iterations=20)
    agents: dict[str, parlor.AgentLike] = {
        "solved": solution.model,
        "net": run.model,
        "copycat": Copycat,
    }
    print(parlor.tournament(game, agents))
