import json
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "parlor"]


def command(*arguments):
    """The summary that the command line prints."""
    done = subprocess.run([*COMMAND, *map(str, arguments), "--json"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def random_bot(seconds_a_move=0):
    """Writes a bot that plays as `any_move` does, and returns its name."""
    Path("bot.py").write_text(
        "import json, random, sys, time\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if message['type'] == 'hello': print('{\"type\": \"ready\"}', flush=True)\n"
        "    if message['type'] == 'start': rng = random.Random(message['seed'])\n"
        "    if message['type'] == 'act':\n"
        "        open('asked', 'w').close()\n"
        f"        time.sleep({seconds_a_move})\n"
        "        reply = {'id': message['id'], 'action': rng.choice(message['legal'])}\n"
        "        print(json.dumps(reply), flush=True)\n"
    )
    return f"exec:{sys.executable} bot.py"


def by_agent(results):
    return {row["agent"]: row for row in results["standings"]}


def first_move(view, legal, rng):
    return legal[0]


def any_move(view, legal, rng):
    return rng.choice(legal)
