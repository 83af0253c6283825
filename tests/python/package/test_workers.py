"""Games and agents in Python play in worker processes."""

import os
import shutil
import signal
import subprocess
import time
import traceback
from pathlib import Path

import psutil
import pytest
from support import COMMAND

import parlor

AGENTS = """
import os, pathlib, time

def witness(view, legal, rng):
    pathlib.Path(f"pid-{os.getpid()}").touch()
    return rng.choice(legal)

def stuck(view, legal, rng):
    witness(view, legal, rng)
    while True:
        time.sleep(1)

def careless(view, legal, rng):
    if rng.random() < 0.002:
        raise KeyError("oops")
    return legal[0]

def quitter(view, legal, rng):
    os._exit(7)
"""


@pytest.fixture(autouse=True)
def files(in_an_empty_folder):
    shutil.copy(Path(__file__).parent / "games" / "skull.py", ".")
    Path("agents.py").write_text(AGENTS)
    yield
    assert not psutil.Process().children()


def witnesses():
    pids = {int(path.name[4:]) for path in Path().glob("pid-*")}
    for pid in pids:
        Path(f"pid-{pid}").unlink()
    return pids


@pytest.mark.parametrize(
    ("game", "flags"), [("skull.py", {}), ("coyote:players=3", {}), ("kuhn", {"sprt": True})]
)
def test_a_tournament_is_the_same_in_processes(game, flags):
    agents = ["py:agents.py:witness", "random"]
    one = parlor.tournament(game, agents, 240, seed=1, threads=1, **flags)
    assert witnesses() == {os.getpid()}
    other = parlor.tournament(game, agents, 240, seed=1, threads=3, **flags)
    pids = witnesses()
    assert 1 <= len(pids) <= 3 and os.getpid() not in pids
    for file in one.out.glob("*.csv"):
        assert file.name == "times.csv" or file.read_text() == (other.out / file.name).read_text()
    if not flags:
        moves = [[row["moves"] for row in run.table("times")] for run in (one, other)]
        assert moves[0] == moves[1]


def test_training_is_the_same_in_processes():
    settings = {"samples": 1024, "league.share": 0.5, "league.opponents": ["py:agents.py:witness"]}
    settings |= {"evaluation.opponents": ["random"]}
    settings |= {"evaluation.games": 8, "evaluation.closing_games": 8}
    one = parlor.train("skull.py", iterations=2, set=settings, seed=1, threads=1)
    assert witnesses() == {os.getpid()}
    other = parlor.train("skull.py", iterations=2, set=settings, seed=1, threads=2)
    assert witnesses() - {os.getpid()}
    assert one.model.read_bytes() == other.model.read_bytes()
    assert [row["samples"] for row in one.training] == [row["samples"] for row in other.training]


@pytest.mark.parametrize(("processes", "keeps_notes"), [(None, True), (True, False)])
def test_a_function_stays_in_its_own_process_unless_asked(processes, keeps_notes):
    notes = []

    def diarist(view, legal, rng):
        notes.append(view)
        return legal[0]

    parlor.tournament("skull.py", [diarist, "random"], 16, threads=2, processes=processes)
    assert bool(notes) == keeps_notes


def test_a_workers_exception_comes_home_and_the_run_can_be_resumed():
    agents = {"mine": "py:agents.py:careless", "random": "random"}
    with pytest.raises(KeyError, match="oops") as caught:
        parlor.tournament("skull.py", agents, 400, seed=1, threads=2, out="run")
    last = traceback.extract_tb(caught.tb)[-1]
    assert (last.name, last.line) == ("careless", 'raise KeyError("oops")')
    Path("agents.py").write_text(AGENTS.replace("0.002", "0"))
    resumed = parlor.tournament("skull.py", out="run", resume=True, accept_changes=True, threads=2)
    whole = parlor.tournament("skull.py", agents, 400, seed=1, threads=1)
    assert resumed.standings == whole.standings


def test_the_command_prints_a_workers_traceback_once():
    command = [*COMMAND, "tournament", "skull.py", "py:agents.py:careless", "random", "--threads=2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.count('raise KeyError("oops")') == 1
    assert "there is a mistake in agents.py, line 15" in done.stderr


def test_a_worker_that_dies_is_reported():
    with pytest.raises(RuntimeError, match=r"worker process was lost \(exit status 7\)"):
        parlor.tournament("kuhn", ["py:agents.py:quitter", "random"], threads=2)


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_its_command(stop, status):
    command = [*COMMAND, "tournament", "kuhn", "py:agents.py:stuck", "random", "--threads=2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as parent:
        while len(list(Path().glob("pid-*"))) < 2 and parent.poll() is None:
            time.sleep(0.05)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(parent.pid, stop)
        # The workers share this pipe, so it closes only when they have all ended.
        assert b"Traceback" not in parent.communicate(timeout=60)[1]
    assert parent.returncode == status and len(witnesses()) == 2
