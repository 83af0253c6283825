"""The search that a game gets from its rules alone."""

from pathlib import Path

import pytest

import parlor

GAMES = Path(__file__).parent / "games"
SKULL, TIC_TAC_TOE = str(GAMES / "skull.py"), str(GAMES / "tic_tac_toe.py")


def standing(game, agent, other, games):
    agents = [f"own={agent}", other]
    result = parlor.tournament(game, agents, format="gauntlet", games=games, seed=1)
    [own] = [row for row in result["standings"] if row["agent"] == "own"]
    assert own["forfeits"] == 0
    return own


@pytest.mark.parametrize("other", ["random", f"py:{TIC_TAC_TOE}:perfect"])
def test_it_never_loses_at_tic_tac_toe(other):
    own = standing(TIC_TAC_TOE, "champion:solve=false", other, 100)
    assert own["wins"] + own["draws"] == 100


def test_it_follows_a_game_that_has_no_sampler():
    assert standing("openspiel:phantom_ttt", "champion:simulations=200", "random", 30)["wins"] > 18


def test_it_keeps_track_of_skull_for_whole_games():
    assert standing(SKULL, "champion:simulations=1", f"py:{SKULL}:steady", 24)["games"] == 24


class Safe(parlor.Rules):
    """Its view gives no hint of how near a guess at the deal has come."""

    def start(self):
        return ()

    def turn(self, state):
        return parlor.CHANCE if len(state) < 8 else parlor.OVER if len(state) == 10 else 0

    def chance_outcomes(self, state):
        return [(digit, 1) for digit in range(50)]

    def view(self, state, seat):
        return hex(hash(state[:8]) % 2**28)[2:]

    def legal_actions(self, view):
        return [0, 1]

    def apply(self, state, action):
        return (*state, action)

    def payoff(self, state, seat):
        return 1 if state[-1] == seat else -1


def test_it_says_before_play_that_it_needs_a_sampler():
    with pytest.raises(ValueError, match="give the game a sampler.*guess in Python"):
        parlor.tournament(Safe(), ["champion", "random"], out="run")
    assert not Path("run").exists()


class Walk(parlor.Rules):
    """For one player: ten times, a die is thrown, and the move that names it scores."""

    def seats(self):
        return 1

    def start(self):
        return (10, 0, None)

    def turn(self, state):
        return parlor.OVER if state[0] == 0 else parlor.CHANCE if state[2] is None else 0

    def chance_outcomes(self, state):
        return [(face, 1) for face in range(3)]

    def view(self, state, seat):
        return state

    def legal_actions(self, view):
        return range(3)

    def apply(self, state, action):
        left, points, die = state
        return (left, points, action) if die is None else (left - 1, points + (action == die), None)

    def payoff(self, state, seat):
        return state[1]


def test_a_game_for_one_is_searched_and_learned():
    game = parlor.Game(Walk())
    run = parlor.train(game, iterations=20, set={"samples": 2048})
    model, [alone] = run.model, run["gauntlet"]
    assert alone["opponent"] == "random" and alone["mean_payoff"] > 5
    agents = {"plain": "champion", "guided": f"champion:model={model}", "random": "random"}
    result = parlor.tournament(game, agents, games=20)
    points = {row["agent"]: row["mean_payoff"] for row in result["standings"]}
    assert min(points["plain"], points["guided"]) > 9 and points["random"] < 5


def test_a_trained_network_guides_the_coach_and_the_exploiter():
    game = parlor.Game(SKULL)
    model = parlor.train(game, iterations=2, set={"evaluation.closing_games": 4}).model
    advice = parlor.advise(game, game.match(seed=1), f"champion:model={model},simulations=20")
    assert {move["action"] for move in advice["moves"]} == {"rose", "skull"}
    assert all(0 <= move["win_chance"] <= 1 for move in advice["moves"])
    found = parlor.exploit("openspiel:connect_four", "random", games=4)
    assert found["method"] == "search"
