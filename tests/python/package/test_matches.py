import copy
import pickle
import random

import numpy as np
import pytest

import parlor


def played_out(match, seed=0):
    rng = random.Random(seed)
    while not match.over:
        match.play(rng.choice(match.legal))
    return match.payoffs


@pytest.mark.parametrize("name", parlor.games())
def test_every_game_can_be_stepped_and_repeats_by_its_seed(name):
    game = parlor.Game(name)
    match = game.match(seed=1)
    assert match.payoffs is None and match.view() == match.view(match.seat)
    assert match.render() and "\x1b" not in match.render()
    twin = copy.deepcopy(match)
    payoffs = played_out(match)
    assert len(payoffs) == game.seats and (match.seat, match.legal) == (None, [])
    assert not twin.over
    assert played_out(twin) == played_out(game.match(seed=1)) == payoffs


def test_a_match_and_an_encoding_can_be_sent_to_another_process():
    game = parlor.Game("coyote:players=3")
    match, encoding = game.match(), game.encoding("reader")
    match.play(match.legal[0])
    sent_match, sent_encoding = pickle.loads(pickle.dumps(copy.deepcopy((match, encoding))))
    np.testing.assert_equal(sent_encoding.encode(sent_match), encoding.encode(match))
    assert played_out(sent_match) == played_out(match) and sent_match.view(0) == match.view(0)


def test_a_view_hides_ones_own_card():
    match = parlor.Game("coyote:players=4").match(seed=1)
    for seat in range(4):
        assert [card is None for card in match.view(seat)["cards"]] == [
            other == seat for other in range(4)
        ]


def test_a_game_describes_itself_and_can_be_sent_to_another_process():
    game = pickle.loads(pickle.dumps(parlor.Game("coyote:players=4")))
    assert game.seats == 4 and "players=4" in game.spec
    assert "margin" in [agent["name"] for agent in game.describe()["agents"]]


def test_a_position_is_encoded_as_the_manual_says():
    game = parlor.Game("kuhn")
    match = game.match(seed=3)
    match.play("bet")
    expected = np.zeros(9)
    expected[[1, 2 + "JQK".index(match.view()["card"]), 6]] = 1
    for position in (match, match.view()):
        observation, mask, moves = game.encoding().encode(position)
        assert observation.tolist() == expected.tolist()
        assert mask.all() and moves == ["pass", "bet"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: parlor.Game("coyot"), ValueError, "coyote"),
        (lambda: parlor.Game("coyote:players=99"), ValueError, "players"),
        (lambda: parlor.Game(3), TypeError, "not a game"),
        (lambda: parlor.Game("kuhn").match(-1), ValueError, "seed"),
        (lambda: parlor.Game("kuhn").match(0).play("fold"), ValueError, "not a legal move"),
        (lambda: parlor.Game("kuhn").match(0).play(0), TypeError, "legal"),
        (lambda: parlor.Game("kuhn").match(0).view(2), ValueError, "from 0 to 1"),
        (lambda: parlor.Game("kuhn").encoding("card"), ValueError, "cards"),
        (lambda: parlor.Game("kuhn").encoding().encode({}), ValueError, "view"),
        (
            lambda: parlor.Game("kuhn").encoding().encode(parlor.Game("leduc").match(0)),
            ValueError,
            "another game",
        ),
    ],
)
def test_bad_arguments_raise_ordinary_errors(call, error, words):
    with pytest.raises(error, match=words):
        call()
