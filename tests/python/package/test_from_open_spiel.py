import json

import numpy as np
import pandas as pd
import pyspiel
import pytest
from support import by_agent

import parlor


@pytest.mark.parametrize(
    ("name", "iterations"),
    [("kuhn_poker(players=3)", 200), ("liars_dice(dice_sides=4)", 30), ("leduc_poker", 20)],
)
def test_cfr_plus_reaches_the_nash_conv_of_openspiels_solver(name, iterations):
    theirs = pyspiel.load_game(name)
    solver = pyspiel.CFRPlusSolver(theirs)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    ours = parlor.solve(parlor.Game.from_open_spiel(theirs), iterations)
    expected = pyspiel.nash_conv(theirs, solver.average_policy())
    assert ours.nash_conv == pytest.approx(expected, abs=1e-6)
    policy = json.loads(ours.model.read_text())["policy"]
    table = pyspiel.TabularPolicy({key: list(map(tuple, row)) for key, row in policy.items()})
    assert pyspiel.nash_conv(theirs, table) == pytest.approx(ours.nash_conv, abs=1e-9)


def test_a_game_is_trained_and_its_model_is_kept_to_it():
    game = parlor.Game.from_open_spiel("kuhn_poker")
    run = parlor.train(game, iterations=40)
    assert run.exploitability < 0.15
    with pytest.raises(ValueError, match="this model plays kuhn_poker"):
        parlor.tournament(parlor.Game.from_open_spiel("kuhn_poker(players=3)"), [run.model] * 2)


def test_a_large_game_is_played_through_openspiel():
    def stacker(view, legal, rng):
        assert view["moves"][legal[0]] in (f"x{legal[0]}", f"o{legal[0]}")
        return legal[0]

    game = parlor.Game.from_open_spiel(pyspiel.load_game("connect_four"))
    assert game.expanded_nodes is None
    results = parlor.tournament(game, [stacker, "random"], games=100, seed=0)
    assert by_agent(results)["stacker"]["win_rate_low"] > 0.5


def test_a_game_with_too_many_moves_to_number_is_played():
    match = parlor.Game.from_open_spiel("colored_trails", max_nodes=0).match(seed=0)
    while not match.over:
        assert list(match.view()["moves"]) == match.legal
        match.play(match.legal[-1])
    assert len(match.payoffs) == 3


def test_simultaneous_moves_are_taken_in_turn_and_hidden():
    solution = parlor.solve(parlor.Game.from_open_spiel("matrix_rps"), 100)
    assert solution.information_states == 2
    assert solution.values == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize("name", ["hearts", "crazy_eights", "spades", "matrix_pd"])
def test_the_highest_payoff_wins_a_general_sum_game(name):
    game = parlor.Game.from_open_spiel(name, max_nodes=0)
    results = parlor.tournament(game, {"a": "random", "b": "random"}, games=8)
    assert results.ranked_by == "mean_payoff"
    for row in results.table("games"):
        payoffs = [row[f"payoff_{seat}"] for seat in range(game.seats)]
        best = "win" if min(payoffs) < max(payoffs) else "draw"
        for seat, payoff in enumerate(payoffs):
            assert row[f"outcome_{seat}"] == (best if payoff == max(payoffs) else "loss")


@pytest.mark.parametrize("name", ["hearts", "spades", "tiny_bridge_2p"])
def test_a_log_whose_outcomes_went_by_sign_still_opens(name):
    game = parlor.Game.from_open_spiel(name, max_nodes=0)
    results = parlor.tournament(game, {"a": "random", "b": "random"}, games=8)
    log = pd.read_csv(results.out / "games.csv", dtype=str, keep_default_na=False)
    for seat in range(game.seats):
        signs = np.sign(log[f"payoff_{seat}"].astype(float))
        log[f"outcome_{seat}"] = signs.map({1: "win", 0: "draw", -1: "loss"})
    log.to_csv(results.out / "games.csv", index=False)
    assert parlor.tournament(game, out=results.out, resume=True).standings == results.standings


def test_partners_do_not_beat_each_other():
    game = parlor.Game.from_open_spiel("tiny_bridge_2p", max_nodes=0)
    results = parlor.tournament(game, {"a": "random", "b": "random"}, games=20)
    assert results.ranked_by == "mean_payoff"
    assert all(row["draws"] == row["games"] for row in results.standings)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name", ["bridge_uncontested_bidding", "negotiation", "tarok", "zerosum(game=negotiation())"]
)
def test_a_game_that_draws_its_own_chance_is_dealt_by_the_seed(name):
    game = parlor.Game.from_open_spiel(name)
    deals = [game.match(seed).view(0)["information_state"] for seed in (*range(10), 0)]
    assert len(set(deals)) == 10 and deals[0] == deals[-1]


@pytest.mark.parametrize(
    ("game", "error", "words"),
    [(3, TypeError, "not an OpenSpiel game"), ("mfg_garnet", ValueError, "in turns")],
)
def test_what_cannot_be_played_is_refused(game, error, words):
    with pytest.raises(error, match=words):
        parlor.Game.from_open_spiel(game)
