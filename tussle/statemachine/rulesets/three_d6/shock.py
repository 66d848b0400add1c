"""Shock: injury hinders the DX rolls of the victim's next turn."""

from tussle.projections.state import Combatant
from tussle.statemachine.rulesets.three_d6.house_rules import house
from tussle.statemachine.rulesets.three_d6.sheet import sheet_of
from tussle.statemachine.scene import Scene

SHOCK = "shock"
_NEXT = "shock_next_turn"
_WAITS = "shock_waits"


def _has_acted(who: Combatant) -> bool:
    return who.actions_left < sheet_of(who).attacks


def jolt(scene: Scene, who: Combatant, injury: int) -> None:
    state = scene.state
    free = state.terms.turns == "free"
    in_mid_turn = (free or state.turn == who.id) and _has_acted(who)
    mark = _NEXT if in_mid_turn else SHOCK
    scene.mark(who, mark, min(who.marks.get(mark, 0) + injury, house(state).max_shock))
    if free and SHOCK in who.marks and not in_mid_turn:
        # With no order, nobody knows whether the next turn comes in this round or the next.
        scene.mark(who, _WAITS, 1)


def wear_off(scene: Scene, who: Combatant) -> None:
    """At the end of a turn."""
    marks = who.marks
    waits = _WAITS in marks and not _has_acted(who)
    scene.mark(who, SHOCK, marks.get(SHOCK if waits else _NEXT, 0))
    scene.mark(who, _NEXT, 0)
    scene.mark(who, _WAITS, 0)
