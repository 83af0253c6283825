"""The peers' side of each comparison. Run as `python -m benchmarks.peers FUNCTION JSON`."""

import itertools
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import pyspiel

LEDUC = pyspiel.load_game("leduc_poker")


def rate(work: Callable[[], object], units: int, seconds: float = 1.5) -> float:
    """Units a second, by the median of at least three calls after one to warm up."""
    work()
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return units / statistics.median(times)


def cfr_plus() -> float:
    """The first 100 iterations. Building the solver is not timed."""
    solvers = [pyspiel.CFRPlusSolver(LEDUC) for _ in range(4)]

    def solve() -> None:
        solver = solvers.pop()
        for _ in range(100):
            solver.evaluate_and_update_policy()

    return rate(solve, 100, seconds=0)


def rollouts() -> float:
    """The one loop of random games that never leaves C++.

    Python reaches the rollout evaluator only through a search, which with one simulation evaluates
    just its root. That root cannot be a chance node, so the games start from each deal.
    """
    each = 5000
    evaluator = pyspiel.RandomRolloutEvaluator(each, 0)
    bot = pyspiel.MCTSBot(LEDUC, evaluator, 2.0, 1, 100, False, 0, False)
    start = LEDUC.new_initial_state()
    deals = [start.child(a).child(b) for a, b in itertools.permutations(range(6), 2)]
    return rate(lambda: [bot.mcts_search(deal) for deal in deals], each * len(deals))


def whole_games() -> dict[str, float]:
    """Games from before the deal, by each route."""
    games = 5000
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def with_bots() -> None:
        for seed in range(games):
            pyspiel.evaluate_bots(LEDUC.new_initial_state(), bots, seed)

    def in_python() -> None:
        for _ in range(games):
            state = LEDUC.new_initial_state()
            # Leduc's chance outcomes are equally likely, and are listed as legal actions.
            while legal := state.legal_actions():
                state.apply_action(legal[int(random.random() * len(legal))])
            state.returns()

    return {"evaluate_bots": rate(with_bots, games), "a Python loop": rate(in_python, games)}


def network_like(model: str) -> Any:
    """A PyTorch network of the same shape as a Parlor model."""
    from safetensors.torch import load_file
    from torch import nn

    tensors = load_file(model)
    layers: list[Any] = []
    for index in range(len(tensors) // 2):
        outputs, inputs = tensors[f"layers.{index}.weight"].shape
        layers += [nn.Linear(inputs, outputs), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers[:-1])


def forward(model: str) -> dict[str, float]:
    """Passes a second at batch 1, by each route."""
    import torch

    torch.set_num_threads(1)
    network = network_like(model).eval()
    states = list(torch.rand(1000, 1, network[0].in_features))
    *hidden, last = [(one.bias.detach(), one.weight.detach().T) for one in network[::2]]

    def bare(state: Any) -> Any:
        for bias, weight in hidden:
            state = torch.addmm(bias, state, weight).relu_()
        return torch.addmm(last[0], state, last[1])

    def passes(route: Any) -> float:
        return rate(lambda: [route(state) for state in states], len(states))

    with torch.inference_mode():
        return {"nn.Sequential": passes(network), "bare operators": passes(bare)}


def training_step(model: str, batch: int, threads: int) -> dict[str, float]:
    """Samples a second through Adam on the squared error, by each route."""
    import torch

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)

    def samples(fused: bool) -> float:
        network = network_like(model)
        adam = torch.optim.Adam(network.parameters(), fused=fused)
        inputs = torch.rand(batch, network[0].in_features)
        targets = torch.rand(batch, network[-1].out_features) - 0.5

        def step() -> None:
            adam.zero_grad()
            loss: Any = torch.nn.functional.mse_loss(network(inputs), targets)
            loss.backward()
            adam.step()

        return rate(step, batch)

    return {"Adam": samples(False), "fused Adam": samples(True)}


def deep_cfr(goal: float, cap: float, settings: dict[str, Any]) -> dict[str, float]:
    """Runs Deep CFR until its exploitability is at most `goal`, or it has used `cap` seconds.

    It is charged for its iterations and for one fit of its policy network, as if it knew when to
    stop. The earlier fits, which the last one builds on, and all evaluations are free.
    """
    import torch
    from open_spiel.python import policy
    from open_spiel.python.pytorch.deep_cfr import DeepCFRSolver

    # Networks this small are slower on more threads.
    torch.set_num_threads(1)
    solver = DeepCFRSolver(LEDUC, **settings)
    fit_policy, solver._learn_strategy_network = solver._learn_strategy_network, lambda: None

    def over_legal_moves(state: Any) -> dict[int, float]:
        chances = solver.action_probabilities(state)
        return {action: float(chance / sum(chances.values())) for action, chance in chances.items()}

    iterating, best = 0.0, float("inf")
    while True:
        start = time.perf_counter()
        solver.solve()
        iterating += time.perf_counter() - start
        start = time.perf_counter()
        fit_policy()
        seconds = iterating + time.perf_counter() - start
        table = policy.tabular_policy_from_callable(LEDUC, over_legal_moves)
        reached = pyspiel.exploitability(LEDUC, policy.python_policy_to_pyspiel_policy(table))
        best = min(best, reached)
        print(f"    Deep CFR: exploitability {reached:.3f} at {seconds:.0f} s", file=sys.stderr)
        if best <= goal or seconds >= cap:
            return {"seconds": seconds, "exploitability": best}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
