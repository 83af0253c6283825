import traceback
from dataclasses import dataclass, field

import pytest
from pettingzoo.test import api_test
from support import any_move, by_agent

import parlor


@dataclass
class Hand:
    cards: list = field(default_factory=list)
    moves: str = ""


class Poker(parlor.Rules):
    """Kuhn's, with a state that is changed in place."""

    calls = 0

    def start(self):
        return Hand()

    def turn(self, hand):
        self.calls += 1
        if len(hand.cards) < 2:
            return parlor.CHANCE
        return len(hand.moves) % 2 if hand.moves in ("", "p", "b", "pb") else parlor.OVER

    def chance_outcomes(self, hand):
        return [(card, 1) for card in range(3) if card not in hand.cards]

    def view(self, hand, seat):
        return {"card": hand.cards[seat], "moves": hand.moves}

    def legal_actions(self, view):
        return range(2)

    def action_name(self, action):
        return ["pass", "bet"][action]

    def apply(self, hand, action):
        if len(hand.cards) < 2:
            hand.cards.append(action)
        else:
            hand.moves += "pb"[action]

    def payoff(self, hand, seat):
        if hand.moves.endswith("bp"):
            return 1 if seat == len(hand.moves) % 2 else -1
        stake = 2 if "b" in hand.moves else 1
        return stake if hand.cards[seat] > hand.cards[1 - seat] else -stake

    def payoff_range(self):
        return (-2, 2)


class Nim(parlor.Rules):
    """Take from 1 to 3, and whoever takes the last wins. Its tree is huge, but its states few."""

    def start(self):
        return (41, 0)

    def turn(self, state):
        return state[1] if state[0] else parlor.OVER

    def view(self, state, seat):
        return state[0]

    def legal_actions(self, left):
        return range(1, min(left, 3) + 1)

    def apply(self, state, taken):
        return (state[0] - taken, 1 - state[1])

    def payoff(self, state, seat):
        return -1 if seat == state[1] else 1


def test_a_class_is_solved_to_the_known_value():
    ours, built_in = parlor.solve(Poker(), 200), parlor.solve("kuhn", 200)
    assert ours.information_states == 12
    assert ours.nash_conv == pytest.approx(built_in.nash_conv, abs=1e-9)
    assert ours.values[0] == pytest.approx(-1 / 18, abs=1e-3)


def test_a_small_game_is_expanded_once():
    rules = Poker()
    game, calls = parlor.Game(rules), rules.calls
    results = parlor.tournament(game, ["solver", any_move], games=4000)
    assert game.expanded_nodes == 58 and rules.calls == calls
    assert results.ranked_by == "mean_payoff" and results.standings[0]["agent"] == "solver"


def test_a_game_plays_the_same_expanded_or_not():
    small, large = parlor.Game(Poker()), parlor.Game(Poker(), max_nodes=57)
    assert large.expanded_nodes is None
    one, other = (parlor.tournament(game, ["solver", any_move], 200) for game in (small, large))
    assert one.standings == other.standings
    for seat in range(2):
        assert small.match(4).view(seat) == large.match(4).view(seat)
    one, other = (parlor.self_play(game, "random", 50) for game in (small, large))
    assert (one.observation == other.observation).all()


def test_equal_states_are_listed_once():
    def perfect(left, legal, rng):
        return str(left % 4 or 1)

    game = parlor.Game(Nim())
    assert game.expanded_nodes == 82
    results = parlor.tournament(game, [perfect, "random"], games=200)
    assert by_agent(results)["perfect"]["wins"] == 200


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
def test_a_class_with_no_features_is_trained_advised_on_and_stepped():
    game = parlor.Game(Poker())
    run = parlor.train(game, iterations=40)
    # Random play is exploitable by 0.458.
    assert run.exploitability < 0.15
    results = parlor.tournament(game, {"mine": run.model, "random": "random"}, games=4000)
    assert by_agent(results)["mine"]["mean_payoff_low"] > 0
    assert parlor.advise(game, {"moves": "b", "card": 2}).moves[0]["action"] == "bet"
    assert parlor.review(results, "random", 20, game=game).mistakes
    api_test(parlor.env.pettingzoo(game))


def test_the_hashed_features_never_change():
    features = Nim().features({"left": 3, "moves": "ab"})
    released = {5: 1, 86: 1, 182: 1, 213: 1, 230: 1, 243: 1, 250: 0.606}
    assert {index: round(value, 3) for index, value in enumerate(features) if value} == released


@pytest.mark.parametrize("max_nodes", [0, 1000])
@pytest.mark.parametrize("method", ["turn", "view", "apply", "payoff", "features"])
def test_an_exception_in_the_rules_comes_with_its_traceback(method, max_nodes):
    def careless(*arguments):
        raise OSError("oops")

    rules = Poker()
    game = parlor.Game(rules, max_nodes)
    setattr(rules, method, careless)
    with pytest.raises(OSError, match="oops") as caught:
        parlor.self_play(rules if max_nodes else game, "random")
    assert traceback.extract_tb(caught.tb)[-1].name == "careless"


@pytest.mark.parametrize(
    ("method", "answer", "words"),
    [
        ("seats", 1, "from 2 to 12"),
        ("turn", 2, "turn returned 2"),
        ("turn", parlor.CHANCE, "positive weight"),
        ("legal_actions", [], "no legal move"),
        ("legal_actions", ["take"], "number them"),
        ("action_name", "same", "its own name"),
        ("apply", None, "return the new state"),
        ("apply", (41, 0), "never ends"),
        ("payoff", float("nan"), "finite"),
        ("view", object(), "a view holds"),
        ("features", [float("inf")], "finite"),
    ],
)
def test_broken_rules_are_named(method, answer, words):
    rules = Nim()
    setattr(rules, method, lambda *_: answer)
    if method == "view":
        rules.legal_actions = lambda view: [1]
    with pytest.raises((ValueError, TypeError, RuntimeError), match=words):
        parlor.self_play(rules, "random", games=1)
