"""`check-game` finds faults that are planted in Skull, and none in sound games."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, command

import parlor

SKULL = (Path(__file__).parent / "games" / "skull.py").read_text()
SKULL = SKULL.replace("import parlor\n", "import random\n\nimport parlor\n")
PAYOFF = "    def payoff(self, s, seat):\n"
GUESS = """
    def guess(self, v, rng):
        owned = [[ROSE] * self.roses + [SKULL] for _ in v["discs"]]
        owned = [rng.sample(discs, count) for discs, count in zip(owned, v["discs"])]
        stacks = [discs[:count] for discs, count in zip(owned, v["laid"])]
        owned[v["seat"]], stacks[v["seat"]] = list(v["owned"]), list(v["stack"])
        shown = [list(v[key]) for key in ("points", "passed", "flipped", "bids")]
        return Table(owned, stacks, *shown, v["phase"], v["mover"])

"""
WITH_GUESS = (PAYOFF, GUESS + PAYOFF)

# The changes to the file, the words of the fault, and a part of the line that is to be blamed.
FAULTS = {
    "a crash in a rare position": (
        [("s.points[s.mover] += 1", "s.points[s.mover + (sum(s.flipped) > 3) * 9] += 1")],
        "IndexError",
        "s.points[s.mover +",
    ),
    "a dead end": (
        [("return discs + bids if v", "return discs + bids * bool(discs) if v")],
        "no legal move",
        "bids * bool(discs)",
    ),
    "an endless game": (
        [
            ("has_won = len(alive) == 1 or", "has_won = False and"),
            ("s.owned[me].remove(action)", "pass"),
            (PAYOFF, "    def max_moves(self):\n        return 2000\n\n" + PAYOFF),
        ],
        "never ends",
        "return parlor.CHANCE if",
    ),
    "dice in apply": (
        [("s.owned[me].remove(action)", "s.owned[me].remove(random.choice(s.owned[me]))")],
        "apply does not repeat, since it draws a random number",
        "random.choice",
    ),
    "dice in start": (
        [
            (
                "        return Table(owned,",
                "        random.shuffle(owned[0])\n        return Table(owned,",
            )
        ],
        "start does not repeat, since it draws a random number",
        "random.shuffle",
    ),
    "a view that aliases the state": (
        [('"stack": list(s.stacks[seat])', '"stack": s.stacks[seat]')],
        r"view\['stack'\] is state.stacks\[0\] itself",
        '"stack": s.stacks',
    ),
    "a view that changes the state": (
        [("        return {\n", "        s.stacks[seat - 1].sort()\n        return {\n")],
        "view changes the state",
        None,
    ),
    "legal moves that peek": (
        [
            (
                "        return {\n",
                "        self.peek = sum(map(sum, s.stacks))\n        return {\n",
            ),
            ('sum(v["laid"]) + 1)]', 'max(sum(v["laid"]) - self.peek, least) + 1)]'),
        ],
        "depend on what the seat cannot see",
        None,
    ),
    "a payoff out of range": (
        [("return 1 if seat == s.winner", "return 3 if seat == s.winner")],
        "payoff gave 3, which is outside -1 to 1",
        "return 3 if",
    ),
    "a winner who has no seat": (
        [(PAYOFF, "    def winners(self, s):\n        return [(s.winner + 1)]\n\n" + PAYOFF)],
        "a list of seats",
        "(s.winner + 1)",
    ),
    "a guess that forgets": (
        [
            WITH_GUESS,
            (
                "        return Table(owned, stacks",
                "        shown[0] = [0] * 4\n        return Table(owned, stacks",
            ),
        ],
        "guess does not give its view.*points",
        "return Table(owned, stacks",
    ),
    "a seat that does not exist": (
        [('"lose" else s.mover', '"lose" else s.mover + 1')],
        "turn returned 4",
        "s.mover + 1",
    ),
    "two moves of one name": (
        [('f"flip {action - FLIP}"', '"flip"')],
        "its own name",
        'return "flip"',
    ),
}


def plant(changes):
    code = SKULL
    for old, new in changes:
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    Path("skull.py").write_text(code)
    return code.splitlines()


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_with_its_line(name):
    changes, words, blamed = FAULTS[name]
    lines = plant(changes)
    with pytest.raises(ValueError, match=words) as caught:
        parlor.check_game("skull.py")
    [number] = re.findall(r"skull\.py, line (\d+)", str(caught.value))
    assert blamed is None or blamed in lines[int(number) - 1]
    assert re.search("shortest game|at the start", str(caught.value))


def test_the_command_shows_the_shortest_game_and_the_traceback():
    plant([("s.passed[me] = True", "s.passed[me + 9] = True")])
    arguments = [*COMMAND, "check-game", "skull.py:players=3", "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 1 and "s.passed[me + 9] = True" in done.stderr
    # Three discs, a bid and a pass.
    assert re.search(r"has 5 steps:\n.*bid \d, seat 1: pass$", json.loads(done.stdout)["fault"])


def test_a_call_that_never_returns_is_stopped(monkeypatch):
    monkeypatch.setattr("parlor._check.lines.STUCK_SECONDS", 2)
    plant([("s = self.flip(s, s.mover)", "pass")])
    with pytest.raises(ValueError, match=r"line \d+ \(EndlessLoop"):
        parlor.check_game("skull.py")


def test_skull_is_sound():
    plant([WITH_GUESS])
    assert parlor.check_game("skull.py").passed


def test_caches_and_a_generator_in_the_state_raise_no_alarm(monkeypatch):
    monkeypatch.setattr("parlor._check.search.GAMES_A_STAGE", 30)

    class Careful(parlor.Rules):
        def __init__(self):
            self.known, self.names = {}, ["left"]

        def start(self):
            return {"left": 4, "mover": 0, "rng": random.Random(1), "names": self.names}

        def turn(self, state):
            return state["mover"] if state["left"] > 0 else parlor.OVER

        def view(self, state, seat):
            return {"left": state["left"], "names": self.names}

        def legal_actions(self, view):
            return self.known.setdefault(view["left"], [1, 2][: view["left"]])

        def apply(self, state, action):
            state["left"] -= action + state["rng"].randrange(2)
            state["mover"] ^= 1

        def payoff(self, state, seat):
            return 10 * (seat == state["mover"])

    assert parlor.check_game(Careful()).passed


@pytest.mark.parametrize("game", [*parlor.games(), "openspiel:leduc_poker"])
def test_other_games_are_sound(game):
    assert command("check-game", game)["passed"]
