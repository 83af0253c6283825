"""scripts/cluster.py, on real clusters on loopback."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import tomllib
from common import ROOT, binary, parlor
from distributed import LocalCluster

CSVS = ["games.csv", "standings.csv", "matchups.csv"]

# The first bot to be asked for a move leaves its pid in the file argv[1], and then stalls.
BOT = """
import json, os, sys, time
from style import choose
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        try:
            os.symlink(str(os.getpid()), sys.argv[1])
            time.sleep(60)
        except FileExistsError:
            print(json.dumps({"id": message["id"], "action": choose(message["legal"])}), flush=True)
"""

READER = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": open("choice.txt").read()}), flush=True)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture
def tournament(tmp_path):
    """Arguments that need a config, a bot and a model, and the file that the stalled bot makes."""
    Path("bot").mkdir()
    Path("bot/main.py").write_text(BOT)
    Path("bot/style.py").write_text("choose = max")
    parlor("solve", "kuhn", "--out", "../solved")
    marker = tmp_path / "stalled"
    agents = [f"exec:{sys.executable} -B bot/main.py {marker}", "model:../solved/policy.json"]
    Path("match.toml").write_text(f"agents = {json.dumps([*agents, 'random'])}\nmove_time = 50.0")
    return ["kuhn", "--config", "match.toml", "--games", "60", "--seed", "7"], marker


@pytest.fixture
def remote(tmp_path):
    """The flags for a cluster whose workers have neither our folder nor our scripts."""
    options = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=options
    ) as cluster:
        command = [sys.executable, "-I", "-m", "distributed.cli.dask_worker"]
        command += [cluster.scheduler_address, "--host=127.0.0.1", "--nthreads=1", "--no-nanny"]
        command += ["--no-dashboard", "--dashboard-address=127.0.0.1:0", "--local-directory=."]
        workers = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
        yield ["--scheduler", cluster.scheduler_address, "--parlor", binary()]
        for worker in workers:
            worker.kill()
            worker.wait()


@pytest.fixture
def start():
    """Starts the script. What a failed test leaves running is stopped."""
    started = []

    def start(*arguments):
        command = [sys.executable, ROOT / "scripts/cluster.py", *arguments]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for script in started:
        script.send_signal(signal.SIGINT)
        script.wait(60)


def finish(script, status=0):
    stderr = script.communicate(timeout=120)[1]
    assert script.returncode == status, stderr
    return stderr


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def stalled_job(marker):
    """The stalled bot, its referee, and the worker that runs them."""
    wait_for(marker.is_symlink)
    bot = psutil.Process(int(os.readlink(marker)))
    parents = bot.parents()
    assert psutil.Process() in parents
    index = next(i for i, parent in enumerate(parents) if parent.cmdline()[1] == "tournament")
    return bot, parents[index], parents[index + 2]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_equals_a_single_run(arguments):
    parlor("tournament", *arguments, "--out", "single")
    for name in [*CSVS, "config.toml"]:
        assert Path("spread", name).read_bytes() == Path("single", name).read_bytes(), name


@pytest.mark.parametrize("where", ["local", "remote"])
def test_a_killed_worker_changes_no_byte(tournament, start, request, where):
    arguments, marker = tournament
    flags = request.getfixturevalue("remote") if where == "remote" else ["--workers", "2"]
    script = start("tournament", *arguments, *flags, "--shards=4", "--ship=bot", "--out=spread")
    bot, referee, worker = stalled_job(marker)
    if where == "local":
        # Whatever listens, even on loopback, is open to every user of the machine.
        assert worker.pid == script.pid and not worker.net_connections("all")
    (referee if where == "local" else worker).kill()

    finish(script)
    wait_for(lambda: has_ended(referee) and has_ended(bot))
    assert_equals_a_single_run(arguments)


def test_ctrl_c_stops_the_jobs_and_resume_runs_only_the_rest(tournament, start, remote):
    arguments, marker = tournament
    command = ["tournament", *arguments, *remote, "--shards=6", "--ship=bot", "--out=spread"]
    script = start(*command)
    _, referee, _ = stalled_job(marker)
    wait_for(lambda: list(Path("spread").glob("shards/[0-9]")))
    assert "another run" in finish(start(*command, "--resume"), 2)
    script.send_signal(signal.SIGINT)
    finish(script, 130)
    wait_for(lambda: has_ended(referee))
    saved = len(list(Path("spread").glob("shards/[0-9]")))

    assert "not empty" in finish(start(*command), 2)
    Path("bot/style.py").write_text("choose = min")
    assert "has changed" in finish(start(*command, "--resume"), 2)
    Path("bot/style.py").write_text("choose = max")
    assert finish(start(*command, "--resume")).count("is done") == 6 - saved
    assert_equals_a_single_run(arguments)


@pytest.fixture
def reader():
    """A bot that opens a file that its command does not name."""
    Path("reader.py").write_text(READER)
    Path("choice.txt").write_text("bet")
    return ["tournament", "kuhn", f"exec:{sys.executable} reader.py", "random", "--games=8"]


def test_a_bot_finds_its_files_here_and_all_shards_get_one_drawn_seed(start, reader):
    for out in "ab":
        finish(start(*reader, "--shards=2", f"--out={out}"))
    log = Path("a/games.csv").read_text()
    assert "crashed" not in log
    seeds = [tomllib.loads(Path(out, "config.toml").read_text())["seed"] for out in "ab"]
    assert seeds[0] != seeds[1]
    shutil.rmtree("a/shards/2")
    finish(start(*reader, "--shards=2", "--out=a", "--resume"))
    assert Path("a/games.csv").read_text() == log


def test_a_file_that_a_worker_lacks_is_an_error(start, reader, remote):
    assert "--ship" in finish(start(*reader, *remote, "--shards=2", "--out=a"), 1)
    finish(start(*reader, *remote, "--shards=2", "--out=b", "--ship=choice.txt"))


def test_bad_usage_is_one_line_and_leaves_the_folder_free(start, remote):
    for arguments, cause in [
        (["kuhn", "solvr", "random"], "did you mean 'solver'"),
        (["kuhn", "--parlor", "./missing"], "cannot run parlor"),
        (["kuhn", "--ship", "missing"], "cannot ship"),
    ]:
        lines = finish(start("tournament", *remote, *arguments, "--out=spread"), 2).splitlines()
        assert cause in lines[-1] and not any("Traceback" in line for line in lines)


@pytest.mark.parametrize("where", ["local", "remote"])
def test_a_grid_gives_the_files_of_parlor_sweep(start, request, where):
    flags = request.getfixturevalue("remote") if where == "remote" else []
    parlor("solve", "kuhn", "--out", "solved")
    grid = ["kuhn", "--vary", "network.hidden=[4],[8]", "--seeds", "2", "--seed", "5"]
    grid += ["--iterations=2", "--set", "evaluation.opponents=model:solved/policy.json"]
    assert "did you mean" in finish(start("sweep", *grid, "--set=sample=1", "--out=spread"), 2)
    assert finish(start("sweep", *grid, *flags, "--out=spread")).count("is done") == 4

    parlor("sweep", *grid, "--out=single")
    names = ["runs.csv", "summary.csv", "differences.csv", "report.html", "sweep.json"]
    for name in [*names, "variant-2-seed-6/model.safetensors"]:
        assert Path("spread", name).read_bytes() == Path("single", name).read_bytes(), name


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux has affinity")
def test_a_local_cluster_fills_only_the_cores_that_it_may_use():
    program = (
        "import argparse, os\n"
        "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
        "from spread import pools\n"
        "pools.on_this_machine = lambda workers, kit: print(workers)\n"
        "flags = argparse.Namespace(scheduler=None, workers=None, threads=1)\n"
        "pools.connect(flags, None)"
    )
    workers = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "scripts")
    assert int(workers) == 1


def test_a_sweep_gives_the_models_of_single_runs(start, remote):
    for name, size in [("narrow", 8), ("wide", 16)]:
        Path(f"{name}.toml").write_text(f"[network]\nhidden = [{size}]\n")
    configs = ["--configs", "narrow.toml", "wide.toml"]
    finish(
        start("sweep", "kuhn", *configs, "--seeds", "1", "2", "--iterations=2", *remote, "--out=s")
    )

    with open("s/sweep.csv") as file:
        runs = [Path("s", row["run"]) for row in csv.DictReader(file)]
    assert len({(run / "model.safetensors").read_bytes() for run in runs}) == 4
    parlor("train", "kuhn", "--config=wide.toml", "--seed=2", "--iterations=2", "--out=single")
    for name in ["model.safetensors", *CSVS]:
        assert Path("s/wide-seed-2", name).read_bytes() == Path("single", name).read_bytes(), name


def test_a_game_in_python_is_sent_to_the_workers(remote, start, monkeypatch):
    command = Path(sys.executable).with_name("parlor")
    monkeypatch.delenv("PARLOR", raising=False)
    shutil.copy(ROOT / "tests/python/package/games/skull.py", ".")
    Path("mine.py").write_text("def last(view, legal, rng): return legal[-1]")
    arguments = ["tournament", "skull.py:players=3", "py:mine.py:last", "random", "--games=30"]
    finish(start(*arguments, *remote[:2], "--parlor", command, "--shards=2", "--out=spread"))
    seed = json.loads(Path("spread/cluster.json").read_text())["seed"]
    subprocess.run([command, *arguments, f"--seed={seed}", "--out=whole"], check=True)
    for name in CSVS:
        assert Path("spread", name).read_text() == Path("whole", name).read_text()
