"""The jobs of a sweep: a grid that parlor plans, or a list of configs and seeds."""

import csv
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import tomllib

from spread.files import Files, Refusal, files_named_by, strings_in
from spread.worker import BAD_USAGE, Job

RECORD = "sweep.json"


@dataclass(frozen=True)
class Grid:
    jobs: list[Job]
    inputs: Files
    record: bytes
    """The content of sweep.json, by which `parlor sweep --resume` knows the jobs' folders."""


def plan_grid(binary: str, arguments: list[str], ship: list[str]) -> Grid:
    """The runs that `parlor sweep` would train, each as a `parlor train` with a whole config."""
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "sweep", *arguments, "--plan", f"--out={folder}"]
        planned = subprocess.run(command, capture_output=True, encoding="utf-8")
        if planned.returncode != 0:
            cause = planned.stderr.strip().removeprefix("error: ")
            raise Refusal(cause) if planned.returncode == BAD_USAGE else RuntimeError(cause)
        record = Path(folder, RECORD).read_bytes()
    names: dict[str, str] = {}
    jobs = []
    for run in json.loads(planned.stdout):
        name = names.setdefault(run["config"], f".sweep/{len(names) + 1}.toml")
        command = ["train", run["game"], f"--seed={run['seed']}"]
        jobs.append(Job(run["folder"], tuple(command), name))
    games = [job.arguments[1] for job in jobs]
    inputs = files_named_by(strings_in([games, *map(tomllib.loads, names)]), ship)
    inputs |= {name: (config.encode(), False) for config, name in names.items()}
    return Grid(jobs, inputs, record)


def config_jobs(game: str, configs: list[str], seeds: list[int], rest: list[str]) -> list[Job]:
    jobs = []
    for config in configs or [""]:
        flags = ["--config", config] if config else []
        for seed in seeds:
            folder = f"{Path(config or 'default').stem}-seed-{seed}"
            jobs.append(Job(folder, ("train", game, *flags, f"--seed={seed}", *rest)))
    if len({job.folder for job in jobs}) < len(jobs):
        raise Refusal("two runs would share a folder: give each config name and each seed once")
    return jobs


def summarise(out: Path, jobs: list[Job]) -> None:
    """Writes sweep.csv: the last row of each run's training.csv."""
    rows = []
    for job in jobs:
        with (out / job.folder / "training.csv").open(newline="", encoding="utf-8") as file:
            *_, last = {}, *csv.DictReader(file)
        # With ./ before it, no config's name is a formula to a spreadsheet.
        rows.append({"run": f"./{job.folder}", **last})
    with (out / "sweep.csv").open("w", newline="", encoding="utf-8") as file:
        columns = dict.fromkeys(column for row in rows for column in row)
        writer = csv.DictWriter(file, list(columns), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    print(f"{len(jobs)} runs are in {out}; sweep.csv there has the last figures of each")
