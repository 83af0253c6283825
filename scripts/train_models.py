"""Trains the shipped models again, into models/. Rebuild afterwards, since they are embedded."""

import argparse
import shutil
import tempfile

from common import ROOT, parlor

# Each model's game and preset.
MODELS = {
    "coyote-champion": ("coyote", "champion"),
    "coyote-advantage": ("coyote", "advantage"),
    "alchemize": ("alchemize", "alchemize"),
    "rps": ("rps", "rps"),
    "dominoes": ("dominoes", "dominoes"),
    "werewolf": ("werewolf", "werewolf"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS, nargs="+")
    for name in parser.parse_args().model:
        game, preset = MODELS[name]
        with tempfile.TemporaryDirectory() as folder:
            summary = parlor("train", game, "--preset", preset, "--out", folder)
            shutil.copy(summary["model"], ROOT / "models" / f"{name}.safetensors")
        print(f"{name}: {summary['samples']} samples in {summary['seconds']:.0f} s")


if __name__ == "__main__":
    main()
