"""What the scripts share: finding and running the parlor binary."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def binary() -> str:
    """The binary that $PARLOR names, or else this checkout's release build, or the one on PATH."""
    built = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "parlor"
    return os.environ.get("PARLOR") or (str(built.resolve()) if built.exists() else "parlor")


def parlor(*arguments: object) -> Any:
    """Runs a parlor command with --json, and returns its summary."""
    command = [binary(), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
