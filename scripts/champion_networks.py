"""Makes the networks of Coyote's `champion` again. Rebuild afterwards, since they are embedded.

python scripts/champion_networks.py              # the model of its opponents
python scripts/champion_networks.py --learned    # first `learned` too, which it plays by

The small networks that are trained on the way are kept in runs/champion/.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from common import ROOT, parlor


class Recipe(NamedTuple):
    preset: str
    iterations: int
    seed: int


# These belong to the population of configs/champion-opponents.toml.
PEERS = {
    "peer-21": Recipe("champion", 400, 21),
    "peer-23": Recipe("champion", 200, 23),
    "peer-24": Recipe("advantage", 250, 24),
}


def network(name: str, recipe: Recipe) -> Path:
    """The model of that name in runs/champion/, which is trained unless it is there."""
    out = ROOT / "runs" / "champion" / name
    if not (out / "games.csv").exists():
        shutil.rmtree(out, ignore_errors=True)
        flags = ["--iterations", recipe.iterations, "--seed", recipe.seed, "--out", out]
        parlor("train", "coyote", "--preset", recipe.preset, *flags)
    return out / "model.safetensors"


def ship(name: str, *command: object) -> None:
    with tempfile.TemporaryDirectory() as folder:
        summary = parlor(*command, "--out", folder)
        shutil.copy(summary["model"], ROOT / "models" / f"{name}.safetensors")
    print(f"{name}: made in {summary['seconds']:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--learned", action="store_true", help="also train `learned` again")
    arguments = parser.parse_args()
    # The config names the peers by their paths from here.
    os.chdir(ROOT)
    if arguments.learned:
        ship("coyote-champion", "train", "coyote", "--preset", "champion")
    for name, recipe in PEERS.items():
        network(name, recipe)
    ship("coyote-opponents", "scout", "coyote", "--config", "configs/champion-opponents.toml")


if __name__ == "__main__":
    main()
