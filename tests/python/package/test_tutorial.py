"""Follows docs/tutorial.md, with smaller budgets."""

import json
import shlex
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

from support import COMMAND
from test_manual import programs

SMALLER = {
    "--minutes 1": "--iterations 1 --set samples=256",
    "--games 60": "--games 3",
    " champion ": " champion:simulations=10 ",
    "champion:model": "champion:simulations=10,model",
    "--host 0.0.0.0": "--port 0",
}
EVERY_CARD = "".join(f"{card}\n" for card in range(1, 16))


def test_the_tutorial_leads_from_an_empty_file_to_a_table():
    [rules] = programs("docs/tutorial.md", "python")
    Path("runner_up.py").write_text(rules)
    script = "".join(programs("docs/tutorial.md", "sh"))
    for large, small in SMALLER.items():
        assert large in script
        script = script.replace(large, small)
    *lines, serve = ([*COMMAND, *shlex.split(line)[1:]] for line in script.splitlines())
    said = ""
    for line in lines:
        done = subprocess.run(line, input=EVERY_CARD * 4, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        said += done.stdout
    for words in ["No fault was found", "duck#1 plays", "Review", "guided", "Game 1 of"]:
        assert words in said

    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            ask = client(server.stdout.readline().strip())
            assert ask("games")["games"][0]["name"] == "runner_up.py"
            seats = [{"name": name, "occupant": "person"} for name in ("Ann", "Bob", "Cy")]
            keys = ask("tables", {"game": "runner_up.py", "seats": seats})["keys"]
            sitting = ask(f"seats/{keys[1]}")
            assert sitting["table"]["rules"].startswith("Play a card each.")
            assert len(sitting["frame"]["view"]["hand"]) == 4
        finally:
            server.terminate()


def client(address):
    root, key = address.split("#/host/")
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def ask(path, body=None):
        request = Request(f"{root}api/{path}", body and json.dumps(body).encode(), headers)
        with urlopen(request, timeout=60) as answer:
            return json.load(answer)

    return ask
