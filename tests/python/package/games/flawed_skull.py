"""Skull with one flaw planted, for `parlor playtest` to find."""

from skull import Skull

EXTRA = 3


class HeadStart(Skull):
    """The first seat begins with a point."""

    def start(self):
        table = super().start()
        table.points[0] = 1
        return table


class _ExtraMove(Skull):
    name = ""

    def legal_actions(self, v):
        return super().legal_actions(v) + [EXTRA] * (v["phase"] == "lay" and bool(v["stack"]))

    def action_name(self, action):
        return self.name if action == EXTRA else super().action_name(action)


class Discard(_ExtraMove):
    """In place of a bid, a player may give up the round and lose a disc."""

    name = "discard"

    def apply(self, s, action):
        if action != EXTRA:
            return super().apply(s, action)
        s.phase = "lose"
        return s


class Claim(_ExtraMove):
    """In place of a bid, a player may simply take the round's point."""

    name = "claim"

    def apply(self, s, action):
        if action != EXTRA:
            return super().apply(s, action)
        s.points[s.mover] += 1
        return self.next_round(s)
