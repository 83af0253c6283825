import re
import runpy
from pathlib import Path

import pytest

import parlor

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["python.md", "encodings.md"])
def test_the_examples_of_a_page_run(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_manual_lists_every_encoding_with_its_size():
    manual = (ROOT / "docs" / "encodings.md").read_text()
    for game in map(parlor.Game, parlor.games()):
        for encoding in map(game.encoding, game.encodings):
            sizes = f"{encoding.inputs} | {encoding.outputs}"
            if game.name == "alchemize":
                sizes = f"{encoding.inputs // encoding.outputs} a cell | 1 a cell"
            assert f"| `{encoding.name}` | {sizes} |" in manual


def test_the_example_game_is_won_by_whoever_starts():
    example = runpy.run_path(str(ROOT / "examples" / "own_game.py"), run_name="__main__")
    assert example["solution"].values == pytest.approx([1, -1], abs=1e-3)


def test_maskable_ppo_beats_par_in_forty_lines():
    example = ROOT / "examples" / "maskable_ppo.py"
    assert len(example.read_text().splitlines()) <= 40
    results = runpy.run_path(str(example))["results"]
    [row] = [
        row for row in results.matchups if (row["agent"], row["opponent"]) == ("ppo", "sampler")
    ]
    assert row["win_rate_low"] > 1 / 6
