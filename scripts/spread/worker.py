"""One job: a parlor command, on this machine or on a worker."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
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
    config: str = ""
    """The name among the kit's inputs of a config that was made for it."""

    def command(self, config_path: str) -> list[str]:
        """The arguments, given where its config is."""
        return [*self.arguments, f"--config={config_path}"] if self.config else [*self.arguments]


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


def run_here(job: Job, kit: Kit, is_cancelled: Callable[[], bool]) -> Outcome:
    """In the user's own folder, where a bot finds all its files."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).absolute()
        if job.config:
            files.write({job.config: kit.inputs[job.config]}, scratch)
        return run(job.command(str(scratch / job.config)), kit, Path.cwd(), scratch, is_cancelled)


def run_on_worker(job: Job, kit: Kit) -> Outcome:
    """In a folder of its own, with the files that were sent."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with tempfile.TemporaryDirectory(dir=worker.local_directory) as name:
        scratch = Path(name).absolute()
        # Files keep the paths that the user typed, since the run records those.
        home = scratch.joinpath(*["in"] * (1 + files.depth_needed(kit.inputs)))
        home.mkdir(parents=True)
        files.write(kit.inputs, home)
        # Dask cannot stop a running task, so the task looks whether it is still wanted.
        return run(job.command(job.config), kit, home, scratch, lambda: task.state == "cancelled")


def run(
    arguments: list[str], kit: Kit, home: Path, scratch: Path, is_cancelled: Callable[[], bool]
) -> Outcome:
    try:
        version = version_of(kit.binary)
    except OSError as error:
        return Outcome(
            BAD_USAGE, f"a worker cannot run parlor ({error}): install it or use --parlor"
        )
    if version != kit.version:
        return Outcome(BAD_USAGE, f"a worker has '{version}': install {kit.version} there")

    out, log = scratch / "out", scratch / "stderr"
    command = [kit.binary, *arguments, f"--threads={kit.threads}", f"--out={out}"]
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
        while minder.poll() is None and not is_cancelled():
            try:
                minder.wait(timeout=0.5)
            except subprocess.TimeoutExpired:
                continue
    results = files.read_folder(out)
    return Outcome(minder.returncode, log.read_text("utf-8", "replace").strip(), results)
