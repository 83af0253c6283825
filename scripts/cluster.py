#!/usr/bin/env python3
"""Spreads a tournament's shards, or a sweep of training runs, over a Dask cluster.

Examples:
  cluster.py tournament leduc solver raiser --games 1000000 --out runs/big
  cluster.py tournament coyote learned model:new.safetensors --scheduler HOST:8786 --out runs/new
  cluster.py tournament skull.py:players=5 py:skull.py:steady champion --out runs/skull
  cluster.py sweep coyote --vary reward.shaping=0,1 --seeds 5 --iterations 200 --out runs/grid
  cluster.py sweep coyote --configs a.toml b.toml --seeds 1 2 3 --iterations 200 --out runs/sweep

It needs `pip install distributed`. docs/clusters.md has the details.
"""

import argparse
import csv
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from common import binary
from spread import seeds, sweeps
from spread.files import PYTHON_AGENT, PYTHON_FILE, Refusal, files_named_by
from spread.worker import Job

SHARDS = "shards"
MISSING_FILE = re.compile("No such file|ENOENT|FileNotFound|No module named")


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    """Returns this script's arguments, and the rest, which are parlor's."""
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    add("--resume", action="store_true", help="run only the jobs that --out lacks")
    add("--scheduler", metavar="ADDRESS", help="a Dask scheduler (default: this machine)")
    add(
        "--workers",
        type=positive,
        metavar="N",
        help="jobs at a time here (default: to fill the cores)",
    )
    add("--threads", type=positive, default=1, metavar="N", help="threads a job (default: 1)")
    add("--attempts", type=positive, default=3, metavar="N", help="tries at a job (default: 3)")
    add("--ship", action="append", default=[], metavar="PATH", help="a file or folder to send too")
    add("--parlor", metavar="PATH", help="the binary on the workers (default: on their PATH)")

    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    commands = parser.add_subparsers(dest="command", required=True)
    tournament, sweep = (
        commands.add_parser(
            name,
            parents=[shared],
            allow_abbrev=False,
            help=summary,
            epilog=f"All other arguments go to `parlor {command}`.",
        )
        for name, command, summary in [
            ("tournament", "tournament", "play a tournament in shards, and merge them"),
            ("sweep", "sweep", "train every combination of the values after --vary"),
        ]
    )
    add = tournament.add_argument
    add("--shards", type=positive, default=16, metavar="N", help="jobs to make (default: 16)")
    add("--json", action="store_true", help="print the summary as JSON")
    # With --vary, the game, --config and --seeds are parlor's own.
    is_grid = any(word.partition("=")[0] == "--vary" for word in sys.argv)
    sweep.set_defaults(is_grid=is_grid)
    if not is_grid:
        about = "These go to one `parlor train` each, as do all other arguments."
        add = sweep.add_argument_group("without --vary", about).add_argument
        add("game", help="the game, as NAME[:key=value,...]")
        add("--configs", "--config", nargs="+", action="extend", metavar="FILE", help="in TOML")
        add("--seeds", "--seed", nargs="+", action="extend", type=int, metavar="N", help="a list")
    return parser.parse_known_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def shard_jobs(shards: int, rest: list[str]) -> list[Job]:
    if any(word.split("=")[0] == "--shard" for word in rest):
        raise Refusal("this script numbers the shards itself: give --shards N")
    return [
        Job(f"{SHARDS}/{number}", ("tournament", *rest, "--shard", f"{number}/{shards}"))
        for number in range(1, shards + 1)
    ]


def find_parlor(texts: list[str]) -> str:
    """Only the Python package's command can import a game or an agent."""
    if any(PYTHON_FILE.match(text) or text.startswith("openspiel:") for text in texts):
        own = shutil.which("parlor", path=sysconfig.get_path("scripts"))
        found = shutil.which(os.environ.get("PARLOR") or own or "parlor")
        fix = "run `pip install .`"
    else:
        found, fix = shutil.which(binary()), "run `cargo build --release`"
    if found is None:
        raise Refusal(f"there is no parlor binary: {fix}, or set $PARLOR")
    return found


