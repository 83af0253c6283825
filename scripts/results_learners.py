"""Makes results/learners/: exploitability against time for the three learners, at equal time.

Needs matplotlib. It goes by the clock, so run it on a quiet machine.
"""

import argparse

import matplotlib.pyplot as plt
from common import ROOT
from matplotlib import ticker
from tables import write_csv
from training import train

OUT = ROOT / "results" / "learners"
LEARNERS = ["advantage", "deep-cfr", "policy-gradient"]
GAMES = {
    "leduc": "leduc",
    "small_coyote": "coyote:players=2,lives=1,max_bid=8,deck=1+2+3+4+x2",
}
POINTS = 60


def curve(game: str, learner: str, minutes: float) -> list[tuple[float, float]]:
    """Seconds and exploitability, thinned to about POINTS, and ending with the final model."""
    # Writing Deep CFR's reservoirs would take seconds out of its share.
    changes = "checkpoint_seconds = 86400\nevaluation.opponents = []"
    _, log = train(game, f"small-{learner}", changes, "--minutes", minutes)
    rows = [row for row in log if row["exploitability"]]
    kept = rows[: -1 : max(1, len(rows) // POINTS)] + rows[-1:]
    return [(float(row["seconds"]), float(row["exploitability"])) for row in kept]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=1 / 3, help="for each learner and game")
    minutes = parser.parse_args().minutes
    plt.rcParams["svg.fonttype"] = "none"
    for name, game in GAMES.items():
        curves = {learner: curve(game, learner, minutes) for learner in LEARNERS}
        rows = [
            {"learner": learner, "seconds": seconds, "exploitability": exploitability}
            for learner, points in curves.items()
            for seconds, exploitability in points
        ]
        write_csv(OUT / f"{name}.csv", rows)
        figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
        for learner, points in curves.items():
            axes.semilogy(*zip(*points, strict=True), label=learner)
        axes.set(title=game, xlabel="seconds of training", ylabel="exploitability")
        axes.yaxis.set_major_locator(ticker.LogLocator(subs=[1, 2, 5]))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(ticker.NullFormatter())
        axes.grid(which="both", alpha=0.25)
        axes.legend()
        figure.savefig(OUT / f"{name}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
