import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import pandas as pd
import pytest
from support import COMMAND, any_move, by_agent, command, first_move, random_bot

import parlor


def without(summary, *keys):
    return {key: summary[key] for key in summary if key not in keys}


def test_a_tournament_is_the_command_lines():
    ours = parlor.tournament("dominoes", ["rarity", "random"], games=200, seed=5)
    theirs = command("tournament", "dominoes", "rarity", "random", "--games", 200, "--seed", 5)
    assert without(ours, "out") == without(theirs, "out")
    table = pd.read_csv(ours.out / "standings.csv")
    pd.testing.assert_frame_equal(pd.DataFrame(ours.standings), table, check_dtype=False)
    assert len(ours.table("games")) == 200


def test_training_is_the_command_lines():
    ours = parlor.train("kuhn", iterations=3, seed=2, set={"network.hidden": [8]})
    flags = ["--iterations", 3, "--seed", 2, "--set", "network.hidden=[8]"]
    assert ours.model.read_bytes() == Path(command("train", "kuhn", *flags)["model"]).read_bytes()
    assert [row["iteration"] for row in ours.training] == [1, 2, 3]
    assert "<svg" in ours._repr_html_()


def test_solving_is_the_command_lines_and_its_policy_plays():
    ours = parlor.solve("kuhn", iterations=300)
    theirs = command("solve", "kuhn", "--iterations", 300)
    assert ours.nash_conv == theirs["nash_conv"]
    assert ours.values[0] == pytest.approx(-1 / 18, abs=1e-3)
    assert ours.convergence[-1]["iteration"] == 300 and "<polyline" in ours._repr_html_()
    results = parlor.tournament("kuhn", {"solved": ours.model, "random": "random"}, games=4000)
    assert by_agent(results)["solved"]["mean_payoff_low"] > 0


def test_advice_and_reviews_are_the_command_lines():
    ours = parlor.advise("coyote", cards=[5, "x2", 10], bids="4 9 12", seed=1)
    flags = ["--cards", "5 x2 10", "--bids", "4 9 12", "--seed", 1]
    assert ours.to_json() == command("advise", "coyote", *flags)
    match = parlor.Game("kuhn").match(seed=1)
    assert {move["action"] for move in parlor.advise("kuhn", match).moves} == {"pass", "bet"}

    results = parlor.tournament("kuhn", [first_move, "random"], games=20, seed=0)
    review = parlor.review(results, "first_move")
    theirs = command("review", results.out, "--agent", "first_move")
    assert review.mistakes and review.mistakes == theirs["mistakes"]


def test_exploiting_and_scouting_are_the_command_lines():
    assert parlor.exploit("leduc", "random").to_json() == command("exploit", "leduc", "random")
    ours = parlor.scout("kuhn", "solver", games=50, seed=3)
    theirs = command("scout", "kuhn", "solver", "--games", 50, "--seed", 3)
    assert ours.model.read_bytes() == Path(theirs["model"]).read_bytes()


def test_a_function_can_be_scouted_live_or_from_its_games():
    results = parlor.tournament("kuhn", [first_move, "random"], games=200, seed=0)
    for scouted in (
        parlor.scout("kuhn", first_move, games=200, seed=0),
        parlor.scout("kuhn", "first_move", from_=results),
    ):
        assert parlor.self_play("kuhn", scouted.model, games=200).action.mean() < 0.2


def test_a_sweep_trains_each_combination():
    swept = parlor.sweep("kuhn", {"network.hidden": [[4], [8]]}, seeds=2, iterations=1)
    assert len(pd.DataFrame(swept.table("runs"))[["network.hidden", "seed"]].value_counts()) == 4


def test_a_function_plays_as_the_same_bot_would():
    bot = f"mine={random_bot()}"
    theirs = command("tournament", "leduc", bot, "random", "--games", 100, "--seed", 0)
    for threads in (1, 3):
        agents = {"mine": any_move, "random": "random"}
        ours = parlor.tournament("leduc", agents, games=100, seed=0, threads=threads)
        assert ours.standings == theirs["standings"]


def test_labels_stay_text():
    labels = ["=1+1", "<script>a:b", "7", "random"]
    results = parlor.tournament("kuhn", dict.fromkeys(labels, first_move), games=2)
    for table in (results.standings, results.table("standings")):
        assert sorted(row["agent"] for row in table) == sorted(labels)
    page = results._repr_html_()
    assert "<table" in page and "<svg" in page and "<script>" not in page