def rules_among(texts: list[str]) -> list[str]:
    """The flag that lets a merge import the game's file. The user named it, and not a worker."""
    games = (PYTHON_FILE.match(text) for text in texts if not PYTHON_AGENT.match(text))
    return [f"--rules={game[1]}" for game in games if game][:1]


def merge(parlor: str, out: Path, jobs: list[Job], flags: list[str]) -> None:
    """`parlor merge` wants an empty folder, so its files are moved to `out` afterwards."""
    with tempfile.TemporaryDirectory(dir=out) as merged:
        shards = [str((out / job.folder).absolute()) for job in jobs]
        command = [parlor, "merge", *shards, f"--out={merged}", *flags]
        summary = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        for file in Path(merged).glob("[!.]*"):
            file.replace(out / file.name)
    print(summary.replace(merged, str(out)), end="")


def check_bots_could_play(out: Path) -> None:
    """A bot that opens a file that was not sent forfeits, through no fault of its own."""
    with (out / "games.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            for column, reason in row.items():
                if column.startswith("forfeit_") and MISSING_FILE.search(reason):
                    agent = row[column.replace("forfeit", "agent")]
                    raise RuntimeError(
                        f"these results wrong {agent}, which lacked a file on a worker ({reason}): "
                        "send it with --ship, and play again in another --out"
                    )


def run(args: argparse.Namespace, rest: list[str]) -> None:
    try:
        from spread import dispatch, pools
    except ModuleNotFoundError as error:
        raise Refusal(f"{error}: run `pip install distributed`") from error
    is_list = args.command == "sweep" and not args.is_grid
    texts = seeds.texts_among([args.game, *(args.configs or []), *rest] if is_list else rest)
    local_binary = find_parlor(texts)
    grid, seed = None, None
    if args.command == "tournament" or args.is_grid:
        seed = seeds.draw(rest, args.out, args.resume)
        rest = rest if seed is None else [*rest, f"--seed={seed}"]
    elif not args.seeds:
        seed = seeds.draw([*rest, *(args.configs or [])], args.out, args.resume)
    if args.command == "tournament":
        jobs = shard_jobs(args.shards, rest)
    elif args.is_grid:
        grid = sweeps.plan_grid(local_binary, rest, args.ship)
        jobs = grid.jobs
    else:
        jobs = sweeps.config_jobs(args.game, args.configs, args.seeds or [seed or 0], rest)
    words = [word for job in jobs for word in job.arguments]
    files = grid.inputs if grid else files_named_by(words, args.ship)
    kit = dispatch.pack(files, os.path.abspath(local_binary), args)
    with dispatch.claim(args.out, jobs, kit, seed, args.resume):
        missing = [job for job in jobs if not (args.out / job.folder).exists()]
        try:
            if missing:
                with pools.connect(args, kit) as pool:
                    dispatch.run_jobs(pool, missing, args.out, args.attempts)
        finally:
            # Even a part of a grid can be finished by `parlor sweep --resume`.
            if grid and any(map(Path.is_dir, args.out.iterdir())):
                (args.out / sweeps.RECORD).write_bytes(grid.record)
        if args.command == "tournament":
            merge(local_binary, args.out, jobs, rules_among(texts) + ["--json"] * args.json)
            if args.scheduler:
                check_bots_could_play(args.out)
        elif not grid:
            sweeps.summarise(args.out, jobs)
    if grid:
        # Every run is there, so this only compares them. It needs the folder's lock.
        subprocess.run([local_binary, "sweep", *rest, "--resume", f"--out={args.out}"], check=True)


def main() -> int:
    args, rest = parse_arguments()
    # As parlor does. A job that a shell starts in the background would otherwise ignore SIGINT.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        run(args, rest)
    except KeyboardInterrupt:
        print("stopped: finished jobs are saved; add --resume to go on", file=sys.stderr)
        return 130
    except (Refusal, OSError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, Refusal) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
