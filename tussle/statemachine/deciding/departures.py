"""Combatants who leave a fight, or give it up."""

from tussle.errors import NotAllowed
from tussle.events import facts
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel.moments import Departed
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.settle import let_go
from tussle.statemachine.toolkit import results, turns

WAYS_OUT = ("leave", "surrender")

_UNABLE = Why("leave_unable", "{who} cannot leave while {condition}.")
_IN_A_HOLD = Why("leave_in_hold", "{who} cannot leave while in a hold.")


def hindrance(state: Encounter, who: Combatant) -> Reason | None:
    """What keeps a player from leaving, where only the unhindered may."""
    if state.terms.leave != "unhindered":
        return None
    if condition := turns.inability(rules_of(state), who):
        return _UNABLE(who=who, condition=condition)
    return _IN_A_HOLD(who=who) if who.grips or who.held_by else None


def leave(scene: Scene, who: Combatant) -> None:
    let_go(scene, who, "leave")
    for hold in who.held_by:
        scene.free(hold, "leave")
    scene.record(as_it_leaves(scene, who))
    scene.after(Departed(who))


@rule
def as_it_leaves(scene: Scene, who: Combatant) -> facts.Left:
    departure = results.departure_of(scene.state, who)
    return facts.Left(who.id, departure.carry, departure.taken, departure.meta)


_NOT_FIGHTING = Why("not_fighting", "{who} is {condition}.")


def surrender(scene: Scene, who: Combatant) -> None:
    if not who.fighting:
        raise NotAllowed(_NOT_FIGHTING(who=who, condition=turns.inability(scene.rules, who)))
    let_go(scene, who, "surrender")
    be_let_go(scene, who)
    scene.record(facts.Surrendered(who.id))


@rule
def be_let_go(scene: Scene, who: Combatant) -> None:
    for hold in who.held_by:
        scene.free(hold, "surrender")
