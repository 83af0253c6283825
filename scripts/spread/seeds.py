"""One seed for all jobs, where a bot could work out the deals from the default."""

import json
import os
import secrets
from pathlib import Path

from spread.files import PYTHON_AGENT, config_in, possible_paths, strings_in

MANIFEST = "cluster.json"
# As parlor draws them.
BITS = 53


def has_bot(arguments: list[str]) -> bool:
    return any("exec:" in text or PYTHON_AGENT.match(text) for text in texts_among(arguments))


def texts_among(arguments: list[str]) -> list[str]:
    """The arguments, and every text in the configs that they name."""
    return list(strings_in([arguments, *configs_among(arguments)]))


def draw(arguments: list[str], out: Path, resume: bool) -> int | None:
    """The seed to add to `arguments`, if they need one. A resume takes the recorded one."""
    is_given = any(word.partition("=")[0] == "--seed" for word in arguments)
    if is_given or any("seed" in config for config in configs_among(arguments)):
        return None
    if not has_bot(arguments):
        return None
    if not resume:
        return secrets.randbits(BITS)
    try:
        return int(json.loads((out / MANIFEST).read_text())["seed"])
    except (OSError, ValueError, KeyError, TypeError):
        return None  # Claiming the folder says what is wrong with it.


def configs_among(arguments: list[str]) -> list[dict[str, object]]:
    paths = {word for argument in arguments for word in possible_paths(argument)}
    return [config_in(Path(path)) for path in paths if os.path.isfile(path)]
