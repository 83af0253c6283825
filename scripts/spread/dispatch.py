"""Handing jobs to a cluster, and saving their results as they come."""

import argparse
import hashlib
import json
import logging
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import cloudpickle
import locket
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, as_completed

import spread
from spread import files
from spread.files import Files, Refusal
from spread.worker import BAD_USAGE, Job, Kit, Outcome, run_job, version_of

MANIFEST = "cluster.json"
MANIFEST_VERSION = 1
LOCK = ".lock"

# Workers need no copy of these scripts.
cloudpickle.register_pickle_by_value(spread)


def pack(inputs: Files, local_binary: str, args: argparse.Namespace) -> Kit:
    binary = args.parlor or ("parlor" if args.scheduler else local_binary)
    return Kit(inputs, binary, version_of(local_binary), args.threads)


@contextmanager
def claim(out: Path, jobs: list[Job], kit: Kit, resume: bool) -> Iterator[None]:
    """Holds `out`, which must be empty, or with `resume` hold a run of the very same jobs."""
    manifest = {
        "version": MANIFEST_VERSION,
        "parlor": kit.version,
        "jobs": {job.folder: list(job.arguments) for job in jobs},
        "files": {name: hashlib.sha256(file[0]).hexdigest() for name, file in kit.inputs.items()},
    }
    with ExitStack() as held:
        try:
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
    for key, value in manifest.items():
        if earlier.get(key) != value:
            raise Refusal(f"'{key}' in {out / MANIFEST} has changed: restore it or start a new run")


@contextmanager
def connect(args: argparse.Namespace) -> Iterator[Client]:
    with ExitStack() as stack:
        address = args.scheduler
        if address is None:
            cluster = LocalCluster(
                # Dask's count heeds this process's affinity, and a container's quota.
                n_workers=args.workers or max(1, CPU_COUNT // args.threads),
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                # Dask serves health checks even with no dashboard.
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
                local_directory=stack.enter_context(tempfile.TemporaryDirectory()),
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
            address = stack.enter_context(cluster)
        try:
            client = stack.enter_context(Client(address, timeout=10))
        except (OSError, ValueError) as error:
            raise Refusal(f"no scheduler answers at {address}: check --scheduler") from error
        if args.scheduler and not client.nthreads():
            note(f"waiting for a worker to join {address}")
        yield client


def run_jobs(client: Client, jobs: list[Job], kit: Kit, out: Path, attempts: int) -> None:
    """Dask itself reruns the job of a lost worker. A job that fails is tried again here."""
    running: dict[Any, tuple[Job, int]] = {}
    arrivals = as_completed()
    # A task, since Dask cannot restore scattered data after losing the worker that held it.
    kit_fields = vars(kit)
    shared_kit = client.submit(lambda: kit_fields, pure=False)

    def submit(job: Job, attempt: int) -> None:
        # Our classes travel only inside this closure, which Dask must pickle by value.
        def parlor(fields: dict[str, Any]) -> dict[str, Any]:
            return vars(run_job(job, Kit(**fields)))

        future = client.submit(parlor, shared_kit, pure=False)
        running[future] = job, attempt
        arrivals.add(future)

    for job in jobs:
        submit(job, 1)
    done, failures = 0, 0
    for future in arrivals:
        job, attempt = running.pop(future)
        outcome = outcome_of(future)
        cause = outcome.stderr.rpartition("\n")[2].removeprefix("error: ")
        cause = cause or f"exit status {outcome.status}"
        if outcome.status == BAD_USAGE:
            raise Refusal(f"{job.folder}: {cause}")
        if outcome.status == 0:
            save(outcome.results, out / job.folder)
            done += 1
            note(f"{job.folder} is done ({done} of {len(jobs)})\n{outcome.stderr}".strip())
        elif attempt < attempts:
            note(f"{job.folder} failed, and is tried again: {cause}")
            submit(job, attempt + 1)
        else:
            # Such as the last good checkpoint of a run that diverged.
            files.write(outcome.results, out / "failed" / job.folder)
            note(f"{job.folder} failed: {cause}")
            failures += 1
    if failures:
        raise RuntimeError(f"{failures} of {len(jobs)} jobs failed: --resume tries those again")


def outcome_of(future: Any) -> Outcome:
    try:
        return Outcome(**future.result())
    except Exception as error:
        if future.client.status != "running":
            raise RuntimeError("the scheduler is gone: start it again, and add --resume") from error
        return Outcome(1, " ".join(f"{type(error).__name__}: {error}".split()))


def save(results: Files, folder: Path) -> None:
    """A job's folder appears whole or not at all."""
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    files.write(results, partial)
    partial.rename(folder)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
