#!/usr/bin/env python3
"""A Parlor bot to build on. It plays Coyote by a simple rule, and any other game at random.

    parlor check-bot coyote 'python3 starter_bot.py'
    parlor tournament coyote 'mine=exec:python3 starter_bot.py' sampler

stdout belongs to the protocol (docs/bots.md). Print anything else to stderr, which is logged.
"""

from __future__ import annotations

import json
import random
import sys
from typing import Any

# What we take our own, hidden card to be worth: about the mean of the standard deck.
OWN_CARD = 4


def coyote_total(cards: list[str]) -> int:
    """The total of these cards, with `?` as 0."""
    numbers = [int(card) for card in cards if card.lstrip("-").isdigit()]
    total = sum(numbers)
    if "max0" in cards and numbers:
        total -= max(numbers)
    return 2 * total if "x2" in cards else total


def play_coyote(view: dict[str, Any], legal: list[str]) -> str:
    """Raise by one while the total is likely to bear it, and otherwise call.

    To do better, count the discards, and read your own card from what the others bid.
    """
    visible = [card for card in view["cards"] if card is not None]
    expected = coyote_total([*visible, str(OWN_CARD)])
    last_bid = view["bids"][-1]["bid"] if view["bids"] else 0
    raised = str(last_bid + 1)
    if "coyote" in legal and (last_bid > expected or raised not in legal):
        return "coyote"
    return raised


def send(message: dict[str, Any]) -> None:
    # Without the flush the line would stay in a buffer, and the bot would run out of time.
    print(json.dumps(message), flush=True)


def main() -> None:
    game = ""
    rng = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        kind = message.get("type")
        if kind == "hello":
            game = message["game"]
            send({"type": "ready"})
        elif kind == "start":
            # A new game. Using its seed makes tournaments repeat.
            rng.seed(message["seed"])
        elif kind == "act":
            view, legal = message["view"], message["legal"]
            action = play_coyote(view, legal) if game == "coyote" else rng.choice(legal)
            send({"id": message["id"], "action": action})
        # "end" holds the payoffs. A type that we don't know is ignored.


if __name__ == "__main__":
    main()
