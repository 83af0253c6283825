"""Copies, views and guesses in games from Python."""

import copy
import enum
import json
import pickle
import random
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pyspiel
import pytest
from support import any_move, by_agent
from test_own_games import Hand, Nim, Poker

import parlor
from parlor._parlor import deep_copy, to_json
from parlor._rules.objects import plain


class Suit(enum.IntEnum):
    SPADES = 1


@dataclass(frozen=True)
class Card:
    suit: Suit
    rank: int


class Pile(NamedTuple):
    top: object
    cards: list


@dataclass(slots=True)
class Seat:
    hand: list
    chips: float = 0.1


@pytest.mark.parametrize(
    "view",
    [
        {"b": [1, -20, 2**64, None, True], "a": (0.1, 1e22, -0.0), "B": {}, "é": ()},
        'a"\\\n\t\x7f\x00♠\U0001f0a1',
        {"b": [[], {}, -7, None, True, False], "a": ["", "x,]}:", "a"]},
        "\ud800",
        {10: "x", 9: "y", Suit.SPADES: Suit.SPADES, None: 0, (1, 2): 1},
        {1: "first", "1": "second"},
        Pile(Card(Suit.SPADES, 3), [Seat([{10, 9}, frozenset("ab")])]),
        [np.arange(4).reshape(2, 2), np.float32(0.1), Counter("aab")],
    ],
)
def test_a_view_is_written_and_read_as_the_json_module_would(view):
    text = json.dumps(plain(view), separators=(",", ":"), sort_keys=True)
    assert to_json(view) == text

    def reader(seen, legal, rng):
        assert repr(seen) == repr(json.loads(text))
        return legal[0]

    rules = Nim()
    rules.view, rules.legal_actions = lambda state, seat: view, lambda view: [1]
    parlor.self_play(rules, reader, games=1)


def test_a_view_that_json_cannot_hold_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(RecursionError):
        to_json(loop)
    with pytest.raises(ValueError, match="JSON"):
        to_json([float("nan")])


def test_a_copy_is_equal_and_apart_and_keeps_its_aliases():
    shared = [Card(Suit.SPADES, 3)]
    state = Hand([shared, Pile(1, shared), deque([shared]), Seat(shared), {"k": ({1}, shared)}])
    twin = deep_copy(state)
    assert twin == state
    own, pile, queue, seat, table = twin.cards
    assert own is pile.cards is queue[0] is seat.hand is table["k"][1] is not shared
    assert type(pile) is Pile and table["k"][0] is not state.cards[4]["k"][0]
    state.cards.append(state)
    twin = deep_copy(state)
    assert twin.cards[-1] is twin is not state


@dataclass
class Race:
    left: list
    turns: list = field(default_factory=list)
    copies: int = 0

    def __deepcopy__(self, memo):
        return Race(copy.copy(self.left), copy.copy(self.turns), self.copies + 1)


class Laps(parlor.Rules):
    """Each lap takes up the constant `FULL`, and then uses it up in place."""

    FULL = [0, 1, 2]

    def __init__(self, shares):
        self.shares, self.copies = shares, set()

    def start(self):
        return Race([0, 1, 2])

    def turn(self, race):
        return parlor.OVER if len(race.turns) == 12 else len(race.turns) % 2

    def view(self, race, seat):
        return race

    def legal_actions(self, race):
        return race.left

    def apply(self, race, action):
        race.left.remove(action)
        race.turns.append(action)
        race.left = race.left or (self.FULL if self.shares else list(self.FULL))

    def payoff(self, race, seat):
        self.copies.add(race.copies)
        return 0


@pytest.mark.parametrize(("shares", "copies"), [(False, 1), (True, 4)])
def test_a_state_is_copied_only_when_something_else_holds_a_part_of_it(shares, copies):
    rules = Laps(shares)
    rules.view = lambda race, seat: Race(race.left)
    game = parlor.Game(rules, max_nodes=0)
    rules.copies.clear()
    parlor.tournament(game, {"a": "random", "b": any_move}, games=20, threads=1)
    assert rules.copies == {copies} and Laps.FULL == [0, 1, 2]


def test_a_view_that_is_the_state_stays_as_it_was():
    class Short(Laps):
        def turn(self, race):
            return parlor.OVER if len(race.turns) == 3 else len(race.turns) % 2

        def view(self, race, seat):
            return race.turns

        def legal_actions(self, turns):
            return {0, 1, 2} - set(turns)

        def features(self, turns):
            return [len(turns)]

    data = parlor.self_play(parlor.Game(Short(False), max_nodes=0), "random", games=2)
    assert data.observation.ravel().tolist() == [0, 1, 2] * 2


