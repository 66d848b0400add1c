"""A trip: a skill against Reflex."""

from tussle.rules import Action, Combatant, Command, Encounter, Remark, Scene, grid, rule
from tussle.rulesets.opposed.approach import after_a_move
from tussle.rulesets.opposed.contests import REACH, attack_skills, beats, cannot_attack


def _trip(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    wins = beats(scene, who, command.skill or "brawn", target, "reflex") and scene.succeeds(target)
    if wins and not scene.change_if_possible(target, "fall", "trip"):
        say_already_down(scene, target)


@rule
def say_already_down(scene: Scene, who: Combatant) -> None:
    scene.remark(who, "already_down")


def _trips(state: Encounter, who: Combatant) -> list[Command]:
    near, skills = grid.near(state, who, REACH), attack_skills(state, who)
    return [Command("trip", target=o.id, skill=skill) for o in near for skill in skills]


TRIP = Action(
    "trip",
    _trip,
    _trips,
    cannot_attack,
    ("target",),
    ("skill",),
    can_fail=True,
    description="Knock someone prone.",
)
RECORDS = (after_a_move(TRIP), Remark("already_down", "{who} is on the ground already."))
