"""Shock: injury hinders the DX rolls of the victim's next turn."""

from tussle.rules import Combatant, Scene
from tussle.rulesets.three_d6.house_rules import house
from tussle.rulesets.three_d6.sheet import sheet_of

SHOCK = "shock"
_NEXT = "shock_next_turn"
_WAITS = "shock_waits"


def _has_acted(who: Combatant) -> bool:
    return who.actions_left < sheet_of(who).attacks


def jolt(scene: Scene, who: Combatant, injury: int, *, as_turn_starts: bool) -> None:
    state = scene.state
    free = state.terms.turns == "free"
    in_mid_turn = (free or state.turn == who.id) and _has_acted(who)
    marks: tuple[str, ...] = (_NEXT,) if in_mid_turn else (SHOCK,)
    if free and not (in_mid_turn or as_turn_starts):
        # With no order, nobody knows whether the next turn comes in this round or the next.
        marks = (SHOCK, _WAITS)
    for mark in marks:
        scene.mark(who, mark, min(who.marks.get(mark, 0) + injury, house(state).max_shock))


def wear_off(scene: Scene, who: Combatant) -> None:
    """At the end of a turn."""
    waits = _WAITS in who.marks and not _has_acted(who)
    scene.mark(who, SHOCK, who.marks.get(_WAITS if waits else _NEXT, 0))
    scene.mark(who, _NEXT, 0)
    scene.mark(who, _WAITS, 0)
