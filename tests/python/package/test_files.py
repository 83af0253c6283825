"""Games and agents that are named by file."""

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, by_agent, command

import parlor

GAMES = Path(__file__).parent / "games"
STEADY = "py:skull.py:steady"
NIM = """
import parlor
open("imported", "w").close()

class Nim(parlor.Rules):
    def __init__(self, sticks=9, misere=False):
        self.sticks, self.misere = sticks, misere
    def start(self): return (self.sticks, 0)
    def turn(self, state): return state[1] if state[0] else parlor.OVER
    def view(self, state, seat): return {"left": state[0]}
    def legal_actions(self, view): return range(1, min(view["left"], 3) + 1)
    def apply(self, state, taken): return (state[0] - taken, 1 - state[1])
    def payoff(self, state, seat): return 1 if (seat == state[1]) == self.misere else -1
"""
ONE = "def one(view, legal, rng):\n    print('thinking')\n    return '1'\n"


@pytest.fixture(autouse=True)
def files(in_an_empty_folder):
    shutil.copy(GAMES / "skull.py", ".")
    Path("nim.py").write_text(NIM)
    Path("bot.py").write_text(ONE)


def refusal(status, *arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr


def test_the_command_and_python_play_the_same_tournament():
    ours = command("tournament", "skull.py:players=3", STEADY, "random", "--games=6", "--seed=1")
    theirs = parlor.tournament("skull.py:players=3", [STEADY, "random"], 6, seed=1)
    assert by_agent(ours) == by_agent({"standings": theirs.standings})
    assert ours["game"] == "skull.py:players=3,roses=3,goal=2"
    config = Path("runs/tournament-skull-1/config.toml").read_text()
    assert hashlib.sha256(Path("skull.py").read_bytes()).hexdigest() in config


def test_keyword_arguments_are_options():
    [game] = command("list", "nim.py:sticks=8")["games"]
    options = [(it["key"], it["value"], it["default"]) for it in game["options"]]
    assert options == [("sticks", 8, 9), ("misere", "false", "false")]
    # Whoever faces a multiple of four loses, or in the misère game one more than that.
    for options, value in [("sticks=8", -1), ("sticks=9", 1), ("misere=true", -1)]:
        assert parlor.solve(f"nim.py:{options}").values[0] == pytest.approx(value, abs=0.01)


def test_an_option_has_the_type_of_its_default():
    Path("rich.py").write_text(
        "import enum\nfrom nim import Nim\nSuit = enum.Enum('Suit', 'RED BLUE')\n"
        "class Rich(Nim):\n"
        "    def __init__(self, ante: float = 1, deck=(1, 2), suit=Suit.RED, cap=None, odd={}):\n"
        "        super().__init__()\n"
        "        self.given = repr([ante, deck, suit.name, cap])\n"
        "    def render(self, view): return self.given\n"
    )
    assert parlor.Game("rich.py").spec == "rich.py:ante=1,deck=1 2,suit=RED,cap=none"
    game = parlor.Game("rich.py:ante=0.5,deck=3 4 5,suit=BLUE,cap=7")
    assert game.match().render().startswith("[0.5, (3, 4, 5), 'BLUE', 7]")


def test_a_stored_sweep_imports_no_file_unasked(monkeypatch):
    arguments = ["--seeds=1", "--iterations=1", "--set=samples=64", "--out=run"]
    command("sweep", "kuhn", "--vary=game=nim.py:sticks=5,nim.py:sticks=6", *arguments)
    Path("imported").unlink()
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("stranger").resolve()))
    assert "--trust" in refusal(2, "sweep", "kuhn", "--resume", "--out=run")
    assert not Path("imported").exists()


def test_a_view_of_a_large_game_is_advised_on():
    view = parlor.Game("skull.py").match().view()
    advice = parlor.advise("skull.py", view, "champion:simulations=10")
    assert {move["action"] for move in advice.moves} == {"rose", "skull"}


def test_a_sweep_varies_an_option():
    parlor.sweep("nim.py", {"sticks": [5, 6]}, 1, iterations=1, set={"samples": 64})
    config = Path("runs/sweep-nim-1/variant-2-seed-0/config.toml").read_text()
    assert 'game = "nim.py:sticks=6,misere=false"' in config


@pytest.mark.parametrize(
    ("game", "agent", "words"),
    [
        ("missing.py", "random", "cannot read missing.py"),
        ("bot.py", "random", "has no game"),
        ("nim.py::Nym", "random", "did you mean 'Nim'"),
        ("nim.py:stick=3", "random", "did you mean 'sticks'"),
        ("nim.py:sticks=many", "random", "give a whole number"),
        ("skull.py:players=20", "random", "makes 20 seats"),
        ("nim.py", "py:bot.py:won", "name one of one|did you mean 'one'"),
        ("nim.py", "py:bot.py", "write py:FILE.py:FUNCTION"),
        ("openspiel:kuhn_pokr", "random", "did you mean 'kuhn_poker'"),
    ],
)
def test_a_wrong_name_is_explained(game, agent, words):
    with pytest.raises(ValueError, match=words):
        parlor.tournament(game, [agent, "random"], 2)


def test_one_of_several_classes_is_picked():
    Path("two.py").write_text(NIM + "class Long(Nim):\n    def start(self): return (12, 0)\n")
    assert "two.py::Nim or two.py::Long" in refusal(2, "list", "two.py")
    assert parlor.Game("two.py::Long").match().view() == {"left": 12}


