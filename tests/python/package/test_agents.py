import threading
import weakref
from functools import partial

import pytest
from support import any_move, by_agent, random_bot

import parlor

GAME = "coyote:players=3"


class Diarist(parlor.Agent):
    """Fails if it is shown another seat, or another game."""

    def __init__(self, turns):
        self.turns, self.last = turns, None

    def act(self, view, legal, rng):
        last, self.last = self.last or view, view
        assert view["seat"] == last["seat"]
        assert view["history"][: len(last["history"])] == last["history"]
        self.turns.append(view is last)
        return legal[0] if rng.random() < 0.3 else legal[:2][-1]


def training_among(agent):
    league = {
        "learner": "policy-gradient",
        "league.share": 0.5,
        "league.opponents": [agent],
        "evaluation.opponents": [agent],
    }
    return league | {"samples": 512, "evaluation.games": 6, "evaluation.closing_games": 6}


def stepped(env):
    env.reset(seed=0)
    for _ in range(30):
        env.step(env.action_masks().argmax(axis=-1))


@pytest.mark.parametrize(
    "use",
    [
        lambda agent: parlor.tournament(GAME, [agent, "random"], games=30, threads=2),
        lambda agent: parlor.self_play(GAME, agent, games=10, encoding="classic"),
        lambda agent: parlor.train(GAME, iterations=1, set=training_among(agent)),
        lambda agent: parlor.scout(GAME, agent, games=10),
        lambda agent: parlor.exploit(GAME, agent, method="trained", iterations=1, games=6),
        lambda agent: stepped(parlor.env.vector(GAME, agent, num_envs=4)),
    ],
)
def test_a_class_gets_an_instance_for_each_seat_and_game(use):
    turns = []
    use(partial(Diarist, turns))
    assert 5 < sum(turns) < len(turns)


def test_a_class_is_labelled_by_its_name_and_an_instance_is_refused():
    results = parlor.tournament(GAME, [partial(Diarist, []), "random"], games=3)
    assert "Diarist" in by_agent(results)
    with pytest.raises(TypeError, match="enter the class"):
        parlor.tournament(GAME, [Diarist([]), "random"])
    with pytest.raises(TypeError, match="def act"):
        parlor.tournament(GAME, [dict, "random"])


def test_python_code_gets_a_drawn_seed_and_fresh_deals_unless_it_is_vouched_for():
    def repeated_deals(**settings):
        cards = []

        def spy(view, legal, rng):
            cards.append(view["card"])
            return "bet"

        results = parlor.tournament("kuhn", {"a": spy, "b": spy}, 40, threads=1, **settings)
        deals = list(zip(cards[::2], cards[1::2], strict=True))
        return results.seed, deals[::2] == deals[1::2]

    (seed, repeats), (other_seed, _) = repeated_deals(), repeated_deals()
    assert seed != other_seed and not repeats
    assert repeated_deals(duplicate_deals=True)[1]


def test_a_stored_command_runs_only_with_trust(tmp_path, monkeypatch):
    bot = f"{random_bot()} --seed 3"
    results = parlor.tournament("kuhn", [bot, "random"], games=2)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another-user"))
    with pytest.raises(ValueError, match="bot.py --seed 3`.* add trust=True"):
        parlor.tournament("kuhn", out=results.out, extend=True, games=4)
    assert parlor.tournament("kuhn", out=results.out, extend=True, games=4, trust=True).games == 4


@pytest.mark.parametrize(
    "use",
    [
        lambda bot, **times: parlor.self_play("kuhn", bot, 1, **times),
        lambda bot, **times: parlor.env.gymnasium("kuhn", bot, seat=1, **times).reset(),
        lambda bot, **times: parlor.env.vector("kuhn", bot, 1, seat=1, **times).reset(),
    ],
)
def test_a_bots_time_can_be_set(use):
    with pytest.raises(ValueError, match="move_time"):
        use(random_bot(), move_time=-1)
    with pytest.raises((ValueError, RuntimeError), match=r"time limit of 0\.0\d* s"):
        use(random_bot(seconds_a_move=60), move_time=0.01, start_time=0.01)


def test_a_thread_keeps_its_local_values_until_it_ends():
    class Model:
        pass

    local, made, freed = threading.local(), [], threading.Event()

    def agent(view, legal, rng):
        if not hasattr(local, "model"):
            local.model = Model()
            made.append(weakref.finalize(local.model, freed.set))
        return any_move(view, legal, rng)

    parlor.tournament("kuhn", [agent, "random"], games=50, threads=1)
    assert len(made) == 1 and freed.wait(60)
