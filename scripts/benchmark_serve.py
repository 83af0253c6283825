"""Measures `parlor serve` on loopback: how soon a move is acknowledged while many tables are in
play, and how much memory it holds as tables are abandoned. Reading the memory needs Linux."""

import argparse
import http.client
import itertools
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from common import binary

SEATS = {
    "coyote": 6,
    "dominoes": 2,
    "werewolf": 5,
    "rps": 2,
    "alchemize": 2,
    "kuhn": 2,
    "leduc": 2,
}
MEMORY_READINGS = 5


@dataclass
class Server:
    address: str
    host_key: str
    pid: int

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


@dataclass
class Timing:
    game: str
    acknowledged: float
    """Seconds from sending a move to its acknowledgement."""
    answered: float
    """Seconds from sending it to the next turn or the end, after all the agents' moves."""


class Person:
    """Sits at one table at a time, with `champion` in every other seat."""

    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection(server.address)
        self.headers = {
            "Content-Type": "application/json",
            "Authorization": f"Bearer {server.host_key}",
        }
        self.game = self.seat = ""
        self.frame: dict[str, Any] = {}

    def ask(self, path: str, body: object = None) -> Any:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.connection.request(method, f"/api/{path}", data, self.headers)
        response = self.connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {response.read().decode()}")
        return json.load(response)

    def sit_down(self, game: str) -> None:
        self.game = game
        occupants = ["person", *[{"agent": "champion"}] * (SEATS[game] - 1)]
        seats = [{"name": f"P{seat}", "occupant": it} for seat, it in enumerate(occupants)]
        self.seat = "seats/" + self.ask("tables", {"game": game, "seats": seats})["keys"][0]
        self.wait_for_turn(0)

    def wait_for_turn(self, number: int) -> None:
        while True:
            for frame in self.ask(f"{self.seat}/frames?from={number}")["frames"]:
                if frame["legal"] or frame["results"]:
                    self.frame = frame
                    return
                number += 1

    def move(self, rng: random.Random) -> Timing:
        # Among the first few, which in Coyote are the call and the small raises.
        move = {"frame": self.frame["number"], "action": rng.choice(self.frame["legal"][:4])}
        start = time.perf_counter()
        self.ask(f"{self.seat}/moves", move)
        acknowledged = time.perf_counter() - start
        self.wait_for_turn(self.frame["number"] + 1)
        return Timing(self.game, acknowledged, time.perf_counter() - start)


@contextmanager
def serving() -> Iterator[Server]:
    command = [binary(), "serve", "--port", "0", "--seed", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process,
    ):
        try:
            assert process.stdout
            url = urlsplit(process.stdout.readline().strip())
            yield Server(url.netloc, url.fragment.removeprefix("/host/"), process.pid)
        finally:
            process.kill()


def measure_moves(tables: int, seconds: float, think: float) -> None:
    with serving() as server, ThreadPoolExecutor(tables) as pool:
        deadline = time.perf_counter() + seconds

        def play(table: int) -> list[Timing]:
            game = list(SEATS)[table % len(SEATS)]
            person, rng, timings = Person(server), random.Random(table), []
            while time.perf_counter() < deadline:
                if person.frame.get("legal"):
                    time.sleep(rng.uniform(0, 2 * think))
                    timings.append(person.move(rng))
                else:
                    person.sit_down(game)
            return timings

        timings = list(itertools.chain(*pool.map(play, range(tables))))
        print(f"{tables} tables, {len(timings)} moves, {server.megabytes():.0f} MB")
    summarise("acknowledged", [timing.acknowledged for timing in timings])
    summarise("agents have answered", [timing.answered for timing in timings])
    for game in list(SEATS)[:tables]:
        summarise(f"  in {game}", [timing.answered for timing in timings if timing.game == game])


def summarise(name: str, seconds: list[float]) -> None:
    percentiles = statistics.quantiles([1000 * it for it in seconds], n=100)
    print(
        f"{name}: median {percentiles[49]:.1f} ms, 95th percentile {percentiles[94]:.1f} ms, "
        f"worst {1000 * max(seconds):.0f} ms"
    )


def measure_memory(tables: int) -> None:
    with serving() as server:
        person, rng = Person(server), random.Random(0)
        for count, game in zip(range(1, tables + 1), itertools.cycle(SEATS), strict=False):
            person.sit_down(game)
            if person.frame["legal"]:
                person.move(rng)
            if count % max(1, tables // MEMORY_READINGS) == 0:
                print(f"{count} tables abandoned: {server.megabytes():.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="tables in play; 0 skips this part")
    parser.add_argument("--seconds", type=float, default=40, help="how long they play")
    parser.add_argument("--think", type=float, default=1, help="a person's mean seconds a move")
    parser.add_argument("--abandon", type=int, default=1000, help="tables to abandon; 0 skips")
    arguments = parser.parse_args()
    if arguments.tables:
        measure_moves(arguments.tables, arguments.seconds, arguments.think)
    if arguments.abandon:
        measure_memory(arguments.abandon)


if __name__ == "__main__":
    main()
