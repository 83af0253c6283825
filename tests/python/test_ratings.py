"""Parlor's Elo ratings against choix, on the same games."""

import csv
import math

import choix
import pytest
from common import parlor

ELO_PER_NAT = 400 / math.log(10)


def play(folder, game, agents):
    """Returns Parlor's ratings, and each game's (place, agent) pairs in finishing order."""
    summary = parlor("tournament", game, *agents, "--games", 300, "--out", folder)
    ratings = {row["agent"]: row["elo"] for row in summary["standings"]}
    with open(folder / "games.csv", encoding="utf-8") as log:
        orders = [
            sorted(
                (int(row[key.replace("agent", "place")]), agents.index(agent))
                for key, agent in row.items()
                if key.startswith("agent_")
            )
            for row in csv.DictReader(log)
        ]
    return [ratings[agent] for agent in agents], orders


def as_elo(strengths):
    return pytest.approx(list((strengths - strengths.mean()) * ELO_PER_NAT), abs=0.01)


def test_two_seats_match_bradley_terry_with_a_draw_as_half_a_win(tmp_path):
    ratings, orders = play(tmp_path, "leduc", ["random", "caller", "raiser", "honest"])
    half_wins = []
    for (first_place, first), (second_place, second) in orders:
        is_draw = first_place == second_place
        half_wins += [(first, second), (second, first) if is_draw else (first, second)]
    assert any(order[0][0] == order[1][0] for order in orders)
    assert ratings == as_elo(choix.ilsr_pairwise(4, half_wins))


@pytest.mark.parametrize("players", [3, 4])
def test_larger_tables_match_plackett_luce(tmp_path, players):
    agents = ["random", "sampler", "margin", "counter"]
    ratings, orders = play(tmp_path, f"coyote:players={players}", agents)
    rankings = [[agent for _, agent in order] for order in orders]
    assert ratings == as_elo(choix.ilsr_rankings(4, rankings, max_iter=1000))
