"""Where jobs run: on this machine, or on the workers of a Dask scheduler."""

import argparse
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any

import cloudpickle
from dask.system import CPU_COUNT
from distributed import Client, as_completed

import spread
from spread.files import Refusal
from spread.worker import Job, Kit, Outcome, run_here, run_on_worker

# Workers need no copy of these scripts.
cloudpickle.register_pickle_by_value(spread)


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Job], None]
    next_finished: Callable[[], tuple[Job, Outcome]]
    """Waits for one of the jobs that were submitted."""


def connect(args: argparse.Namespace, kit: Kit) -> AbstractContextManager[Pool]:
    if args.scheduler:
        return on_scheduler(args.scheduler, kit)
    # Dask's count heeds this process's affinity, and a container's quota.
    return on_this_machine(args.workers or max(1, CPU_COUNT // args.threads), kit)


@contextmanager
def on_this_machine(workers: int, kit: Kit) -> Iterator[Pool]:
    """Opens no port: any user of the machine could run code through a scheduler's."""
    threads, stop = ThreadPoolExecutor(workers), threading.Event()
    finished: SimpleQueue[tuple[Job, Future[Outcome]]] = SimpleQueue()

    def submit(job: Job) -> None:
        future = threads.submit(run_here, job, kit, stop.is_set)
        future.add_done_callback(lambda future: finished.put((job, future)))

    def next_finished() -> tuple[Job, Outcome]:
        job, future = finished.get()
        return job, future.result()

    try:
        yield Pool(submit, next_finished)
    finally:
        stop.set()
        threads.shutdown(cancel_futures=True)


@contextmanager
def on_scheduler(address: str, kit: Kit) -> Iterator[Pool]:
    """Dask itself reruns the job of a lost worker."""
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise Refusal(f"no scheduler answers at {address}: check --scheduler") from error
    with client:
        if not client.nthreads():
            print(f"waiting for a worker to join {address}", file=sys.stderr, flush=True)
        running: dict[Any, Job] = {}
        arrivals = as_completed()
        # A task, since Dask cannot restore scattered data after losing the worker that held it.
        kit_fields = vars(kit)
        shared_kit = client.submit(lambda: kit_fields, pure=False)

        def submit(job: Job) -> None:
            # Our classes travel only inside this closure, which Dask must pickle by value.
            def parlor(fields: dict[str, Any]) -> dict[str, Any]:
                return vars(run_on_worker(job, Kit(**fields)))

            future = client.submit(parlor, shared_kit, pure=False)
            running[future] = job
            arrivals.add(future)

        def next_finished() -> tuple[Job, Outcome]:
            future = next(arrivals)
            return running.pop(future), outcome_of(future)

        yield Pool(submit, next_finished)


def outcome_of(future: Any) -> Outcome:
    try:
        return Outcome(**future.result())
    except Exception as error:
        if future.client.status != "running":
            raise RuntimeError("the scheduler is gone: start it again, and add --resume") from error
        return Outcome(1, " ".join(f"{type(error).__name__}: {error}".split()))
