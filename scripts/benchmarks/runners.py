"""Building, running and timing Parlor and its peers."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import venv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from common import ROOT, binary

PEERS = ["open_spiel==2.0.2", "dm-tree", "safetensors", "torch==2.16.0"]


@dataclass(frozen=True)
class Run:
    """A finished parlor command."""

    out: Path
    summary: Any
    seconds: float
    peak_megabytes: float


@dataclass
class Runners:
    scratch: Path
    scale: float

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    @cached_property
    def binary(self) -> str:
        if "PARLOR" not in os.environ:
            cargo("build", "--release")
        return binary()

    @cached_property
    def bench(self) -> str:
        if "PARLOR_BENCH" in os.environ:
            return os.environ["PARLOR_BENCH"]
        lines = cargo("bench", "--bench=hot_paths", "--no-run", "--message-format=json")
        built = [message for message in map(json.loads, lines) if message.get("executable")]
        return next(str(one["executable"]) for one in built if one["target"]["kind"] == ["bench"])

    @cached_property
    def peers_python(self) -> str:
        folder = ROOT / ".venv"
        python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
        for candidate in [sys.executable, python]:
            if has_peers(candidate):
                return candidate
        print(f"installing OpenSpiel and PyTorch into {folder}", file=sys.stderr)
        if not folder.exists():
            venv.create(folder, with_pip=True)
        # On Linux this PyTorch brings gigabytes of CUDA. To save that, install its CPU build first.
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        return python

    def peer(self, function: str, **arguments: object) -> Any:
        """Calls a function of peers.py, in a process of its own."""
        command = [self.peers_python, "-m", "benchmarks.peers", function, json.dumps(arguments)]
        done = subprocess.run(command, cwd=ROOT / "scripts", check=True, stdout=subprocess.PIPE)
        return json.loads(done.stdout)

    def rates(self, pattern: str, threads: int = 1) -> dict[str, float]:
        """Units a second, by criterion's median, for each hot path whose name matches."""
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        settings = {"CRITERION_HOME": str(home), "RAYON_NUM_THREADS": str(threads)}
        command = [self.bench, "--bench", f"^{pattern}$"]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"the benchmark {pattern} failed: {done.stderr.strip()}")
        rates = {}
        for folder in sorted(home.glob("*/*/new")):
            benchmark = json.loads((folder / "benchmark.json").read_text())
            median = json.loads((folder / "estimates.json").read_text())["median"]
            units = benchmark["throughput"]["Elements"]
            rates[benchmark["function_id"]] = units / median["point_estimate"] * 1e9
        return rates

    def rate(self, name: str, threads: int = 1) -> float:
        (rate,) = self.rates(name, threads).values()
        return rate

    def parlor(self, *arguments: object, watch_memory: bool = False) -> Run:
        """Runs a command in a new folder, and times the whole process."""
        out = Path(tempfile.mkdtemp(dir=self.scratch))
        command = [self.binary, *map(str, arguments), f"--out={out}", "--json"]
        with tempfile.TemporaryFile() as stdout:
            start, peak = time.perf_counter(), 0.0
            with subprocess.Popen(command, stdout=stdout) as process:
                while watch_memory and process.poll() is None:
                    peak = max(peak, peak_megabytes(process.pid))
                    time.sleep(0.002)
            seconds = time.perf_counter() - start
            if process.returncode:
                raise subprocess.CalledProcessError(process.returncode, command)
            stdout.seek(0)
            return Run(out, json.load(stdout), seconds, peak)


def cargo(*arguments: str) -> list[str]:
    command = ["cargo", *arguments, "--locked"]
    done = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout.splitlines()


def has_peers(python: str) -> bool:
    command = [python, "-c", "import pyspiel, safetensors, torch, tree"]
    return os.path.exists(python) and not subprocess.run(command, capture_output=True).returncode


def peak_megabytes(pid: int) -> float:
    """getrusage will not do: it credits a child with the memory of the process that forked it."""
    if sys.platform != "linux":
        command = ["ps", "-o", "rss=", "-p", str(pid)]
        return int(subprocess.run(command, capture_output=True).stdout or 0) / 1024
    with contextlib.suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0.0
