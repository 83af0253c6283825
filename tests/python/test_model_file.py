"""Python's safetensors opens our models, and numpy can play them."""

import numpy as np
import pytest
from common import ROOT, parlor
from safetensors import safe_open


def test_a_model_names_its_game_and_has_pytorch_shapes():
    with safe_open(ROOT / "models" / "coyote-champion.safetensors", "np") as model:
        metadata = model.metadata()
        weight, bias = (model.get_tensor(f"layers.0.{part}") for part in ("weight", "bias"))
    assert metadata["game"] == "coyote" and metadata["encoding"] == "reader"
    assert metadata["format_version"] == "1" and "players=6" in metadata["options"]
    assert weight.shape[0] == bias.shape[0] and weight.dtype == np.float32


def test_openspiel_scores_a_trained_model_as_we_do(tmp_path):
    import pyspiel
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    summary = parlor("train", "kuhn", "--iterations", 20, "--out", tmp_path)
    with safe_open(summary["model"], "np") as model:
        count = len(model.keys()) // 2
        layers = [
            [model.get_tensor(f"layers.{index}.{part}") for part in ("weight", "bias")]
            for index in range(count)
        ]
    game = pyspiel.load_game("kuhn_poker")
    table = policy.TabularPolicy(game)
    for key in table.state_lookup:
        card, moves = int(key[0]), key[1:]
        values = np.zeros(9)
        values[[len(moves) % 2, 2 + card]] = 1
        for index, move in enumerate(moves):
            values[5 + 2 * index + (move == "b")] = 1
        for weight, bias in layers:
            logits = weight @ values + bias
            values = np.maximum(logits, 0)
        table.policy_for_key(key)[:] = np.exp(logits) / np.exp(logits).sum()
    expected = exploitability.exploitability(game, table)
    assert summary["exploitability"] == pytest.approx(expected, abs=1e-5)
