import numpy as np
import pytest
from support import any_move, by_agent, command

import parlor


def test_self_play_gives_each_move_with_its_movers_payoff():
    data = parlor.self_play("leduc", [any_move, "solver"], games=500, seed=1)
    rows = np.arange(len(data.action))
    assert data.observation.shape == (len(rows), parlor.Game("leduc").encoding().inputs)
    assert data["action_mask"][rows, data.action].all()
    # The first two inputs are the seat.
    assert (data.observation[rows, data.seat] == 1).all()
    payoffs = np.zeros((500, 2))
    payoffs[data.game, data.seat] = data.payoff
    assert (payoffs.sum(axis=1) == 0).all() and payoffs[:, 1].mean() > 0.3
    again = parlor.self_play("leduc", [any_move, "solver"], games=500, seed=1, threads=1)
    np.testing.assert_equal(dict(again), dict(data))


def test_a_move_that_has_no_output_is_refused_or_kept():
    with pytest.raises(ValueError, match="sampler played .* 'classic', or set keep_unencoded"):
        parlor.self_play("coyote", "sampler", games=5)
    marked = parlor.self_play("coyote", "sampler", games=5, keep_unencoded=True)
    whole = parlor.self_play("coyote", "sampler", games=5, encoding="classic")
    assert (marked.seat == whole.seat).all() and (marked.payoff == whole.payoff).all()
    assert (marked.action == -1).any() and (whole.action >= 0).all()


def test_outside_code_gets_a_drawn_seed_that_repeats_its_games():
    one, other = (parlor.self_play("leduc", any_move, games=20) for _ in range(2))
    assert one.seed != other.seed and parlor.self_play("leduc", "random", games=1).seed == 0
    np.testing.assert_equal(dict(parlor.self_play("leduc", any_move, 20, seed=one.seed)), dict(one))


@pytest.mark.parametrize(
    ("game", "games"), [("leduc", 10**9), ("rps:rounds=100000,target=0", 1000)]
)
def test_too_many_games_are_refused_quickly(game, games):
    with pytest.raises(ValueError, match="limit of 4 GB"):
        parlor.self_play(game, "random", games)


def test_a_saved_network_plays_the_softmax_of_its_outputs():
    rng = np.random.default_rng(0)
    shapes = [(5, 9), (2, 5)]
    layers = [(rng.normal(size=shape), rng.normal(size=shape[0])) for shape in shapes]
    data = parlor.self_play("kuhn", parlor.save_model("kuhn", layers, "new/m"), games=30_000)
    for view in np.unique(data.observation, axis=0):
        logits = layers[1][0] @ np.maximum(layers[0][0] @ view + layers[0][1], 0) + layers[1][1]
        bets = data.action[(data.observation == view).all(axis=1)]
        chance = 1 / (1 + np.exp(logits[0] - logits[1]))
        assert bets.mean() == pytest.approx(chance, abs=2 / len(bets) ** 0.5)


def test_a_pytorch_imitation_plays_in_the_command_line():
    import torch
    from torch import nn

    torch.manual_seed(0)
    torch.set_num_threads(1)
    data = parlor.self_play("leduc", "solver", games=3000)
    inputs, mask, action = map(torch.from_numpy, (data.observation, data.action_mask, data.action))
    body = nn.Sequential(nn.Linear(inputs.shape[1], 32), nn.ReLU(), nn.Dropout(0.0))
    network = nn.Sequential(body, nn.Linear(32, 3, bias=False))
    optimiser = torch.optim.Adam(network.parameters(), 0.03)
    for _ in range(100):
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(inputs).masked_fill(~mask, -1e9), action).backward()
        optimiser.step()
    parlor.save_model("leduc", network, "mine.safetensors")
    results = command(
        "tournament", "leduc", "mine=model:mine.safetensors", "random", "--games", 4000
    )
    assert by_agent(results)["mine"]["mean_payoff_low"] > 0.4

    with pytest.raises(ValueError, match="Linear, Tanh, Linear"):
        parlor.save_model("leduc", nn.Sequential(body[0], nn.Tanh(), network[1]), "other")


@pytest.mark.parametrize(
    ("layers", "words"),
    [
        ([(np.ones((9, 2)), np.ones(2))], r"\(N, 9\)"),
        ([(np.ones((3, 9)), np.ones(3))], "2 outputs"),
        ([(np.full((2, 9), np.nan), np.ones(2))], "finite"),
        ([], "2 outputs"),
    ],
)
def test_a_network_that_does_not_fit_is_refused(layers, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        parlor.save_model("kuhn", layers, "model")
    assert not list(tmp_path.iterdir())