@pytest.mark.parametrize("labels", [["007", "1e3"], ["7", "8"], ["nan", "-1;=2"]])
def test_no_table_turns_a_label_into_a_number(labels):
    agents = dict(zip(labels, ["random", "margin"], strict=True))
    results = parlor.tournament("coyote:players=3", agents, games=12, moves_csv=True)
    stand_ins = dict(zip("AB", labels, strict=True))
    agents = dict(zip(stand_ins, agents.values(), strict=True))
    plain = parlor.tournament("coyote:players=3", agents, games=12, moves_csv=True)
    for path in plain.out.glob("*.csv"):
        for row, wanted in zip(results.table(path.stem), plain.table(path.stem), strict=True):
            named = {key: stand_ins[cell] for key, cell in wanted.items() if cell in stand_ins}
            assert {key: row[key] for key in named} == named, path.name
    assert {type(row["action"]) for row in results.table("moves")} == {str}


def test_a_long_game_is_read_from_its_table():
    results = parlor.tournament("rps:rounds=50000,target=0", ["random", "random"], games=2)
    assert len(results.table("games")[0]["moves"]) > 131_072


def test_advice_uses_the_whole_match():
    match = parlor.Game("rps:rounds=60,target=0").match(seed=0)
    for _ in range(50):
        match.play("paper" if match.seat == 0 else "rock")
        match.play("paper" if match.seat == 0 else "rock")
    assert parlor.advise(match.game, match).moves[0]["action"] == "paper"
    with pytest.raises(ValueError, match="this match is of rps"):
        parlor.advise("kuhn", match)


def test_an_agents_exception_comes_with_its_traceback():
    def careless(view, legal, rng):
        return view["no such key"]

    with pytest.raises(KeyError, match="no such key") as caught:
        parlor.tournament("kuhn", [careless, "random"])
    assert traceback.extract_tb(caught.tb)[-1].name == "careless"
    assert parlor.tournament("kuhn", [first_move, "random"], games=2).games == 2


@pytest.mark.filterwarnings("ignore:.*forfeit")
def test_an_illegal_move_forfeits_as_a_bots_does():
    results = parlor.tournament("kuhn", {"cheat": lambda *_: "win", "fair": "random"}, games=10)
    assert by_agent(results)["cheat"]["forfeits"] == 10


def test_other_threads_run_during_a_long_call():
    worker = threading.Thread(target=parlor.train, args=["kuhn"], kwargs={"minutes": 0.02})
    worker.start()
    curves = Path("runs/train-kuhn-1/training.csv")
    seen_midway = False
    while worker.is_alive():
        seen_midway |= curves.exists() and not curves.with_name("report.html").exists()
        time.sleep(0.01)
    assert seen_midway


def interrupted(arguments, once_exists):
    process = subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while not Path(once_exists).exists():
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=60)[0], process.returncode
    finally:
        process.kill()


def test_ctrl_c_saves_the_work_and_leaves_python_usable():
    script = (
        "import parlor\n"
        "try: parlor.solve('leduc', 10**9, out='long')\n"
        "except KeyboardInterrupt as stop: print(stop)\n"
        "print(parlor.solve('kuhn', 5).iterations)\n"
    )
    printed, status = interrupted([sys.executable, "-c", script], "long/config.toml")
    assert status == 0 and printed.startswith("saved long/policy.json") and printed.endswith("5\n")


def test_ctrl_c_stops_the_command():
    arguments = [*COMMAND, "solve", "leduc", "--iterations", "1000000000", "--out", "long"]
    assert interrupted(arguments, "long/config.toml")[1] == 130
    assert Path("long/policy.json").exists()


def test_progress_is_shown_unless_it_is_turned_off(capsys, monkeypatch):
    monkeypatch.setattr("parlor._display.SECONDS_BEFORE_BAR", 0)
    parlor.solve("kuhn")
    assert "solving" in capsys.readouterr().err
    parlor.solve("kuhn", progress=False)
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: parlor.tournament("kuhn", ["randm", "random"]), ValueError, "random"),
        (lambda: parlor.tournament("kuhn", [3, "random"]), TypeError, "not an agent"),
        (lambda: parlor.tournament("kuhn", [lambda *_: 0, "random"]), TypeError, "returned 0"),
        (lambda: parlor.tournament("kuhn", games=-1), ValueError, "games"),
        (lambda: parlor.tournament("kuhn", games=0), ValueError, "games"),
        (lambda: parlor.tournament("kuhn", games="many"), ValueError, "games"),
        (lambda: parlor.tournament("kuhn", gmaes=3), ValueError, "unknown keyword `gmaes`"),
        (lambda: parlor.tournament("kuhn", threads=0), ValueError, "threads"),
        (lambda: parlor.train("kuhn", minutes=float("nan")), ValueError, "minutes"),
        (lambda: parlor.train("kuhn", set={"reward.shapin": 0}), ValueError, "shaping"),
        (lambda: parlor.solve("coyote"), ValueError, "too large"),
        (lambda: parlor.advise("kuhn", {"seat": 9}), ValueError, "position"),
        (lambda: parlor.review("nowhere"), ValueError, "nowhere"),
    ],
)
def test_bad_arguments_raise_ordinary_errors(call, error, words):
    with pytest.raises(error, match=words):
        call()
