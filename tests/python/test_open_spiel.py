"""OpenSpiel agrees with `parlor solve`."""

import json
from pathlib import Path

import pyspiel
import pytest
from common import binary, parlor
from numpy.random import RandomState
from open_spiel.python.algorithms import discounted_cfr
from open_spiel.python.policy import TabularPolicy, python_policy_to_pyspiel_policy

GAMES = ["kuhn", "leduc"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("algorithm", ["cfr", "cfr+", "dcfr"])
def test_open_spiel_scores_our_policy_the_same(tmp_path, name, algorithm):
    ours = parlor("solve", name, "--algorithm", algorithm, "--iterations", 100, "--out", tmp_path)
    table = json.loads((tmp_path / "policy.json").read_text())["policy"]
    game = pyspiel.load_game(f"{name}_poker")
    policy = pyspiel.TabularPolicy({key: list(map(tuple, row)) for key, row in table.items()})

    assert table.keys() == TabularPolicy(game).state_lookup.keys()
    assert pyspiel.nash_conv(game, policy) == pytest.approx(ours["nash_conv"], abs=1e-12)
    values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
    assert values == pytest.approx(ours["values"], abs=1e-12)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "algorithm, solver_class",
    [
        ("cfr", pyspiel.CFRSolver),
        ("cfr+", pyspiel.CFRPlusSolver),
        ("dcfr", discounted_cfr.DCFRSolver),
    ],
)
def test_our_solvers_find_open_spiels_policies(tmp_path, name, algorithm, solver_class):
    iterations = 10
    parlor("solve", name, "--algorithm", algorithm, "--iterations", iterations, "--out", tmp_path)
    solver = solver_class(pyspiel.load_game(f"{name}_poker"))
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    theirs = solver.average_policy()
    if isinstance(theirs, TabularPolicy):
        theirs = python_policy_to_pyspiel_policy(theirs)

    for key, row in json.loads((tmp_path / "policy.json").read_text())["policy"].items():
        assert dict(row) == pytest.approx(dict(theirs.get_state_policy(key)), abs=1e-9), key


def test_open_spiel_scores_the_liars_dice_example_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOR", str(Path(binary()).with_name("examples") / "liars_dice"))
    ours = parlor("solve", "liars_dice", "--iterations", 100, "--out", tmp_path)
    table = json.loads((tmp_path / "policy.json").read_text())["policy"]
    game = pyspiel.load_game("liars_dice")
    policy = pyspiel.TabularPolicy({key: list(map(tuple, row)) for key, row in table.items()})

    assert pyspiel.nash_conv(game, policy) == pytest.approx(ours["nash_conv"], abs=1e-9)
    values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
    assert values == pytest.approx(ours["values"], abs=1e-9)


@pytest.mark.parametrize("name", GAMES)
def test_we_score_a_policy_as_open_spiels_users_save_it(tmp_path, name):
    game = pyspiel.load_game(f"{name}_poker")
    theirs = TabularPolicy(game).copy_with_noise(alpha=0.5, random_state=RandomState(0))
    for table in [
        theirs.to_dict(),
        {key: theirs.policy_for_key(key).tolist() for key in theirs.state_lookup},
        {
            state.information_state_string(): theirs.action_probabilities(state)
            for state in theirs.states
        },
    ]:
        (tmp_path / "theirs.json").write_text(json.dumps(table))
        ours = parlor("exploit", name, f"model:{tmp_path / 'theirs.json'}")
        expected = pyspiel.nash_conv(game, python_policy_to_pyspiel_policy(theirs))
        assert ours["nash_conv"] == pytest.approx(expected, abs=1e-9)
