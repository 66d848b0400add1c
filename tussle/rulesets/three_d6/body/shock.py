"""Shock: injury hinders the DX rolls of the victim's next turn.

The status has the shock that counts now as its level. Two marks keep what is still to come.
"""

from tussle.rules import Combatant, Scene, Status, glossary, rule
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.sheet import sheet_of

SHOCK = "shock"
_NEXT = "shock_next_turn"
_WAITS = "shock_waits"
_SCALES_FROM = 20
_WORDS = glossary("end_of_turn")


def shock_of(who: Combatant) -> int:
    """In version 1 of the rules it is a mark."""
    return who.level_of(SHOCK) or who.marks.get(SHOCK, 0)


@rule
def set_shock(scene: Scene, who: Combatant, level: int) -> None:
    if level:
        scene.apply(who, SHOCK, "injury", level=level)
    else:
        scene.clear(who, SHOCK, "end_of_turn" if who.conscious else "collapse")


def _has_acted(who: Combatant) -> bool:
    return who.actions_left < sheet_of(who).attacks


def jolt(scene: Scene, who: Combatant, injury: int, *, as_turn_starts: bool) -> None:
    state, rules, full = scene.state, house(scene.state), who.full["hp"]
    points = injury * 10 // full if rules.scaled_shock and full >= _SCALES_FROM else injury
    if not points or "high_pain_threshold" in sheet_of(who).traits:
        return
    free = state.terms.turns != "ordered"
    if (free or state.turn == who.id) and _has_acted(who):
        scene.mark(who, _NEXT, min(who.marks.get(_NEXT, 0) + points, rules.max_shock))
        return
    set_shock(scene, who, min(shock_of(who) + points, rules.max_shock))
    if free and not as_turn_starts:
        # With no order, nobody knows whether the next turn comes in this round or the next.
        scene.mark(who, _WAITS, min(who.marks.get(_WAITS, 0) + points, rules.max_shock))


def wear_off(scene: Scene, who: Combatant) -> None:
    """At the end of a turn."""
    waits = _WAITS in who.marks and not _has_acted(who)
    if (level := who.marks.get(_WAITS if waits else _NEXT, 0)) != shock_of(who):
        set_shock(scene, who, level)
    for mark in (_NEXT, _WAITS):
        if mark in who.marks:
            scene.mark(who, mark, 0)


STATUS = Status(SHOCK, fleeting=True, begins="is in shock", ends="gets over the shock")
