"""A trip: a skill against Reflex."""

from tussle.rules import Action, Combatant, Command, Encounter, Scene, grid
from tussle.rulesets.opposed.contests import REACH, attack_skills, beats, too_far


def _trip(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    if beats(scene, who, command.skill or "brawn", target, "reflex") and scene.succeeds(target):
        scene.change_if_possible(target, "fall", "trip")


def _trips(state: Encounter, who: Combatant) -> list[Command]:
    near = grid.near(state, who, REACH)
    return [Command("trip", target=o.id, skill=skill) for o in near for skill in attack_skills(who)]


TRIP = Action(
    "trip",
    _trip,
    _trips,
    too_far,
    ("target",),
    ("skill",),
    can_fail=True,
    description="Knock someone prone.",
)
RECORDS = (TRIP,)
