import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList
from pettingzoo.test import api_test, seed_test
from support import any_move, by_agent

import parlor

every_game = pytest.mark.parametrize("name", parlor.games())


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@every_game
# These are matters of style, about which PettingZoo's own board games are excused by name.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
def test_pettingzoos_own_checks_pass(name):
    api_test(parlor.env.pettingzoo(name))
    seed_test(lambda: parlor.env.pettingzoo(name))


@every_game
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_checks_pass(name):
    check_env(parlor.env.gymnasium(name, render_mode="ansi"), skip_render_check=True)


@every_game
def test_each_seat_is_rewarded_as_in_the_same_match(name):
    game, rng = parlor.Game(name), np.random.default_rng(0)
    env = parlor.env.pettingzoo(game, render_mode="ansi")
    for seed in range(3):
        env.reset(seed=seed)
        match, totals = game.match(seed), dict.fromkeys(env.agents, 0)
        assert env.render() == match.render()
        for agent in env.agent_iter():
            seen, reward, is_over, _, _ = env.last()
            totals[agent] += reward
            action = None if is_over else random_actions(seen["action_mask"], rng)
            if not is_over:
                assert agent == f"player_{match.seat}"
                assert (seen["observation"] == env.encoding.encode(match).observation).all()
                match.play(env.moves()[action])
            env.step(action)
        assert list(totals.values()) == match.payoffs


@pytest.mark.parametrize("seat", [0, 1])
def test_one_seats_rewards_are_what_a_tournament_gives_that_seat(seat):
    env = parlor.env.vector("kuhn", "solver", 2000, seat=seat)
    env.reset(seed=0)
    rewards = []
    for _ in range(20):
        _, reward, is_over, _, _ = env.step(np.ones(2000, int))
        rewards.extend(reward[is_over])
    agents = {"bets": lambda *_: "bet", "other": "solver"}
    results = parlor.tournament("kuhn", agents, games=20_000, seed=0)
    [row] = [row for row in results.seats if (row["agent"], row["seat"]) == ("bets", seat)]
    assert np.mean(rewards) == pytest.approx(row["mean_payoff"], abs=0.06)
    assert by_agent(results)["bets"]["mean_payoff_high"] < 0


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("name", "opponents"),
    [("coyote:players=3", ["margin", any_move]), ("werewolf", "random"), ("leduc", "random")],
)
def test_the_vector_environment_is_gymnasiums_own_over_single_ones(name, opponents, mode):
    ours = parlor.env.vector(name, opponents, 24, autoreset_mode=mode, threads=3)
    singles = [lambda: parlor.env.gymnasium(name, opponents)] * 24
    theirs, rng, ended = SyncVectorEnv(singles, autoreset_mode=mode), np.random.default_rng(0), 0
    assert (ours.reset(seed=7)[0] == theirs.reset(seed=7)[0]).all()
    for _ in range(40):
        actions = random_actions(ours.action_masks(), rng)
        (*step, info), (*expected, expected_info) = ours.step(actions), theirs.step(actions)
        for array, wanted in zip(step, expected, strict=True):
            assert array.dtype == wanted.dtype and (array == wanted).all()
        assert ours.observation_space.contains(step[0]) and not info["illegal_action"].any()
        as_lists = DictInfoToList(ours)._convert_info_to_list
        np.testing.assert_equal(as_lists(info), as_lists(expected_info))
        assert info.keys() == expected_info.keys()
        np.testing.assert_equal(ours.call("action_masks"), theirs.call("action_masks"))
        assert ours.call("moves") == theirs.call("moves")
        ended += step[2].sum()
        # A caller may write to what it gets.
        step[0].fill(99)
        if mode is AutoresetMode.DISABLED and step[2].any():
            seen, wanted = (env.reset(options={"reset_mask": step[2]}) for env in (ours, theirs))
            np.testing.assert_equal(seen[0], wanted[0])
            np.testing.assert_equal(as_lists(seen[1]), as_lists(wanted[1]))
    assert ended > 10


def test_gymnasiums_vector_wrappers_work():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(parlor.env.vector("kuhn", num_envs=4))
    env = gymnasium.wrappers.vector.DictInfoToList(env)
    env.reset(seed=0)
    _, rewards, is_over, _, infos = env.step(np.ones(4, int))
    assert is_over.all() and [info["episode"]["r"] for info in infos] == rewards.tolist()


class Stubborn(parlor.Agent):
    """Its moves depend on its memory and on its generator."""

    turns = 0

    def act(self, view, legal, rng):
        self.turns += 1
        return legal[(self.turns + rng.randrange(2)) % min(len(legal), 3)]


def steps(env, count, seed):
    rng, seen = np.random.default_rng(seed), []
    for _ in range(count):
        if hasattr(env, "action_masks"):
            seen.append(env.step(random_actions(env.action_masks(), rng)))
            if isinstance(env, gymnasium.Env) and seen[-1][2]:
                seen.append(env.reset())
        else:
            seen.append(env.last())
            env.step(None if seen[-1][2] else random_actions(seen[-1][0]["action_mask"], rng))
            if not env.agents:
                env.reset()
    return seen


every_kind = pytest.mark.parametrize(
    "make",
    [
        lambda: parlor.env.pettingzoo("coyote:players=3", encoding="reader"),
        lambda: parlor.env.gymnasium("coyote:players=3", ["sampler", Stubborn]),
        lambda: parlor.env.vector("coyote:players=3", ["sampler", Stubborn], 8),
    ],
)


