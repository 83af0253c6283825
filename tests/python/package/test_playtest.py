import subprocess
from pathlib import Path

import pytest
from support import COMMAND, command

import parlor

RULES = """
import parlor

class Nim(parlor.Rules):
    def __init__(self, stones: int = 9):
        self.stones = stones
    def start(self):
        return (self.stones, 0)
    def turn(self, state):
        return state[1] if state[0] else parlor.OVER
    def view(self, state, seat):
        return list(state)
    def legal_actions(self, view):
        return range(1, min(view[0], 3) + 1)
    def apply(self, state, action):
        return (state[0] - action, 1 - state[1])
    def payoff(self, state, seat):
        return -1 if seat == state[1] else 1
"""


def test_a_playtest_is_the_command_lines():
    Path("nim.py").write_text(RULES)
    ours = parlor.playtest("nim.py", {"stones": [8, 9]}, games=30, out="ours")
    command("playtest", "nim.py", "--vary", "stones=8,9", "--games", 30, "--out", "theirs")
    assert Path("ours/findings.csv").read_text() == Path("theirs/findings.csv").read_text()
    # The first player loses just where the stones are a multiple of four.
    assert [variant["seats"][0]["score"] for variant in ours.variants] == [0, 1]
    eight = ours.variants[0]
    number = eight["findings"][0]["game_number"]
    shown = command("replay", eight["folder"], number, "--rules", "nim.py")
    assert shown["seats"][1]["outcome"] == "win"


def test_changed_rules_are_not_resumed():
    Path("nim.py").write_text(RULES)
    parlor.playtest("nim.py", games=2)
    Path("nim.py").write_text(RULES.replace("-1 if", "0 if"))
    with pytest.raises(ValueError, match="has changed"):
        parlor.playtest("nim.py", games=4, resume=True)


def test_faulty_rules_get_the_checks_message_and_no_report():
    Path("nim.py").write_text(RULES.replace("range(1, min(view[0], 3) + 1)", "[]"))
    checked, tested = (
        subprocess.run([*COMMAND, name, "nim.py"], capture_output=True, text=True)
        for name in ["check-game", "playtest"]
    )
    assert "in legal_actions" in checked.stderr
    assert (tested.returncode, tested.stderr) == (1, checked.stderr)
    assert not Path("runs").exists()