def test_a_model_fits_its_game_wherever_the_file_lies():
    policy = parlor.solve("nim.py", 10).model
    model = parlor.train("nim.py", iterations=1, set={"samples": 64}).model
    Path("games").mkdir()
    shutil.move("nim.py", "games")
    assert len(parlor.tournament("games/nim.py::Nim", [policy, model], 2).standings) == 2


def test_a_game_of_open_spiel_is_named_and_replayed():
    run = parlor.tournament("openspiel:kuhn_poker(players=3)", ["random", "random"], 6)
    assert len(command("replay", run.out, 1)["seats"]) == 3


def test_reading_a_run_imports_only_the_named_rules(monkeypatch):
    command("tournament", "nim.py:sticks=7", "py:bot.py:one", "random", "--games=4", "--out=run")
    Path("imported").unlink()
    assert "parlor replay run 1 --rules nim.py" in refusal(2, "replay", "run", 1)
    assert "parlor review run --rules nim.py" in refusal(2, "review", "run")
    assert "parlor merge run --rules nim.py" in refusal(2, "merge", "run")
    with pytest.raises(ValueError, match="rules='nim.py'"):
        parlor.review("run")
    with monkeypatch.context() as stranger:
        stranger.setenv("XDG_STATE_HOME", str(Path("stranger").resolve()))
        assert "--trust" in refusal(2, "tournament", "--resume", "--out=run")
        assert "--trust" in refusal(2, "tournament", "--config=run/config.toml")
    Path("mine.py").write_text(NIM.replace('"imported"', '"mine"'))
    assert command("replay", "run", 1, "--rules=mine.py")["game"].startswith("nim.py:sticks=7")
    assert parlor.review("run", rules="mine.py").agents
    assert not Path("imported").exists()


@pytest.mark.parametrize("changed", ["nim.py", "helper.py"])
def test_a_resume_is_refused_if_the_rules_have_changed(changed):
    Path("helper.py").write_text("")
    Path("nim.py").write_text("import helper\n" + NIM)
    parlor.tournament("nim.py", ["random", "random"], 2, out="games")
    parlor.train("nim.py", iterations=1, set={"samples": 64}, out="model")
    Path(changed).write_text(Path(changed).read_text() + "\n# changed\n")
    assert f"{changed} has changed" in refusal(2, "tournament", "--resume", "--out=games")
    with pytest.raises(ValueError, match=f"{changed} has changed"):
        parlor.train("nim.py", iterations=2, out="model", resume=True)


def test_a_mistake_gets_its_traceback_and_loses_no_game():
    Path("bot.py").write_text(
        "import itertools\nmoves = itertools.count()\n"
        "def one(view, legal, rng):\n    return legal[next(moves) // 100 * 9]\n"
    )
    arguments = ["tournament", "nim.py", "py:bot.py:one", "random", "--games=100", "--threads=1"]
    *traceback, sentence = refusal(1, *arguments, "--out=run").strip().splitlines()
    assert "next(moves) // 100" in "".join(traceback) and "_agents.py" not in "".join(traceback)
    assert sentence.startswith("error: there is a mistake in bot.py, line 4 (IndexError")
    kept = Path("run/games.csv").read_text()
    assert len(kept.splitlines()) > 10
    Path("bot.py").write_text(ONE)
    command("tournament", "--resume", "--out=run", "--accept-changes")
    assert Path("run/games.csv").read_text().startswith(kept)


def test_a_file_that_cannot_be_imported_names_its_line():
    Path("nim.py").write_text("import parlor\nclass Nim(parlor.Rules)\n")
    assert "mistake in nim.py, line 2" in refusal(1, "list", "nim.py")


def played(game, *agents, typed):
    arguments = [*COMMAND, "play", game, *agents, "--seed=3"]
    return subprocess.run(arguments, input=typed, capture_output=True, text=True, check=True).stdout


def test_a_person_is_told_the_public_moves_and_no_face_down_disc():
    screen = played("skull.py", STEADY, typed="help\n" + "rose\npass\n" * 8)
    assert "Succeed twice to win." in screen and "\ndiscs    4 4 4 4\n" in screen
    told = re.findall(r"^steady#\d (plays \w+|moves)", screen, re.MULTILINE)
    assert set(told) == {"moves", "plays bid", "plays pass"}


def test_render_takes_the_place_of_the_fields():
    Path("nim.py").write_text(NIM + "    def render(self, view): return '|' * view['left']\n")
    screen = played("nim.py", "py:bot.py:one", typed="2\n")
    assert "\n|||||||||\n" in screen and "one plays 1" in screen and "\n||||||\n" in screen


def test_a_secret_mover_is_not_named():
    Path("thief.py").write_text(
        """
import parlor

class Thief(parlor.Rules):
    def seats(self): return 4
    def start(self): return (None, None, False)
    def turn(self, s):
        if s[0] is None: return parlor.CHANCE
        return s[0] if s[1] is None else parlor.OVER if s[2] else 0
    def chance_outcomes(self, s): return [(1, 1), (2, 1), (3, 1)]
    def view(self, s, seat): return {"thief": seat == s[0], "stolen": s[1]}
    def legal_actions(self, view): return [7, 8]
    def apply(self, s, a):
        if s[0] is None: return (a, None, False)
        return (s[0], a, False) if s[1] is None else (*s[:2], True)
    def payoff(self, s, seat): return 0
"""
    )
    assert "\nSomebody moves  [stolen: " in played("thief.py", "random", typed="7\n")
