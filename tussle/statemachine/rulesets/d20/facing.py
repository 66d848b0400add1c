"""The grid has no facing, so who is behind whom is whatever the game master last said."""

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.rulesets.d20.sheet import house_of
from tussle.statemachine.scene import Scene

_AT_BACK = "at_back:"


def note_attack(scene: Scene, who: Combatant, target: Combatant, *, behind: bool) -> None:
    if house_of(scene.state).strict_back_flip:
        scene.mark(target, _AT_BACK + who.id, int(behind))


def turn_round(scene: Scene, who: Combatant) -> None:
    for mark in [mark for mark in who.marks if mark.startswith(_AT_BACK)]:
        scene.mark(who, mark, 0)


def cannot_flip_at(state: Encounter, who: Combatant, target: Combatant) -> str | None:
    if house_of(state).strict_back_flip and _AT_BACK + target.id not in who.marks:
        return f"Back Flip Attack needs a target behind {who.name}, and {target.name} is not."
    return None