class Guessing(Poker):
    def guess(self, view, rng):
        other = rng.choice([card for card in range(3) if card != view["card"]])
        cards = [other, view["card"]] if len(view["moves"]) % 2 else [view["card"], other]
        return Hand(cards, view["moves"])


@pytest.mark.parametrize("max_nodes", [0, 1000])
def test_a_search_guesses_by_the_rules_own_sampler_or_their_list(max_nodes):
    game = parlor.Game(Guessing() if max_nodes == 0 else Poker(), max_nodes)
    results = parlor.tournament(game, ["ismcts:simulations=30", "random"], games=1000, seed=0)
    assert by_agent(results)["random"]["mean_payoff_high"] < 0


def test_a_listed_state_is_guessed_as_often_as_it_is_reached():
    class Urn(Poker):
        """Seat 0 bets that an unseen ball is number 1, which only its weight makes likely."""

        def turn(self, hand):
            return [parlor.CHANCE, 0, parlor.OVER][len(hand.cards)]

        def chance_outcomes(self, hand):
            return [(0, 1), (1, 6), (2, 1), (3, 1)]

        def view(self, hand, seat):
            return len(hand.cards)

        def payoff(self, hand, seat):
            return 1 if ((hand.cards[0] == 1) == hand.cards[1]) != seat else -1

    players = (parlor.player(Urn(), "ismcts:simulations=400", seed=seed) for seed in range(5))
    assert {player.act(1) for player in players} == {"bet"}


def test_a_guess_must_give_its_view():
    class Careless(Poker):
        def guess(self, view, rng):
            return Hand([0, 1], view["moves"])

    with pytest.raises(ValueError, match="guess gave Hand.*moves with that view"):
        parlor.tournament(parlor.Game(Careless(), 0), ["ismcts:simulations=5", "random"], 20)


def test_an_agent_has_the_numbers_of_its_moves_and_may_answer_with_one():
    def by_number(view, legal, rng):
        assert [(move, move.number) for move in legal] == [("pass", 0), ("bet", 1)]
        assert pickle.loads(pickle.dumps(legal[1])).number == 1
        return np.int64(1)

    assert parlor.self_play(Poker(), by_number, games=5).action.tolist() == [1] * 10
    assert [move.number for move in parlor.Game(Nim()).match().legal] == [1, 2, 3]
    with pytest.raises(TypeError, match="returned 0: .* or its `number`"):
        parlor.self_play(Nim(), lambda view, legal, rng: 0)


def mcts(game, seat, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, 2.0, 50, 100, True, seed, False)


def ismcts(game, seat, seed):
    return pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 4.0, 50)


def test_openspiels_mcts_beats_random_and_repeats():
    agents = [parlor.open_spiel_agent(mcts), "random"]
    one, other = (
        parlor.tournament("openspiel:connect_four", agents, 20, seed=0, threads=n) for n in (1, 2)
    )
    assert one.standings == other.standings and by_agent(one)["mcts"]["win_rate_low"] > 0.5


def test_openspiels_ismcts_plays_an_expanded_game():
    agents = [parlor.open_spiel_agent(ismcts), "random"]
    results = parlor.tournament("openspiel:leduc_poker", agents, 600, seed=0)
    assert by_agent(results)["ismcts"]["mean_payoff_low"] > 0


def test_a_bot_is_told_of_every_step_and_plays_only_openspiels_games():
    class Follower(pyspiel.Bot):
        def __init__(self, game, seat, seed):
            pyspiel.Bot.__init__(self)
            self.steps, self.rng = [], random.Random(seed)

        def inform_action(self, state, player, action):
            self.steps.append(action)

        def step(self, state):
            assert self.steps == state.history()
            self.steps.append(self.rng.choice(state.legal_actions()))
            return self.steps[-1]

    bot = parlor.open_spiel_agent(Follower)
    assert parlor.tournament("openspiel:euchre", [bot, "random"], games=4).games >= 4
    for game in ("kuhn", Poker()):
        with pytest.raises(ValueError, match="openspiel:NAME"):
            parlor.tournament(game, [bot, "random"])


def test_the_iterated_prisoners_dilemma_hides_only_the_move_of_this_round():
    game = parlor.Game("openspiel:python_iterated_prisoners_dilemma")
    one, other = game.match(seed=1), game.match(seed=1)
    one.play("0")
    other.play("1")
    assert one.view() == other.view()
    one.play("1")
    assert "p0:C p1:D" in one.view(0)["information_state"]
