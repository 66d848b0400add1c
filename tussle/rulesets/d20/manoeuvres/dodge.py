"""The dodges, and the somersault, which is also a way to move."""

from dataclasses import dataclass

from tussle.rules import Combatant, Encounter, Reason, Scene, driven_back
from tussle.rulesets.d20.body import holds, movement
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.combat.blow import Blow
from tussle.rulesets.d20.combat.defence import Attempt, Choice, Defence


@dataclass(frozen=True)
class Tumble(Defence):
    """A dodge that takes the defender away from the attacker."""

    exposes: bool = True
    contains: tuple[str, ...] = ("move",)

    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        return holds.rooted(state, who)

    def retreat(self, scene: Scene, blow: Blow, who: Combatant, steps: int) -> None:
        scene.move(who, driven_back(scene, who, blow.attacker.position, steps), self.name)


class _Somersault(Tumble):
    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        self.retreat(scene, blow, choice.defender, 2)

    def fail(self, scene: Scene, blow: Blow, who: Combatant) -> None:
        if not holds.tied(who):
            self.retreat(scene, blow, who, 1)


_MULTIPLE = Defence(
    "multiple_dodge",
    ("multiple_dodge",),
    stands=True,
    description="Dodge, and keep the roll for later attacks.",
)
RECORDS = (
    Entry("dodge", 29, rolled=True),
    Defence("dodge", ("dodge",), description="Get out of the way."),
    Entry("automatic_dodge", 4, ("dodge", "multiple_dodge"), 12, rolled=True),
    Defence(
        "automatic_dodge",
        ("automatic_dodge",),
        cost=0,
        description="Get out of the way, at no cost.",
    ),
    Entry("multiple_dodge", 41, ("dodge",), 6, rolled=True),
    _MULTIPLE,
    _MULTIPLE.status(),
    Entry("somersault", 48, ("dodge",), rolled=True),
    _Somersault(
        "somersault",
        ("dodge", "somersault"),
        description="Dodge and roll two squares away. If it fails, you take the blow in full.",
    ),
    movement.Move("somersault", squares=2).action("somersault", "Roll two squares."),
)
