"""The RoShamBo bots play through exec:, and the script sums up their games."""

import subprocess
import sys

import pytest
from common import ROOT
from tables import read_csv

pytest.importorskip("pyspiel")


def run(agent, bots, out):
    options = ["--games", "2", "--closest", "1", "--rematch", "4", "--out", out]
    script = ROOT / "scripts" / "roshambo.py"
    subprocess.run(
        [sys.executable, script, "--agent", agent, "--bots", *bots, *options], check=True
    )
    return {row["bot"]: row for row in read_csv(out / "roshambo.csv")}


def test_meta_beats_simple_bots_and_the_closest_is_played_again(tmp_path):
    # copybot answers its opponent's last throw, so it is beaten only if the history reaches it.
    rows = run("meta", ["copybot", "switchbot"], tmp_path)
    assert float(rows["copybot"]["net"]) > 950
    assert 400 < float(rows["switchbot"]["net"]) < 600
    assert (rows["copybot"]["games"], rows["switchbot"]["games"]) == ("2", "4")
    [summary] = read_csv(tmp_path / "roshambo_summary.csv")
    mean = sum(float(row["net"]) for row in rows.values()) / 2
    assert float(summary["mean_net"]) == pytest.approx(mean, abs=0.01)
    assert summary["worst_bot"] == "switchbot"


def test_a_strong_bot_sees_its_opponent_and_a_seed_repeats(tmp_path):
    first, second = (run("markov", ["iocainebot"], tmp_path / name) for name in "ab")
    assert first == second
    assert float(first["iocainebot"]["net"]) < -100
