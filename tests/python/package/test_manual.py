import re
import runpy
import sys
from pathlib import Path

import pytest
from support import command

import parlor

ROOT = Path(__file__).parents[3]
PAGES = ["README.md", *sorted(str(page.relative_to(ROOT)) for page in ROOT.glob("docs/**/*.md"))]


def programs(page, language):
    return re.findall(rf"```{language}\b.*?\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if programs(page, "python")])
def test_the_examples_of_a_page_run(page):
    names = {}
    for program in programs(page, "python"):
        if "runs/leduc/policy.json" in program:
            command("solve", "leduc", "--iterations", 10, "--out", "runs/leduc")
        if "sys.stdin" in program:
            Path("bot.py").write_text(program)
            command("check-bot", "coyote", f"exec:{sys.executable} bot.py")
        else:
            exec(program, names)


def test_the_examples_are_found():
    assert all(programs(page, "python") for page in ["README.md", "docs/python.md"])


def test_every_page_with_rust_is_a_doctest():
    crate = (ROOT / "src" / "lib.rs").read_text()
    for page in PAGES:
        assert "```rust,ignore" not in (ROOT / page).read_text(), page
        if programs(page, "rust"):
            assert f'include_str!("../{page}")' in crate, f"add {page} to src/lib.rs"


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
