"""Agents under another referee."""

import enum
import random
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyspiel
import pytest
from support import any_move
from test_own_games import Nim, Poker

import parlor

SKULL = str(Path(__file__).parent / "games" / "skull.py")


@pytest.mark.parametrize("game", [*parlor.games(), SKULL, "openspiel:connect_four"])
def test_a_player_follows_a_whole_match(game):
    game = parlor.Game(game)
    is_ours = game.name in parlor.games()
    first = "champion:effort=0.01" if is_ours else "champion:simulations=4"
    agents = [first] + [any_move] * (game.seats - 1)
    players = [parlor.player(game, agent, seat, seed=seat) for seat, agent in enumerate(agents)]
    match = game.match(seed=1)
    while not match.over:
        move = players[match.seat].act(match.view())
        assert (move, move.number) in [(legal, legal.number) for legal in match.legal]
        match.play(move)


def test_a_champion_wins_under_the_rules_own_referee():
    rules, rng = Nim(), random.Random(0)
    player, state = parlor.player(rules, "champion"), (40, 1)
    player.start(seat=0, seed=1)
    while rules.turn(state) is not parlor.OVER:
        view = rules.view(state, state[1])
        take = rng.choice(rules.legal_actions(view)) if state[1] else player.act(view).number
        state = rules.apply(state, take)
    assert rules.payoff(state, 0) == 1


@pytest.mark.parametrize("name", ["kuhn_poker", "euchre"])
def test_a_player_takes_openspiels_own_state(name):
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(0)
    player = parlor.player(f"openspiel:{name}", "ismcts:simulations=5", seat=1)
    while not state.is_terminal():
        legal = state.legal_actions()
        action = player.act(state).number if state.current_player() == 1 else rng.choice(legal)
        assert action in legal
        state.apply_action(action)


class Size(enum.Enum):
    SMALL, LARGE = 1, 2


class Heap(NamedTuple):
    size: Size
    takes: frozenset


@dataclass
class Seen:
    heap: Heap | None
    by_take: dict
    pair: tuple


def test_a_view_gets_its_own_classes_back():
    class Typed(Nim):
        def view(self, state, seat):
            takes = frozenset(Nim.legal_actions(self, state[0]))
            heap = Heap(Size.LARGE if state[0] > 9 else Size.SMALL, takes)
            return Seen(heap, {state[0]: [Size.SMALL]}, ("SMALL", Size.SMALL))

        def legal_actions(self, view):
            assert view == self.view((*view.by_take, 0), 0)
            return sorted(view.heap.takes)

    game = parlor.Game(Typed(), max_nodes=0)
    player, match = parlor.player(game, "random"), game.match()
    assert player.act(match.view()) in match.legal
    assert player.act(Typed().view((1, 0), 0)) == "1"


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: parlor.player("kuhn", seat=2), "seat = 2 is out of range"),
        (lambda: parlor.player("kuhn", "champoin"), "champion"),
        (lambda: parlor.player("kuhn").act({"seat": 0}), "card"),
        (lambda: parlor.player(Poker(), "random").act({"card": 9}), "ever has to move"),
        (lambda: parlor.player(SKULL, "random").act({}), "no view in which seat 0.*phase"),
        (lambda: parlor.player("openspiel:euchre", "random").act({}), "OpenSpiel's own state"),
    ],
)
def test_what_cannot_be_played_is_refused(use, words):
    with pytest.raises(ValueError, match=words):
        use()
