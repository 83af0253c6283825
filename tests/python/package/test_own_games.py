import random
import traceback
from dataclasses import dataclass, field

import numpy as np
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
    results = parlor.tournament(game, ["solver", any_move], games=4000, seed=0)
    assert game.expanded_nodes == 58 and rules.calls == calls
    assert results.ranked_by == "mean_payoff" and results.standings[0]["agent"] == "solver"


def test_a_game_plays_the_same_expanded_or_not():
    small, large = parlor.Game(Poker()), parlor.Game(Poker(), max_nodes=57)
    assert large.expanded_nodes is None
    agents = ["solver", any_move]
    one, other = (parlor.tournament(game, agents, 200, seed=0) for game in (small, large))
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
    results = parlor.tournament(game, [perfect, "random"], games=200, seed=0)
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


class CoachedPoker(Poker):
    def reason(self, view, action):
        return f"With card {view['card']}, {self.action_name(action)}."

    def quantities(self, view):
        return {"the cards above yours": 2 - view["card"]}


@pytest.mark.parametrize("max_nodes", [1000, 0])
def test_the_coach_speaks_in_a_class_s_own_terms(max_nodes):
    game = parlor.Game(CoachedPoker(), max_nodes=max_nodes)
    match = game.match(seed=1)
    advice = parlor.advise(game, match)
    assert advice.reason.startswith(f"With card {match.view(0)['card']}, {advice.recommended}")
    results = parlor.tournament(game, {"a": "random", "b": "random"}, games=200)
    assert "the cards above yours" in parlor.review(results, "a", game=game).tips[0]["text"]


def test_quantities_that_are_no_numbers_are_refused():
    class Wordy(Poker):
        def quantities(self, view):
            return {"card": "high"}

    game = parlor.Game(Wordy())
    results = parlor.tournament(game, {"a": "random", "b": "random"}, games=4)
    with pytest.raises(ValueError, match="quantities returned"):
        parlor.review(results, "a", game=game)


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
    rules.features = lambda view: [view["card"]]
    game = parlor.Game(rules, max_nodes)
    setattr(rules, method, careless)
    with pytest.raises(OSError, match="oops") as caught:
        parlor.self_play(rules if max_nodes else game, "random")
    assert traceback.extract_tb(caught.tb)[-1].name == "careless"


@pytest.mark.parametrize(
    ("method", "answer", "words"),
    [
        ("seats", 13, "from 1 to 12"),
        ("turn", 2, "turn returned 2"),
        ("turn", parlor.CHANCE, "positive weight"),
        ("legal_actions", [], "no legal move"),
        ("legal_actions", ["take"], "number them"),
        ("action_name", "same", "its own name"),
        ("apply", None, "return the new state"),
        ("apply", (41, 0), "never ends"),
        ("payoff", float("nan"), "finite"),
        ("winners", [2], "a list of seats"),
        ("winners", 1, "a list of seats"),
        ("payoff_range", (0, 1), "outside 0 to 1"),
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


class Dice(Nim):
    def apply(self, state, taken):
        return (max(state[0] - taken - random.randrange(2), 0), 1 - state[1])


class Shuffled(Nim):
    def start(self):
        return (random.randrange(20, 40), 0)


class Lottery(Nim):
    def payoff(self, state, seat):
        return random.choice([-1, 1])


class OnSelf(Nim):
    def start(self):
        self.left = 21
        return (21, 0)

    def view(self, state, seat):
        return self.left

    def apply(self, state, taken):
        self.left -= taken
        return (self.left, 1 - state[1])


class Peeking(Nim):
    def view(self, state, seat):
        self.left = state[0]
        return "hidden"

    def legal_actions(self, view):
        return super().legal_actions(self.left)


class Endless(Nim):
    def start(self):
        return []

    def turn(self, moves):
        return len(moves) % 2

    def view(self, moves, seat):
        return moves

    def legal_actions(self, view):
        return [0]

    def apply(self, moves, action):
        moves.append(action)


@pytest.mark.parametrize("max_nodes", [0, 1000])
@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Dice, "apply does not repeat.*chance turn"),
        (Shuffled, "start does not repeat.*chance turn"),
        (Lottery, "payoff gave .* for the same state"),
        (OnSelf, "view gave .* for the same state; .*not on self"),
        (Peeking, "legal_actions gave different moves for the same view.*view alone"),
        (Endless, "never ends.* 10000 moves; end it in turn"),
    ],
)
def test_rules_that_break_their_contract_are_refused(rules, words, max_nodes):
    with pytest.raises(ValueError, match=words):
        parlor.Game(rules(), max_nodes)


def test_a_cache_on_self_and_a_long_game_are_sound():
    class Long(Nim):
        def __init__(self):
            self.known = {}

        def start(self):
            return (30_000, 0)

        def legal_actions(self, left):
            return self.known.setdefault(left, super().legal_actions(left))

    assert len(parlor.self_play(parlor.Game(Long(), 0), "random", games=1).action) > 10_000


def test_a_solver_is_not_misled_by_the_order_of_the_legal_moves():
    class Untidy(Poker):
        def view(self, hand, seat):
            # Its JSON is sorted, so these are the same view.
            moves = ["0", "1"] if hand.cards[1 - seat] % 2 else ["1", "0"]
            return super().view(hand, seat) | {"open": dict.fromkeys(moves)}

        def legal_actions(self, view):
            return map(int, view["open"])

    game = parlor.Game(Untidy(), max_nodes=0)
    assert parlor.exploit(game, "solver").exploitability < 0.01
    data = parlor.self_play(game, "solver", games=300)
    king_facing_a_bet = Untidy().features({"card": 2, "moves": "b", "open": {"0": None, "1": None}})
    calls = data.action[np.isclose(data.observation, king_facing_a_bet).all(axis=1)]
    assert len(calls) > 0 and calls.all()


def test_an_illegal_move_cannot_pay_better_than_a_loss():
    class Dear(Nim):
        def payoff(self, state, seat):
            return -10 if seat == state[1] else -5

    with pytest.raises(ValueError, match="payoff_range"):
        parlor.env.gymnasium(parlor.Game(Dear(), max_nodes=0))
    env = parlor.env.pettingzoo(Dear())
    env.reset()
    env.step(0)
    assert env.rewards == {"player_0": -10, "player_1": -5}


@pytest.mark.parametrize("max_nodes", [0, 1000])
def test_rules_can_name_their_winners(max_nodes):
    class Second(Nim):
        def winners(self, state):
            return [1]

    results = parlor.tournament(parlor.Game(Second(), max_nodes), ["random", "random"], games=10)
    assert {(row["outcome_0"], row["outcome_1"]) for row in results.table("games")} == {
        ("loss", "win")
    }


@pytest.mark.parametrize("board", [2**64, 2**80 + 1, -(2**63) - 1, 2**2000 + 1, str(2**80)])
def test_a_wide_number_reaches_the_agent_whole(board):
    class Wide(Nim):
        def view(self, state, seat):
            return [state[0], board]

        def legal_actions(self, view):
            return super().legal_actions(view[0])

    def careful(view, legal, rng):
        assert (view[1], type(view[1])) == (board, type(board))
        return legal[0]

    game = parlor.Game(Wide())
    parlor.self_play(game, careful, games=1)
    match = game.match()
    assert match.view() == [41, board]
    assert game.encoding().encode(match.view()).moves == game.encoding().encode(match).moves
