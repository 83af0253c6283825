"""A game that is written in Python, at the browser's table."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import parlor

PENNIES = """
import parlor

class Pennies(parlor.Rules):
    def __init__(self, leaks: int = 0):
        self.leaks = leaks
    def start(self): return ()
    def turn(self, state): return len(state) if len(state) < 2 else parlor.OVER
    def view(self, state, seat): return [seat, state if len(state) == 2 or self.leaks else ()]
    def legal_actions(self, view): return [0, 1]
    def apply(self, state, action): return (*state, action)
    def payoff(self, state, seat): return 1 if (state[0] == state[1]) == (seat == 0) else -1
    def simultaneous(self, state): return [] if state else [1]
"""


def test_simultaneous_moves_are_asked_at_once(tmp_path: Path) -> None:
    (tmp_path / "pennies.py").write_text(PENNIES)
    command = [sys.executable, "-m", "parlor", "serve", "pennies.py", "--port", "0"]
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path / "state")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            address, key = server.stdout.readline().strip().split("/#/host/")
            headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}

            def ask(path: str, body: object = None) -> Any:
                data = None if body is None else json.dumps(body).encode()
                request = Request(f"{address}/api/{path}", data, headers)
                return json.load(build_opener(ProxyHandler({})).open(request))

            seats = [{"name": name, "occupant": "person"} for name in ("Ann", "Bo")]
            first, second = ask("tables", {"game": "pennies.py", "seats": seats})["keys"]
            assert ask(f"seats/{second}")["frame"]["legal"] == ["0", "1"]
            assert ask(f"seats/{second}/hint")["recommended"] in ("0", "1")
            ask(f"seats/{second}/moves", {"frame": 0, "action": "1"})
            ask(f"seats/{first}/moves", {"frame": 0, "action": "0"})
            number = 0
            while not (frame := ask(f"seats/{second}/frames?from={number}")["frames"][0])[
                "results"
            ]:
                number += 1
            assert frame["results"][1]["outcome"] == "win"
            assert ask("tables")[0]["is_over"]
        finally:
            server.kill()


def test_a_simultaneous_move_that_can_be_seen_is_a_fault(tmp_path: Path) -> None:
    (tmp_path / "pennies.py").write_text(PENNIES)
    with pytest.raises(ValueError, match="at the same time"):
        parlor.check_game(f"{tmp_path}/pennies.py:leaks=1")