@every_kind
def test_a_copy_plays_on_by_itself_with_the_same_games_to_come(make):
    env = copy.deepcopy(make())
    env.reset()
    steps(env, 17, seed=0)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(copy.deepcopy(env)))]
    wanted = steps(env, 60, seed=1)
    for twin in copies:
        np.testing.assert_equal(steps(twin, 60, seed=1), wanted)


def test_a_copy_has_the_same_position_even_if_an_opponent_does_not_repeat():
    env = parlor.env.gymnasium("dominoes", lambda view, legal, rng: random.choice(legal), seat=1)
    env.reset(seed=0)
    steps(env, 3, seed=0)
    assert all(copy.deepcopy(env).moves() == env.moves() for _ in range(10))


@every_kind
def test_a_closed_environment_is_refused(make):
    env = make()
    env.close()
    env.close()
    with pytest.raises(ValueError, match="closed"):
        env.reset()


@pytest.mark.parametrize(
    "name", [*parlor.games(), "coyote:lives=20", "werewolf:citizens=8,wolves=3"]
)
def test_every_seats_observations_keep_to_real_bounds(name):
    for encoding in parlor.Game(name).encodings:
        env = parlor.env.pettingzoo(name, encoding=encoding, fresh_observations=True)
        space = env.observation_space("player_0")["observation"]
        assert space.low.min() > -10 and space.high.max() < 10
        env.reset(seed=0)
        for seed in range(300):
            steps(env, 1, seed)
            assert all(env.observe(agent)["observation"] in space for agent in env.agents)


def test_a_waiting_seat_can_see_what_has_happened_since_its_turn():
    stale, fresh = (parlor.env.pettingzoo("kuhn", fresh_observations=on) for on in (False, True))
    for env in (stale, fresh):
        env.reset(seed=3)
    card = "JQK".index(fresh.game.match(3).view(1)["card"])
    assert np.flatnonzero(fresh.observe("player_1")["observation"]).tolist() == [1, 2 + card]
    for env in (stale, fresh):
        env.step(1)
        assert not env.observe("player_0")["action_mask"].any()
    # Input 6 is an opening bet.
    assert [env.observe("player_0")["observation"][6] for env in (stale, fresh)] == [0, 1]


# In Leduc, seat 0 opens and cannot fold, which is action 0. A seat can lose at most 13 chips.
def test_an_illegal_action_loses_the_game():
    table = parlor.env.pettingzoo("leduc")
    table.reset(seed=0)
    table.step(0)
    assert table.rewards == {"player_0": -13, "player_1": 0} and all(table.terminations.values())
    single = parlor.env.gymnasium("leduc", seat=0)
    single.reset(seed=0)
    _, reward, is_over, _, info = single.step(0)
    assert (reward, is_over, info["illegal_action"]) == (-13, True, True)
    many = parlor.env.vector("leduc", num_envs=2, seat=0)
    many.reset(seed=0)
    _, rewards, _, _, infos = many.step([0, 1])
    assert rewards[0] == -13 and infos["illegal_action"].tolist() == [True, False]


@pytest.mark.parametrize(
    ("make", "as_action"),
    [
        (lambda: parlor.env.pettingzoo("leduc", illegal="raise"), int),
        (lambda: parlor.env.gymnasium("leduc", seat=0, illegal="raise"), int),
        (lambda: parlor.env.vector("leduc", num_envs=2, seat=0, illegal="raise"), lambda a: [1, a]),
    ],
)
def test_a_refused_action_changes_nothing(make, as_action):
    env, untouched = make(), make()
    with pytest.raises(ValueError, match="reset"):
        env.step(as_action(1))
    env.reset(seed=0)
    untouched.reset(seed=0)
    for action, words in [(0, "not legal"), (3, "out of range"), (-1, "out of range")]:
        with pytest.raises(ValueError, match=words):
            env.step(as_action(action))
    np.testing.assert_equal(env.step(as_action(1)), untouched.step(as_action(1)))


def test_an_opponents_exception_is_raised():
    env = parlor.env.vector("kuhn", lambda *_: 1 / 0, num_envs=64, seat=1)
    with pytest.raises(ZeroDivisionError):
        env.reset(seed=0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: parlor.env.gymnasium("kuhn", seat=2), "seat"),
        (lambda: parlor.env.gymnasium("kuhn", ["random", "random"]), "2 agents"),
        (lambda: parlor.env.gymnasium("kuhn", []), "0 agents"),
        (lambda: parlor.env.gymnasium("kuhn", "margin"), "margin"),
        (lambda: parlor.env.gymnasium("kuhn", lambda *_: "win", seat=1).reset(), "illegal move"),
        (lambda: parlor.env.vector("kuhn", num_envs=0), "num_envs"),
        (lambda: parlor.env.vector("kuhn", num_envs=2).reset(seed=[1]), "seeds"),
        (lambda: parlor.env.vector("kuhn", num_envs=2).step([1]), "shape"),
        (lambda: parlor.env.pettingzoo("kuhn", illegal="ignore"), "'lose', 'raise'"),
    ],
)
def test_bad_arguments_raise_ordinary_errors(call, words):
    with pytest.raises((ValueError, RuntimeError), match=words):
        call()
