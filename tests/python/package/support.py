import json
import subprocess
import sys

COMMAND = [sys.executable, "-m", "parlor"]


def command(*arguments):
    """The summary that the command line prints."""
    done = subprocess.run([*COMMAND, *map(str, arguments), "--json"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def by_agent(results):
    return {row["agent"]: row for row in results["standings"]}


def first_move(view, legal, rng):
    return legal[0]


def any_move(view, legal, rng):
    return rng.choice(legal)
