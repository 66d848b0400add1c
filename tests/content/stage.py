"""A fight with any content, under any of the three rulesets. Everyone has 40 hit points."""

import pytest

from tests.content.arena import GRABS, SHEETS, Arena
from tussle import Fight
from tussle.errors import NotAllowed
from tussle.projections.event_views import event_documents
from tussle.projections.views import state_document

SAVES = {"3d6": ("ht", 10, 11), "d20": ("magic", 14, 13), "opposed": ("brawn", 4, 3)}
"""A check, its worst total that passes, and its best that fails."""
STRIKES = {
    "3d6": ({"ana.attack": 10, "ana.damage": 6}, {"ana.attack": 16}),
    "d20": ({"ana.attack": 12, "ana.damage": 3}, {"ana.attack": 2}),
    "opposed": (
        {"ana.contest": 4, "bo.contest": 1, "ana.damage": 3},
        {"ana.contest": 1, "bo.contest": 4},
    ),
}
"""Totals with which Ana's strike takes 3 from Bo, and misses."""


def staged(ruleset, content, *, options=None, **cast):
    """Each of the cast may have `has` for its conditions, `at`, and the fields of a setup."""

    def combatant(id, has=(), at=None, sheet=None, carry=None, **more):
        return {
            "id": id,
            "name": id.title(),
            "sheet": SHEETS[ruleset] | (sheet or {}),
            "carry": {"conditions": list(has)} | (carry or {}),
            **({"position": at} if at else {}),
            **more,
        }

    cast = {"ana": {}, "bo": {}} | cast
    return {
        "ruleset": ruleset,
        "content": content,
        "options": {"turns": "free", "order": list(cast)} | (options or {}),
        "combatants": [combatant(id, **fields) for id, fields in cast.items()],
    }


class Stage(Arena):
    def __init__(self, ruleset, content, **named):
        Fight.__init__(self, staged(ruleset, content, **named), seed=1)
        self.ruleset = ruleset

    def turn(self, action, actor="ana", **fields):
        """The action, and then the end of the round."""
        return self.do(action, actor, **fields) + self.gm("end_round")

    def strike(self, action="strike", *, hits=True):
        return self.do(action, target="bo", rolls=STRIKES[self.ruleset][not hits])

    def grab(self):
        name, rolls, _ = GRABS[self.ruleset]
        return self.turn(name, target="bo", rolls=rolls)

    def lost(self, *ids):
        found = [40 - self.of(id)["hp"] for id in ids or self.state["combatants"]]
        return found[0] if len(ids) == 1 else found

    def at(self, id="bo"):
        return self.of(id)["position"]

    def refusal(self, action, actor="ana", **fields):
        with pytest.raises(NotAllowed) as refused:
            self.act(actor, action, **fields)
        return refused.value.reason

    def seen_by(self, team):
        """All that the team can read, but for the content itself."""
        record, viewpoint = self.record, frozenset({team})
        events = event_documents(record.events, record.state, viewpoint)
        return str([events[1:], state_document(record.state, viewpoint)])


def spell(*steps, **more):
    return {"actions": {"cast": {"range": 9, "then": list(steps), **more}}}


def trait(**fields):
    return {"statuses": {"trait": fields, "marked": {}}}


BEARS = {"has": ["trait"]}
