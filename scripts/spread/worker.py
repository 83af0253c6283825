"""What runs on a worker: one parlor command, in a folder of its own."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from spread import files

BAD_USAGE = 2

# Runs a command until its own stdin closes, so that parlor stops even if the worker is killed.
MINDER = """
import os, subprocess, sys, threading
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (os.read(0, 1), child.kill()), daemon=True).start()
sys.exit(child.wait())
"""


@dataclass(frozen=True)
class Job:
    folder: str
    """Where its results go, within the output folder."""
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class Kit:
    """What every job of a run needs."""

    inputs: files.Files
    binary: str
    version: str
    threads: int


@dataclass(frozen=True)
class Outcome:
    status: int
    stderr: str
    results: files.Files = field(default_factory=dict)


def version_of(binary: str) -> str:
    return subprocess.run([binary, "--version"], capture_output=True, text=True).stdout.strip()


def run_job(job: Job, kit: Kit) -> Outcome:
    from distributed import get_worker

    worker = get_worker()
    try:
        version = version_of(kit.binary)
    except OSError as error:
        return Outcome(
            BAD_USAGE, f"a worker cannot run parlor ({error}): install it or use --parlor"
        )
    if version != kit.version:
        return Outcome(BAD_USAGE, f"a worker has '{version}': install {kit.version} there")

    with tempfile.TemporaryDirectory(dir=worker.local_directory) as name:
        scratch = Path(name).absolute()
        out, log = scratch / "out", scratch / "stderr"
        # Files keep the paths that the user typed, since those are the agents' labels.
        home = scratch.joinpath(*["in"] * (1 + files.depth_needed(kit.inputs)))
        home.mkdir(parents=True)
        files.write(kit.inputs, home)
        command = [kit.binary, *job.arguments, f"--threads={kit.threads}", f"--out={out}"]
        task = worker.state.tasks[worker.get_current_task()]
        with (
            log.open("wb") as stderr,
            subprocess.Popen(
                [sys.executable, "-I", "-c", MINDER, *command],
                cwd=home,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
            ) as minder,
        ):
            # Dask cannot stop a running task, so the task looks whether it is still wanted.
            while minder.poll() is None and task.state != "cancelled":
                try:
                    minder.wait(timeout=0.5)
                except subprocess.TimeoutExpired:
                    continue
        results = files.read_folder(out)
        return Outcome(minder.returncode, log.read_text("utf-8", "replace").strip(), results)
