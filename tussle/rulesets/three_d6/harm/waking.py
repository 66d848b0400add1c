"""Coming round from a knockout or from apparent death, in time or by healing.

The time is a mark and not a status's timer, since healing must be able to cut it short.
"""

from tussle.rules import Combatant, Encounter, Listener, Scene, moments, rule
from tussle.rulesets.three_d6.body.house_rules import house

_COLLAPSED = "round_of_collapse"
_KNOCKED_OUT = "round_of_knockout"


def _note_collapse(scene: Scene, changed: moments.Changed) -> None:
    """The truly dead get the mark too, or its event would tell the two apart."""
    if changed.change.machine != "awareness":
        return
    who = changed.who
    since = who.marks.get(_COLLAPSED, max(scene.state.round, 1))
    scene.mark(who, _COLLAPSED, since if who.looks_dead else 0)
    note_knockout(scene, who)


@rule
def note_knockout(scene: Scene, who: Combatant) -> None:
    out = who.awareness == "unconscious"
    scene.mark(who, _KNOCKED_OUT, _round_of_next_turn(scene.state, who) if out else 0)


def _round_of_next_turn(state: Encounter, who: Combatant) -> int:
    if state.terms.turns != "ordered":
        return max(state.round, 1)
    to_come = state.turn and state.order.index(who.id) >= state.order.index(state.turn)
    return state.round + (not (to_come and who.actions_left))


@rule
def is_choked(state: Encounter, who: Combatant) -> bool:
    return any(hold.state == "choked" for hold in who.held_by)


def _come_round(scene: Scene, ended: moments.RoundEnded) -> None:
    who = ended.who
    if who.awareness == "apparently_dead":
        since, needed = who.marks[_COLLAPSED], house(scene.state).apparent_death_rounds
    elif _KNOCKED_OUT in who.marks and who.pools["hp"] > 0:
        since, needed = who.marks[_KNOCKED_OUT], house(scene.state).knockout_rounds
    else:
        return
    if scene.state.round - since + 1 >= needed and not is_choked(scene.state, who):
        scene.change(who, "wake", "recovery")


def revival(state: Encounter, who: Combatant) -> str | None:
    if min(who.pools["hp"], who.pools.get("fp", 1)) > 0 and not is_choked(state, who):
        return "wake"
    return "stir" if who.pools["hp"] > -who.full["hp"] else None


RECORDS = (
    Listener("collapse", moments.Changed, _note_collapse, at_once=True),
    Listener("coming_round", moments.RoundEnded, _come_round, at_once=True),
)
