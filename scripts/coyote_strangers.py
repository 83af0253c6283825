#!/usr/bin/env python3
"""Three Coyote bots that the champion was neither trained nor tuned on. Keep it so.

parlor tournament coyote champion 'echo=exec:python3 scripts/coyote_strangers.py echo' \
    --format gauntlet
"""

import json
import random
import sys
from collections.abc import Callable
from typing import Any

View = dict[str, Any]
# Gives the bid to make, or None to call.
Rule = Callable[[View, list[int], random.Random], int | None]


def total(view: View, own: float) -> float:
    """The total if one's own card is worth `own`."""
    cards = [card for card in view["cards"] if card is not None]
    numbers = [own, *(int(card) for card in cards if card.lstrip("-").isdigit())]
    zeroed = max(numbers) if "max0" in cards else 0
    return (sum(numbers) - zeroed) * (2 if "x2" in cards else 1)


def echo(view: View, bids: list[int], rng: random.Random) -> int | None:
    """Repeats the last raise while that is safe, and trusts a round more the longer it lasts."""
    before, last = [0, 0, *bids][-2:]
    limit = total(view, 1 + min(len(bids), 8) / 3)
    if last > limit + rng.uniform(-1, 1):
        return None
    return max(last + 1, min(last + max(last - before, 2), int(limit) - 2))


def gambler(view: View, bids: list[int], rng: random.Random) -> int | None:
    """Is the bolder the more lives it has, and now and then leaps past what it sees."""
    last, lives = max(bids, default=0), view["lives"][view["seat"]]
    limit = total(view, lives + rng.gauss(0, 1))
    if last > limit:
        return None
    if rng.random() < 0.1 * lives:
        return max(last + 1, int(limit) + rng.randint(-1, 1))
    return last + rng.randint(1, max(1, int(limit - last) // 3))


def rounder(view: View, bids: list[int], rng: random.Random) -> int | None:
    """Likes multiples of five, and expects a card like the one that it held last."""
    last = max(bids, default=0)
    held = view["history"][-1]["cards"][view["seat"]] if view["history"] else "3"
    limit = total(view, 2 + int(held) / 8 if held.lstrip("-").isdigit() else 2)
    if last > limit:
        return None
    return rng.choice([bid for bid in range(last + 1, int(limit)) if bid % 5 == 0] or [last + 1])


RULES: dict[str, Rule] = {"echo": echo, "gambler": gambler, "rounder": rounder}


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1] not in RULES:
        sys.exit(f"name one of: {', '.join(RULES)}")
    rule, rng = RULES[sys.argv[1]], random.Random()
    for message in map(json.loads, sys.stdin):
        if message["type"] == "hello":
            print(json.dumps({"type": "ready"}), flush=True)
        elif message["type"] == "start":
            rng.seed(message["seed"])
        elif message["type"] == "act":
            view, legal = message["view"], message["legal"]
            bid = str(rule(view, [made["bid"] for made in view["bids"]], rng))
            action = bid if bid in legal else "coyote" if "coyote" in legal else legal[0]
            print(json.dumps({"id": message["id"], "action": action}), flush=True)


if __name__ == "__main__":
    main()
