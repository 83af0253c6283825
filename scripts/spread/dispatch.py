"""Handing jobs to a cluster, and saving their results as they come."""

import argparse
import hashlib
import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import locket

from spread import files
from spread.files import Files, Refusal
from spread.pools import Pool
from spread.seeds import MANIFEST, has_bot
from spread.worker import BAD_USAGE, Job, Kit, version_of

MANIFEST_VERSION = 1
LOCK = ".lock"


def pack(inputs: Files, local_binary: str, args: argparse.Namespace) -> Kit:
    binary = args.parlor or ("parlor" if args.scheduler else local_binary)
    return Kit(inputs, binary, version_of(local_binary), args.threads)


@contextmanager
def claim(out: Path, jobs: list[Job], kit: Kit, seed: int | None, resume: bool) -> Iterator[None]:
    """Holds `out`, which must be empty, or with `resume` hold a run of the very same jobs."""
    manifest = {
        "version": MANIFEST_VERSION,
        "parlor": kit.version,
        "seed": seed,
        "jobs": {job.folder: job.command(job.config) for job in jobs},
        "files": {name: hashlib.sha256(file[0]).hexdigest() for name, file in kit.inputs.items()},
    }
    with ExitStack() as held:
        try:
            if link := next(filter(Path.is_symlink, out.rglob("*")), None):
                raise Refusal(f"{link} is a link, and a run writes through none: remove it")
            if resume:
                check_same_run(out, manifest)
            elif out.exists() and any(path.name != LOCK for path in out.iterdir()):
                raise Refusal(f"{out} is not empty: choose another --out, or add --resume")
            out.mkdir(parents=True, exist_ok=True)
            held.enter_context(locket.lock_file(out / LOCK, timeout=0))
            if not resume:
                (out / MANIFEST).write_text(json.dumps(manifest, indent=1))
        except locket.LockError as error:
            raise Refusal(f"another run is using {out}: choose another --out") from error
        except OSError as error:
            raise Refusal(f"cannot use {out} ({error.strerror}): choose another --out") from error
        try:
            yield
        except Refusal:
            # Nothing was done, so the mended command may use the same folder.
            if not resume and not any(map(Path.is_dir, out.iterdir())):
                (out / MANIFEST).unlink()
            raise


def check_same_run(out: Path, manifest: dict[str, Any]) -> None:
    try:
        earlier = json.loads((out / MANIFEST).read_text())
    except (OSError, ValueError) as error:
        raise Refusal(f"there is no cluster run in {out}: leave out --resume") from error
    words = [word for command in manifest["jobs"].values() for word in command]
    # `parlor merge` checks that built-in agents play alike in the shards of two releases.
    if words[0] == "tournament" and not has_bot(words):
        earlier["parlor"] = manifest["parlor"]
    if earlier.get("parlor") != manifest["parlor"]:
        raise Refusal(f"{earlier.get('parlor')} began the run: finish with that, or start anew")
    for key, value in manifest.items():
        if earlier.get(key) != value:
            raise Refusal(f"'{key}' in {out / MANIFEST} has changed: restore it or start a new run")


def run_jobs(pool: Pool, jobs: list[Job], out: Path, attempts: int) -> None:
    """A job that fails is tried again."""
    tries = dict.fromkeys(jobs, 1)
    for job in jobs:
        pool.submit(job)
    done, failures = 0, 0
    while done + failures < len(jobs):
        job, outcome = pool.next_finished()
        cause = outcome.stderr.rpartition("\n")[2].removeprefix("error: ")
        cause = cause or f"exit status {outcome.status}"
        if outcome.status == BAD_USAGE:
            raise Refusal(f"{job.folder}: {cause}")
        if outcome.status == 0:
            save(outcome.results, out / job.folder)
            done += 1
            note(f"{job.folder} is done ({done} of {len(jobs)})\n{outcome.stderr}".strip())
        elif tries[job] < attempts:
            note(f"{job.folder} failed, and is tried again: {cause}")
            tries[job] += 1
            pool.submit(job)
        else:
            # Such as the last good checkpoint of a run that diverged.
            files.write(outcome.results, out / "failed" / job.folder)
            note(f"{job.folder} failed: {cause}")
            failures += 1
    if failures:
        raise RuntimeError(f"{failures} of {len(jobs)} jobs failed: --resume tries those again")


def save(results: Files, folder: Path) -> None:
    """A job's folder appears whole or not at all."""
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    files.write(results, partial)
    partial.rename(folder)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
